#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/bake/voxels/filter.h"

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
    std::vector<float> clearance_squared;
    /// By floor: not 0 unless the whole cell is within the margin of an edge.
    std::vector<std::uint8_t> is_kept;
    /// By floor, in `near`.
    std::vector<Range> near_ranges;
    std::vector<std::uint32_t> near;

    [[nodiscard]] bool keeps(std::uint32_t floor) const { return floor != no_index && is_kept[floor] != 0; }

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

/// The few floors that need more than their distance to an edge.
struct IrregularFloors {
    /// On faces that the search for edges did not come to.
    std::vector<std::uint32_t> unreached;
    /// Those that lack a link, or whose links towards +x and +z do not close a ring.
    std::vector<std::uint32_t> loose;
};

/// Carries each edge of the ground outwards along the floors' links, so it reaches the ground around it and no other
/// storey.
///
/// Around any point between four cells, kept floors that are linked form a closed ring of four or a chain of at most
/// three: the later stages rely on the ground never winding around one corner.
class Eroder {
public:
    /// `eroded` already holds the edges of the ground.
    void erode(const WalkableField& field, const TileFaces& faces, const IrregularFloors& irregular,
               const BakeGrid& grid, ErodedField& eroded);

private:
    /// Gives an edge to the floors whose heights show that they are its own ground. Lists the others in `doubtful_`.
    void seed(std::uint32_t edge);
    void seed_floors(std::uint32_t edge, std::uint32_t first, std::uint32_t end, double most);
    /// Carries it on from there along links.
    void spread(std::uint32_t edge);
    /// Does so along one link, if that leads away from the edge.
    void carry(std::uint32_t edge, std::uint32_t to, Direction direction);
    void note(std::uint32_t floor, std::uint32_t edge, double squared);
    void add_bounds();
    void close_open_links(const IrregularFloors& irregular);
    [[nodiscard]] bool is_outdone(const GroundLine& edge, const GroundLine& nearest, Vec2 centre) const;
    void list_near_edges();

    const WalkableField* field_ = nullptr;
    const TileFaces* faces_ = nullptr;
    const BakeGrid* grid_ = nullptr;
    ErodedField* eroded_ = nullptr;
    /// The centre of the window's first cell.
    GridPoint corner_;
    /// Squared: a cell with its centre nearer than the first to an edge has no mesh, and one beyond the second is
    /// clear.
    double inner_ = 0;
    double outer_ = 0;
    /// Any floor within reach of an edge is its own ground when their heights differ by less than this.
    double sure_height_ = 0;
    /// One that differs by more than this gets the edge only by way of other floors.
    double other_storey_ = 0;
    /// By floor: the last edge to come to it.
    std::vector<std::uint32_t> last_edge_;
    std::vector<std::uint32_t> doubtful_;
    std::vector<std::uint32_t> waiting_;
    /// By floor.
    std::vector<std::uint32_t> nearest_edge_;
    /// A floor, and an edge whose margin ends near its cell.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> notes_;
};

}  // namespace navscope
