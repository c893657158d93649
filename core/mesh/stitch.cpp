#include "core/mesh/stitch.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "core/mesh/nav_mesh.h"

namespace navscope {
namespace {

/// Where an edge of our tile and an edge of the next share a stretch of the seam.
struct Overlap {
    const SeamEdge* ours = nullptr;
    const SeamEdge* theirs = nullptr;
    /// In the direction of our edge.
    GridPoint from;
    GridPoint to;
    double height_gap = 0;
    PolygonId neighbour;
};

/// Grows along an edge on that side.
std::int32_t along(TileSide side, GridPoint point) {
    const std::array<std::int32_t, 4> by_side{point.z, point.x, -point.z, -point.x};
    return by_side[static_cast<std::size_t>(side)];
}

TileSide opposite(TileSide side) {
    return static_cast<TileSide>(static_cast<unsigned>(side) ^ 2U);
}

void find_overlaps(const TileShape& shape, const SeamEdge& ours, const NextShape& next, const TileLayout& layout,
                   std::vector<Overlap>& overlaps) {
    const auto place = [&](GridPoint point) { return along(ours.side, point); };
    for (const SeamEdge& theirs : next.shape->seam_edges_on(opposite(ours.side))) {
        const GridPoint from = std::ranges::max(ours.from.point(), theirs.to.point(), {}, place);
        const GridPoint to = std::ranges::min(ours.to.point(), theirs.from.point(), {}, place);
        if (place(from) >= place(to)) continue;
        const auto rise_at = [&](Vec2 units) {
            return next.shape->height_at(theirs.polygon, units * grid_unit) -
                   shape.height_at(ours.polygon, units * grid_unit);
        };
        // Exact twins come before everything else.
        const bool are_twins = ours.from == theirs.to && ours.to == theirs.from;
        const double gap = are_twins ? -1 : std::abs(rise_at((from.units() + to.units()) / 2.0));
        // Detour asks only that the heights agree at one end.
        const bool joins = gap <= layout.seam_tolerance ||
                           (layout.is_off_lattice() &&
                            heights_meet(rise_at(from.units()), rise_at(to.units()), layout.seam_tolerance));
        if (joins) overlaps.push_back({&ours, &theirs, from, to, gap, {next.slot, theirs.polygon}});
    }
}

bool conflict(const Overlap& one, const Overlap& other) {
    const TileSide side = one.ours->side;
    return (other.ours == one.ours || other.theirs == one.theirs) && along(side, other.from) < along(side, one.to) &&
           along(side, one.from) < along(side, other.to);
}

/// Where floors are so close that a stretch of edge could join two, the nearer in height wins. It is for the overlaps
/// from `first` on, which are those of one side.
void resolve_conflicts(std::vector<Overlap>& overlaps, std::size_t first) {
    const std::span<Overlap> of_side = std::span(overlaps).subspan(first);
    const auto conflicts_with_first = [&](std::size_t count, const Overlap& overlap) {
        return std::ranges::any_of(of_side.first(count),
                                   [&](const Overlap& other) { return conflict(overlap, other); });
    };
    std::size_t accepted = 0;
    while (accepted < of_side.size() && !conflicts_with_first(accepted, of_side[accepted])) ++accepted;
    if (accepted == of_side.size()) return;
    // The order must be the same seen from either tile.
    std::ranges::sort(of_side, {}, [](const Overlap& overlap) {
        const bool ours_first = overlap.ours->side < overlap.theirs->side;
        return std::tuple(overlap.height_gap, (ours_first ? overlap.ours : overlap.theirs)->corner,
                          (ours_first ? overlap.theirs : overlap.ours)->corner);
    });
    accepted = 0;
    for (const Overlap& overlap : of_side) {
        if (!conflicts_with_first(accepted, overlap)) of_side[accepted++] = overlap;
    }
    overlaps.resize(first + accepted);
}

/// Ends the last edge at `point`, with `neighbour` across it, and carries on from there as a wall.
void split_last_edge(Tile& tile, std::uint32_t polygon, GridPoint point, PolygonId neighbour) {
    const Edge whole = tile.edges.back();
    if (point == whole.from.point()) return;
    tile.edges.back().neighbour = neighbour;
    if (point == whole.to.point()) return;
    const GridVertex vertex{point.x, to_grid(tile.shape->height_at(polygon, point.units() * grid_unit)), point.z};
    tile.edges.back().to = vertex;
    tile.edges.push_back({vertex, whole.to, {}});
}

void list_portals(Tile& tile, std::uint32_t slot) {
    const std::vector<TileShape::DeadEndPlace>& dead_ends = tile.shape->dead_ends;
    tile.portals.resize(tile.edges.size() + 1);
    tile.first_portal.resize(2 * dead_ends.size() + 1);
    std::uint32_t count = 0;
    std::size_t run = 0;
    for (std::uint32_t polygon = 0; polygon < dead_ends.size(); ++polygon) {
        const std::uint32_t first = tile.first_edge[polygon];
        const std::uint32_t end = tile.first_edge[polygon + 1];
        const auto is_deeper = [&](PolygonId next) {
            return dead_ends[next.tile == slot ? next.index : polygon].number > dead_ends[polygon].number;
        };
        std::uint32_t inwards = 0;
        for (std::uint32_t edge = first; edge < end; ++edge) {
            const PolygonId next = tile.edges[edge].neighbour;
            tile.portals[count] = edge;
            inwards += static_cast<std::uint32_t>(is_deeper(next));
            count += static_cast<std::uint32_t>(next.valid()) - static_cast<std::uint32_t>(is_deeper(next));
        }
        tile.first_portal[++run] = count;
        for (std::uint32_t edge = first; inwards > 0 && edge < end; ++edge) {
            tile.portals[count] = edge;
            count += static_cast<std::uint32_t>(is_deeper(tile.edges[edge].neighbour));
        }
        tile.first_portal[++run] = count;
    }
    tile.portals.resize(count);
}

TileSide side_towards(TileKey from, TileKey to) {
    return *std::ranges::find(tile_sides, to, [&](TileSide side) { return beside(from, side); });
}

/// Calls `visit(polygon, edge)` for each portal on that side, beyond which lies the tile in `next_slot`.
template <class Visit>
void for_each_portal_over(const Tile& tile, TileSide side, std::uint32_t next_slot, Visit visit) {
    std::uint32_t last = no_index;
    for (const SeamEdge& seam : tile.shape->seam_edges_on(side)) {
        if (std::exchange(last, seam.polygon) == seam.polygon) continue;
        for (const Edge& edge : tile.edges_of(seam.polygon)) {
            if (edge.neighbour.tile == next_slot) visit(seam.polygon, edge);
        }
    }
}

}  // namespace

TileKey beside(TileKey key, TileSide side) {
    const std::array<TileKey, 4> by_side{
        {{key.x - 1, key.z}, {key.x, key.z + 1}, {key.x + 1, key.z}, {key.x, key.z - 1}}};
    return by_side[static_cast<std::size_t>(side)];
}

bool heights_meet(double first_rise, double last_rise, double tolerance) {
    return first_rise * last_rise < 0 || std::min(std::abs(first_rise), std::abs(last_rise)) <= tolerance;
}

Tile stitch(const PlacedShape& placed, const std::array<NextShape, 4>& around, const TileLayout& layout) {
    const TileShape& shape = *placed.shape;
    std::vector<Overlap> overlaps;
    overlaps.reserve(2 * shape.seam_edges.size());
    for (const TileSide side : tile_sides) {
        const NextShape& next = around[static_cast<std::size_t>(side)];
        if (next.shape == nullptr) continue;
        const std::size_t first = overlaps.size();
        for (const SeamEdge& edge : shape.seam_edges_on(side)) find_overlaps(shape, edge, next, layout, overlaps);
        resolve_conflicts(overlaps, first);
    }
    std::ranges::sort(overlaps, {}, [](const Overlap& overlap) {
        return std::pair(overlap.ours->corner, along(overlap.ours->side, overlap.from));
    });

    Tile tile{.shape = placed.shape};
    const BaseTile& base = shape.base;
    tile.edges.reserve(base.corners.size() + 2 * overlaps.size());
    tile.first_edge.reserve(base.polygons.size() + 1);
    tile.joins.reserve(overlaps.size());
    auto overlap = overlaps.begin();
    for (std::uint32_t index = 0; index < base.polygons.size(); ++index) {
        tile.first_edge.push_back(count_of(tile.edges));
        const std::span<const BaseTile::Corner> ring = base.corners_of(base.polygons[index]);
        for (std::uint32_t i = 0; i < ring.size(); ++i) {
            tile.edges.push_back({base.vertices[ring[i].vertex],
                                  base.vertices[ring[next_in_ring(i, ring.size())].vertex],
                                  ring[i].has_neighbour() ? PolygonId{placed.slot, ring[i].neighbour} : PolygonId{}});
            const std::uint32_t corner = base.polygons[index].first_corner + i;
            for (; overlap != overlaps.end() && overlap->ours->corner == corner; ++overlap) {
                split_last_edge(tile, index, overlap->from, {});
                split_last_edge(tile, index, overlap->to, overlap->neighbour);
                const NextShape& next = around[static_cast<std::size_t>(overlap->ours->side)];
                const Tile::Join join{shape.piece_of[index], next.slot, next.shape->piece_of[overlap->neighbour.index]};
                if (std::ranges::find(tile.joins, join) == tile.joins.end()) tile.joins.push_back(join);
            }
        }
    }
    tile.first_edge.push_back(count_of(tile.edges));
    std::ranges::sort(tile.joins);
    list_portals(tile, placed.slot);
    return tile;
}

bool follow_numbers(const Tile& tile, std::uint32_t slot, const Tile& next, std::uint32_t next_slot,
                    std::optional<Tile>& renumbered) {
    const auto own_copy = [&]() -> Tile& { return renumbered ? *renumbered : renumbered.emplace(tile); };
    const TileSide side = side_towards(tile.base().key, next.base().key);
    std::ptrdiff_t portals = 0;
    bool fits = true;
    for_each_portal_over(tile, side, next_slot, [&](std::uint32_t, const Edge&) { ++portals; });
    for_each_portal_over(next, opposite(side), slot, [&](std::uint32_t polygon, const Edge& theirs) {
        const std::span<const Edge> ring = tile.edges_of(theirs.neighbour.index);
        const auto ours = std::ranges::find_if(ring, [&](const Edge& edge) {
            return edge.neighbour.tile == next_slot && edge.from.point() == theirs.to.point() &&
                   edge.to.point() == theirs.from.point();
        });
        --portals;
        fits = fits && ours != ring.end();
        if (fits && ours->neighbour.index != polygon)
            own_copy().edges[&*ours - tile.edges.data()].neighbour.index = polygon;
    });
    if (!fits || portals != 0) return false;

    std::ptrdiff_t lacking = std::ranges::count(tile.joins, next_slot, &Tile::Join::other_slot);
    const auto mirrored = [&](const Tile::Join& join) { return Tile::Join{join.other_piece, next_slot, join.piece}; };
    const bool has_all = std::ranges::all_of(next.joins, [&](const Tile::Join& join) {
        lacking -= static_cast<int>(join.other_slot == slot);
        return join.other_slot != slot || std::ranges::binary_search(tile.joins, mirrored(join));
    });
    if (has_all && lacking == 0) return true;
    std::vector<Tile::Join>& joins = own_copy().joins;
    std::erase_if(joins, [&](const Tile::Join& join) { return join.other_slot == next_slot; });
    for (const Tile::Join& join : next.joins) {
        if (join.other_slot == slot) joins.push_back(mirrored(join));
    }
    std::ranges::sort(joins);
    return true;
}

}  // namespace navscope
