#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/mesh/tile_assembly.h"

namespace navscope {

/// Gives the parts of a polygon their vertices and their share of its triangles. It adds them to a tile that starts
/// with all vertices of the old one.
class GroundCutter {
public:
    GroundCutter(const BaseTile& old, BaseTile& tile);

    /// Turns to the parts of this polygon of the old tile.
    void begin(std::uint32_t source);
    /// Adds the triangles within the ring. It adds none when the polygon is level.
    void add_triangles(std::span<const TileParts::Corner> ring);
    /// For a corner of the last ring.
    [[nodiscard]] std::uint32_t vertex_at(GridPoint point);

private:
    /// A side of the ring by which triangles are clipped.
    struct Cut {
        Vec2 from{0};
        Vec2 along{0};
    };
    /// In grid units.
    struct ClippedCorner {
        Vec3 point{0};
        /// `no_index` for a point that a cut has made.
        std::uint32_t vertex = no_index;
    };
    struct KnownPoint {
        GridPoint point;
        std::uint32_t vertex = no_index;
    };

    /// `no_index` until it is set. The reference lasts until the next call.
    [[nodiscard]] std::uint32_t& known_vertex(GridPoint point);
    [[nodiscard]] KnownPoint& place_of(GridPoint point);
    void find_sides();
    void add_clipped(const Triangle& triangle, std::uint32_t cutting);

    const BaseTile& old_;
    BaseTile& tile_;
    std::uint32_t source_ = 0;
    /// The polygon's one height, if it is level.
    std::optional<std::int32_t> level_;
    /// A hash table of its corners and of the vertices that have been made for it.
    std::vector<KnownPoint> known_;
    std::size_t known_count_ = 0;

    /// The vertices of its triangles, each once, and its triangles as places in that list.
    std::vector<Vec2> points_;
    std::vector<Triangle> triangles_;
    /// By old vertex: its place in `points_`, plus the sizes of that list for all earlier polygons, plus one.
    std::vector<std::uint32_t> place_of_vertex_;
    std::uint32_t earlier_points_ = 0;

    std::vector<Cut> cuts_;
    /// By point. Bit `n % 32` is set when it is strictly within cut `n`, and the bit 32 higher when strictly beyond it.
    std::vector<std::uint64_t> sides_;
    /// The old triangles that may reach into the last ring.
    std::vector<Triangle> reaching_;
    std::vector<std::uint64_t> candidates_;
    std::vector<ClippedCorner> clipped_;
};

}  // namespace navscope
