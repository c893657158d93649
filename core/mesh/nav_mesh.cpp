#include "core/mesh/nav_mesh.h"

#include <algorithm>
#include <utility>

#include "core/base/hash.h"

namespace navscope {
namespace {

NavMesh::Shapes shapes_of(std::vector<BaseTile> tiles) {
    NavMesh::Shapes shapes;
    shapes.reserve(tiles.size());
    for (BaseTile& tile : tiles) shapes.push_back(std::make_shared<const TileShape>(std::move(tile)));
    return shapes;
}

}  // namespace

bool TileLayout::is_on_border(TileKey key, const GridVertex& from, const GridVertex& to) const {
    if (tile_width() == 0 || (from.x == to.x) == (from.z == to.z)) return false;
    if (from.x == to.x) return from.plan().x == corner_of({key.x + (to.z > from.z ? 0 : 1), key.z}).x;
    return from.plan().y == corner_of({key.x, key.z + (to.x > from.x ? 1 : 0)}).y;
}

NavMesh::NavMesh(TileLayout layout, std::vector<BaseTile> tiles)
    : NavMesh(NavMesh(), shapes_of(std::move(tiles)), layout, {}, {}) {}

NavMesh NavMesh::with_tiles(std::vector<BaseTile> changed) const {
    return with_tiles(std::move(changed), layout_);
}

NavMesh NavMesh::with_tiles(std::vector<BaseTile> changed, const TileLayout& layout) const {
    return {*this, shapes_of(std::move(changed)), layout, barriers_, {}};
}

NavMesh NavMesh::with_holes(Shapes changed, std::vector<CarvedHole> holes, std::span<const Box> moved) const {
    Barriers barriers{barriers_.level};
    if (!holes.empty()) barriers.carved = std::make_shared<const std::vector<CarvedHole>>(std::move(holes));
    return {*this, std::move(changed), layout_, std::move(barriers), moved};
}

NavMesh NavMesh::with_links(std::span<const Link> links) const {
    return with_links(links, barriers_);
}

NavMesh NavMesh::with_links(std::span<const Link> links, Barriers barriers) const {
    NavMesh next = *this;
    next.barriers_ = std::move(barriers);
    next.links_ = place_links(next, links);
    return next;
}

PolygonId NavMesh::polygon(std::uint32_t number) const {
    const auto slot =
        static_cast<std::uint32_t>(std::ranges::upper_bound(first_polygon_, number) - first_polygon_.begin() - 1);
    return {slot, number - first_polygon_[slot]};
}

double NavMesh::area(PolygonId id) const {
    const BaseTile& base = tile(id).base();
    return base.area_of(base.polygons[id.index]);
}

bool NavMesh::contains(PolygonId id, Vec2 point) const {
    const Vec2 units = point * grid_units_per_metre;
    double least = infinity;
    for (const Edge& edge : edges(id))
        least = std::min(least, side(edge.from.point().units(), edge.to.point().units(), units));
    return least >= 0;
}

Vec3 NavMesh::on_ground(PolygonId id, Vec2 point) const {
    return {point.x, tile(id).shape->height_at(id.index, point), point.y};
}

Vec3 NavMesh::centre(PolygonId id) const {
    const Vec2 origin = edges(id).front().from.plan();
    Vec2 moment{0};
    double weight = 0;
    for (const Edge& edge : edges(id)) {
        const Vec2 from = edge.from.plan() - origin;
        const Vec2 to = edge.to.plan() - origin;
        moment += (from + to) * turn(from, to);
        weight += 3 * turn(from, to);
    }
    return on_ground(id, origin + moment / weight);
}

double NavMesh::area() const {
    double sum = 0;
    for (std::uint32_t island = 0; island < island_count(); ++island) sum += island_area(island);
    return sum;
}

std::uint64_t NavMesh::hash() const {
    Hasher hasher;
    std::vector<std::pair<TileKey, std::uint64_t>> hashes;
    hashes.reserve(tiles_.size());
    for (const Tile* tile : tiles_) {
        if (tile->polygon_count() > 0) hashes.emplace_back(tile->base().key, tile->shape->hash());
    }
    if (!std::ranges::is_sorted(hashes)) std::ranges::sort(hashes);
    for (const auto& [key, of_tile] : hashes) hasher.add(of_tile);
    // A sum, so that the order of the links does not count. Costs belong to the query, and are not hashed.
    std::uint64_t of_lanes = 0;
    for (const Lane& lane : links_.lanes) {
        Hasher of_lane;
        for (const Vec3& end : {lane.take_off[0], lane.take_off[1], lane.landing[0], lane.landing[1]}) {
            of_lane.add(to_grid(end.x), to_grid(end.y), to_grid(end.z));
        }
        of_lanes += of_lane.value();
    }
    hasher.add(of_lanes);
    return hasher.value();
}

}  // namespace navscope
