#pragma once

#include <array>
#include <atomic>
#include <compare>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/geometry/box_tree.h"
#include "core/mesh/base_tile.h"

namespace navscope {

/// A polygon of one mesh snapshot.
struct PolygonId {
    std::uint32_t tile = no_index;
    std::uint32_t index = 0;

    [[nodiscard]] bool valid() const { return tile != no_index; }
    auto operator<=>(const PolygonId&) const = default;
};

/// From one corner of a polygon to the next, with the polygon on its left. An edge is a wall, or a portal whose two
/// ends the neighbour shares: a mesh has no T-junctions.
struct Edge {
    GridVertex from;
    GridVertex to;
    PolygonId neighbour;

    [[nodiscard]] bool is_wall() const { return !neighbour.valid(); }
};

/// A tile's four borders, in the order in which a counter-clockwise ring passes them.
enum class TileSide : std::uint8_t { low_x, high_z, high_x, low_z };

/// An edge that lies on its tile's border.
struct SeamEdge {
    TileSide side = TileSide::low_x;
    std::uint32_t polygon = 0;
    /// In `BaseTile::corners`.
    std::uint32_t corner = 0;
    GridVertex from;
    GridVertex to;
};

/// What follows from a base tile alone, worked out once however often the tile is stitched.
struct TileShape {
    explicit TileShape(BaseTile polygons);

    /// Of the key, the polygons, their heights and their areas. It is worked out when it is first asked for.
    [[nodiscard]] std::uint64_t hash() const;
    [[nodiscard]] double height_at(std::uint32_t polygon, Vec2 point) const {
        const Box& box = boxes[polygon];
        return box.min.y == box.max.y ? box.min.y : base.height_at(base.polygons[polygon], point);
    }
    [[nodiscard]] std::span<const SeamEdge> seam_edges_on(TileSide side) const {
        const auto number = static_cast<std::size_t>(side);
        return {seam_edges.data() + first_seam_edge[number], seam_edges.data() + first_seam_edge[number + 1]};
    }

    BaseTile base;
    /// By polygon, heights included.
    std::vector<Box> boxes;
    BoxTree tree;
    /// By polygon: which of the tile's connected pieces it belongs to.
    std::vector<std::uint32_t> piece_of;
    std::vector<double> piece_areas;
    /// Sorted by side, and then by corner.
    std::vector<SeamEdge> seam_edges;
    /// By `TileSide`, and one more for the end.
    std::array<std::uint32_t, 5> first_seam_edge{};
    /// A bit for each area that some polygon has.
    std::uint64_t areas_used = 0;

    /// A dead end lies within the tile: it is a tree of polygons that is joined to the rest by one portal. Its polygons
    /// are numbered from 1, each before those that lie beyond it; all others have 0.
    struct DeadEndPlace {
        std::uint32_t number = 0;
        /// Just past the numbers of all that lie beyond it.
        std::uint32_t end = 0;
    };
    /// By polygon.
    std::vector<DeadEndPlace> dead_ends;

private:
    /// 0 until it is known. Threads that ask at once store the same value.
    mutable std::atomic<std::uint64_t> hash_ = 0;
};

/// A base tile stitched to the tiles around it. Immutable, and shared by the snapshots in which it is unchanged.
struct Tile {
    /// A piece of this tile that meets a piece of another tile.
    struct Join {
        std::uint32_t piece = 0;
        std::uint32_t other_slot = 0;
        std::uint32_t other_piece = 0;

        auto operator<=>(const Join&) const = default;
    };

    std::shared_ptr<const TileShape> shape;
    std::vector<Edge> edges;
    /// By polygon, and one more for the end.
    std::vector<std::uint32_t> first_edge;
    /// Sorted.
    std::vector<Join> joins;
    /// Places in `edges`. Each polygon has two runs: its portals that do not lead into a dead end, and those that do.
    std::vector<std::uint32_t> portals;
    /// By run, and one more for the end.
    std::vector<std::uint32_t> first_portal;

    [[nodiscard]] const BaseTile& base() const { return shape->base; }
    [[nodiscard]] std::uint32_t polygon_count() const { return static_cast<std::uint32_t>(first_edge.size() - 1); }
    [[nodiscard]] std::span<const Edge> edges_of(std::uint32_t polygon) const {
        return {edges.data() + first_edge[polygon], edges.data() + first_edge[polygon + 1]};
    }
    [[nodiscard]] std::span<const std::uint32_t> portals_of(std::uint32_t polygon, bool with_dead_ends) const {
        const std::size_t run = std::size_t{2} * polygon;
        return {portals.data() + first_portal[run], portals.data() + first_portal[run + (with_dead_ends ? 2 : 1)]};
    }
};

}  // namespace navscope
