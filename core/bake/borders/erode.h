#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/bake/ground/tile_faces.h"
#include "core/bake/simd/clearances.h"

namespace navscope {

/// Which floors may have mesh in their cells, and the edges of the ground that decide exactly where. It is right for
/// the tile's own cells; those of its border lack some of their surroundings. Lengths are in grid units.
struct ErodedField {
    struct Range {
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };

    /// Those of the ground, and those that stand for the bounds.
    std::vector<GroundLine> edges;
    double margin = 0;
    /// By floor: from the cell's centre to the nearest edge, squared. Exact up to the margin and half a cell's
    /// diagonal.
    ByFloor<float> clearance_squared;
    /// By slice, as the bits of a `LaneSet`: the floors whose cells are not wholly within the margin of an edge, and
    /// those of them that have edges near.
    std::vector<std::uint8_t> kept;
    std::vector<std::uint8_t> bordering;
    /// By floor, in `near`.
    std::vector<Range> near_ranges;
    std::vector<std::uint32_t> near;

    [[nodiscard]] bool keeps(std::uint32_t floor) const {
        return floor != no_index && (kept[floor / slice_width] >> floor % slice_width & 1) != 0;
    }

    /// The edges whose margins end within a kept floor's cell.
    [[nodiscard]] std::span<const std::uint32_t> edges_near(std::uint32_t floor) const {
        return {near.data() + near_ranges[floor].first, near_ranges[floor].count};
    }

    /// Whether the body fits at a point in a kept floor's cell, give or take `slack`.
    [[nodiscard]] bool fits(std::uint32_t floor, Vec2 point, double slack = 0) const {
        const double least = (margin - slack) * (margin - slack);
        for (const std::uint32_t index : edges_near(floor)) {
            if (edges[index].distance_squared(point) <= least) return false;
        }
        return true;
    }
};

/// Ground is the same as an edge's own when their heights there differ by no more than this. Other ground is at least
/// the agent's height away.
[[nodiscard]] double same_ground_height(const BakeGrid& grid);

/// Carries each edge of the ground outwards along the floors' links, so it reaches the ground around it and no other
/// storey.
///
/// Around any point between four cells, kept floors that are linked form a closed ring of four or a chain of at most
/// three: the later stages rely on the ground never winding around one corner.
class Eroder {
public:
    /// `eroded` already holds the edges of the ground. `unreached` are the floors on faces that the search for edges
    /// did not come to.
    void erode(const WalkableField& field, const TileFaces& faces, std::span<const std::uint32_t> unreached,
               const BakeGrid& grid, ErodedField& eroded);

private:
    /// Gives an edge to the floors whose heights show that they are its own ground. Lists the others in `doubtful_`.
    void seed(std::uint32_t edge);
    void seed_unsure(std::uint32_t edge, std::uint32_t floor);
    /// Carries it on from there along links.
    void spread(std::uint32_t edge);
    /// Does so along one link, if that leads away from the edge.
    void carry(std::uint32_t edge, std::uint32_t to, Direction direction);
    void note(std::uint32_t floor, std::uint32_t edge, double squared);
    void add_bounds();
    void close_open_links(std::span<const std::uint32_t> unreached);
    [[nodiscard]] bool is_outdone(const GroundLine& edge, const GroundLine& nearest, Vec2 centre) const;
    void list_near_edges();

    const WalkableField* field_ = nullptr;
    const TileFaces* faces_ = nullptr;
    const BakeGrid* grid_ = nullptr;
    ErodedField* eroded_ = nullptr;
    /// Squared: a cell with its centre further than this from an edge is clear.
    double outer_ = 0;
    /// Of seeding. Floors beyond it get an edge only by way of other floors.
    EdgeReach reach_;
    EdgeMarks marks_;
    std::vector<FloorSet> unsure_;
    std::vector<std::uint32_t> doubtful_;
    std::vector<std::uint32_t> waiting_;
    /// A kept floor, and an edge whose margin ends in its cell.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> near_;
};

}  // namespace navscope
