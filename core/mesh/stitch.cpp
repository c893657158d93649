#include "core/mesh/stitch.h"

#include <algorithm>
#include <cmath>
#include <tuple>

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

bool face_each_other(TileSide first, TileSide second) {
    return (static_cast<unsigned>(first) ^ static_cast<unsigned>(second)) == 2;
}

double height_on(const TileShape& shape, std::uint32_t polygon, Vec2 point) {
    return shape.base.height_at(shape.base.polygons[polygon], point);
}

void find_overlaps(const TileShape& shape, const SeamEdge& ours, const PlacedShape& next, const TileLayout& layout,
                   std::vector<Overlap>& overlaps) {
    const auto place = [&](GridPoint point) { return along(ours.side, point); };
    for (const SeamEdge& theirs : next.shape->seam_edges) {
        if (!face_each_other(ours.side, theirs.side)) continue;
        const GridPoint from = std::ranges::max(ours.from.point(), theirs.to.point(), {}, place);
        const GridPoint to = std::ranges::min(ours.to.point(), theirs.from.point(), {}, place);
        if (place(from) >= place(to)) continue;
        const auto rise_at = [&](Vec2 units) {
            return height_on(*next.shape, theirs.polygon, units * grid_unit) -
                   height_on(shape, ours.polygon, units * grid_unit);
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

/// Where floors are so close that a stretch of edge could join two, the nearer in height wins.
std::vector<Overlap> resolve_conflicts(std::vector<Overlap> overlaps) {
    // The order must be the same seen from either tile.
    std::ranges::sort(overlaps, {}, [](const Overlap& overlap) {
        const bool ours_first = overlap.ours->side < overlap.theirs->side;
        return std::tuple(overlap.height_gap, (ours_first ? overlap.ours : overlap.theirs)->corner,
                          (ours_first ? overlap.theirs : overlap.ours)->corner, overlap.ours->side);
    });
    std::vector<Overlap> accepted;
    accepted.reserve(overlaps.size());
    for (const Overlap& overlap : overlaps) {
        const TileSide side = overlap.ours->side;
        const bool taken = std::ranges::any_of(accepted, [&](const Overlap& other) {
            return (other.ours == overlap.ours || other.theirs == overlap.theirs) &&
                   along(side, other.from) < along(side, overlap.to) &&
                   along(side, overlap.from) < along(side, other.to);
        });
        if (!taken) accepted.push_back(overlap);
    }
    std::ranges::sort(accepted, {}, [](const Overlap& overlap) {
        return std::pair(overlap.ours->corner, along(overlap.ours->side, overlap.from));
    });
    return accepted;
}

/// Ends the last edge at `point`, with `neighbour` across it, and carries on from there as a wall.
void split_last_edge(Tile& tile, std::uint32_t polygon, GridPoint point, PolygonId neighbour) {
    const Edge whole = tile.edges.back();
    if (point == whole.from.point()) return;
    tile.edges.back().neighbour = neighbour;
    if (point == whole.to.point()) return;
    const GridVertex vertex{point.x, to_grid(height_on(*tile.shape, polygon, point.units() * grid_unit)), point.z};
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
        for (const bool inwards : {false, true}) {
            for (std::uint32_t edge = tile.first_edge[polygon]; edge < tile.first_edge[polygon + 1]; ++edge) {
                const PolygonId next = tile.edges[edge].neighbour;
                const bool is_deeper =
                    dead_ends[next.tile == slot ? next.index : polygon].number > dead_ends[polygon].number;
                tile.portals[count] = edge;
                count += static_cast<std::uint32_t>(next.valid() && is_deeper == inwards);
            }
            tile.first_portal[++run] = count;
        }
    }
    tile.portals.resize(count);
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

Tile stitch(const PlacedShape& placed, const std::array<PlacedShape, 4>& around, const TileLayout& layout) {
    const TileShape& shape = *placed.shape;
    std::vector<Overlap> overlaps;
    overlaps.reserve(2 * shape.seam_edges.size());
    for (const SeamEdge& edge : shape.seam_edges) {
        const PlacedShape& next = around[static_cast<std::size_t>(edge.side)];
        if (next.shape) find_overlaps(shape, edge, next, layout, overlaps);
    }
    overlaps = resolve_conflicts(std::move(overlaps));

    Tile tile{.shape = placed.shape, .generation = placed.generation};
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
                const PlacedShape& next = around[static_cast<std::size_t>(overlap->ours->side)];
                const Tile::Join join{shape.piece_of[index], next.slot, next.shape->piece_of[overlap->neighbour.index]};
                if (next.slot < placed.slot && std::ranges::find(tile.joins, join) == tile.joins.end())
                    tile.joins.push_back(join);
            }
        }
    }
    tile.first_edge.push_back(count_of(tile.edges));
    list_portals(tile, placed.slot);
    return tile;
}

}  // namespace navscope
