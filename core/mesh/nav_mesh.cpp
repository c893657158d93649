#include "core/mesh/nav_mesh.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/base/hash.h"
#include "core/geometry/disjoint_sets.h"
#include "core/mesh/stitch.h"

namespace navscope {
namespace {

constexpr std::array tile_sides{TileSide::low_x, TileSide::high_z, TileSide::high_x, TileSide::low_z};

}  // namespace

bool TileLayout::is_on_border(TileKey key, const GridVertex& from, const GridVertex& to) const {
    if (tile_width() == 0 || (from.x == to.x) == (from.z == to.z)) return false;
    if (from.x == to.x) return from.plan().x == corner_of({key.x + (to.z > from.z ? 0 : 1), key.z}).x;
    return from.plan().y == corner_of({key.x, key.z + (to.x > from.x ? 1 : 0)}).y;
}

NavMesh::NavMesh(TileLayout layout, std::vector<BaseTile> tiles) : layout_(layout) {
    replace_tiles(std::move(tiles));
}

NavMesh NavMesh::with_tiles(std::vector<BaseTile> changed) const {
    return with_changes(std::move(changed), barriers_, {});
}

NavMesh NavMesh::with_tiles(std::vector<BaseTile> changed, const TileLayout& layout) const {
    NavMesh next = *this;
    next.layout_ = layout;
    return next.with_tiles(std::move(changed));
}

NavMesh NavMesh::with_holes(std::vector<BaseTile> changed, std::vector<CarvedHole> holes,
                            std::span<const Box> moved) const {
    Barriers barriers{barriers_.level};
    if (!holes.empty()) barriers.carved = std::make_shared<const std::vector<CarvedHole>>(std::move(holes));
    return with_changes(std::move(changed), std::move(barriers), moved);
}

NavMesh NavMesh::with_changes(std::vector<BaseTile> changed, Barriers barriers,
                              std::span<const Box> moved_holes) const {
    std::vector<TileKey> keys;
    keys.reserve(changed.size());
    for (const BaseTile& tile : changed) keys.push_back(tile.key);
    NavMesh next = *this;
    next.barriers_ = std::move(barriers);
    if (!changed.empty()) next.replace_tiles(std::move(changed));
    if (links().empty()) return next;
    std::vector<Box> touched;
    for (const TileKey key : keys) {
        Box& box = touched.emplace_back();
        for (const NavMesh* mesh : {this, &std::as_const(next)}) {
            if (const std::uint32_t slot = mesh->find_tile(key); slot != no_index)
                box.include(mesh->tiles_[slot]->shape->tree.bounds());
        }
    }
    next.links_ = place_links_again(next, links_, touched, moved_holes);
    return next;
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

void NavMesh::replace_tiles(std::vector<BaseTile> changed) {
    std::ranges::sort(changed, {}, &BaseTile::key);
    std::vector<PlacedShape> fresh(tiles_.size());
    std::vector<Slot> added;
    const std::vector<std::uint32_t> vacant = vacate_slots(changed);
    for (BaseTile& base : changed) {
        std::uint32_t slot = find_tile(base.key);
        if (slot == no_index) {
            if (base.polygons.empty()) continue;
            slot = added.size() < vacant.size() ? vacant[added.size()] : count_of(fresh);
            if (slot == fresh.size()) fresh.emplace_back();
            added.push_back({base.key, slot});
        }
        const std::uint32_t generation = slot < tiles_.size() ? tiles_[slot]->generation + 1 : 0;
        if (slot >= tiles_.size() || tiles_[slot]->polygon_count() == 0) ++tiles_since_tree_;
        fresh[slot] = {std::make_shared<const TileShape>(std::move(base)), slot, generation};
    }
    const auto first_added = slots_.insert(slots_.end(), added.begin(), added.end());
    std::ranges::inplace_merge(slots_, first_added, {}, &Slot::key);
    tiles_.resize(fresh.size());

    restitch(fresh);
    std::vector<Box> boxes(tiles_.size());
    std::ranges::transform(tiles_, boxes.begin(), [](const auto& tile) { return tile->shape->tree.bounds(); });
    // A tile in a reused slot may lie far from that slot's place in the tree, which makes queries a little slower.
    if (tiles_since_tree_ == 0 ||
        (tile_tree_.size() == tiles_.size() && tiles_since_tree_ * tiles_since_tree_ < tiles_.size())) {
        tile_tree_.refit(boxes);
    } else {
        tile_tree_ = BoxTree(boxes);
        tiles_since_tree_ = 0;
    }
    number_polygons();
    find_islands();
}

/// New tiles take the slots of removed ones, so that a mesh that streams does not grow.
std::vector<std::uint32_t> NavMesh::vacate_slots(std::span<const BaseTile> changed) {
    const auto is_new = [&](const BaseTile& base) { return !base.polygons.empty() && find_tile(base.key) == no_index; };
    const auto needed = static_cast<std::size_t>(std::ranges::count_if(changed, is_new));
    std::vector<std::uint32_t> vacant;
    std::erase_if(slots_, [&](const Slot& entry) {
        const bool is_taken = vacant.size() < needed && tiles_[entry.slot]->polygon_count() == 0 &&
                              !std::ranges::binary_search(changed, entry.key, {}, &BaseTile::key);
        if (is_taken) vacant.push_back(entry.slot);
        return is_taken;
    });
    return vacant;
}

/// `fresh` has a shape in each slot that changes. Those tiles and their neighbours are made again.
void NavMesh::restitch(std::span<const PlacedShape> fresh) {
    std::vector<bool> stale(tiles_.size());
    for (const PlacedShape& placed : fresh) {
        if (!placed.shape) continue;
        stale[placed.slot] = true;
        for (const TileSide side : tile_sides) {
            const std::uint32_t slot = find_tile(beside(placed.shape->base.key, side));
            if (slot != no_index) stale[slot] = true;
        }
    }
    const auto current = [&](std::uint32_t slot) -> PlacedShape {
        if (slot == no_index) return {};
        return fresh[slot].shape ? fresh[slot] : PlacedShape{tiles_[slot]->shape, slot, tiles_[slot]->generation};
    };
    for (std::uint32_t slot = 0; slot < tiles_.size(); ++slot) {
        if (!stale[slot]) continue;
        const PlacedShape placed = current(slot);
        std::array<PlacedShape, 4> around;
        for (const TileSide side : tile_sides)
            around[static_cast<std::size_t>(side)] = current(find_tile(beside(placed.shape->base.key, side)));
        tiles_[slot] = std::make_shared<const Tile>(stitch(placed, around, layout_));
    }
}

void NavMesh::number_polygons() {
    first_polygon_.assign(1, 0);
    first_edge_.assign(1, 0);
    areas_used_ = 0;
    first_piece_.assign(1, 0);
    for (const std::shared_ptr<const Tile>& tile : tiles_) {
        first_polygon_.push_back(first_polygon_.back() + tile->polygon_count());
        areas_used_ |= tile->shape->areas_used;
        first_edge_.push_back(first_edge_.back() + count_of(tile->edges));
        first_piece_.push_back(first_piece_.back() + count_of(tile->shape->piece_areas));
    }
}

void NavMesh::find_islands() {
    DisjointSets sets(first_piece_.back());
    for (std::size_t slot = 0; slot < tiles_.size(); ++slot) {
        for (const Tile::Join& join : tiles_[slot]->joins) {
            sets.join(first_piece_[slot] + join.piece, first_piece_[join.other_slot] + join.other_piece);
        }
    }
    std::vector<double> areas(sets.number_sets(island_of_piece_));
    std::size_t index = 0;
    for (const std::shared_ptr<const Tile>& tile : tiles_) {
        for (const double area : tile->shape->piece_areas) areas[island_of_piece_[index++]] += area;
    }

    std::vector<std::uint32_t> largest_first(areas.size());
    std::iota(largest_first.begin(), largest_first.end(), 0U);
    std::ranges::sort(largest_first, {}, [&](std::uint32_t set) { return std::pair(-areas[set], set); });
    std::vector<std::uint32_t> rank(areas.size());
    island_areas_.clear();
    for (const std::uint32_t set : largest_first) {
        rank[set] = count_of(island_areas_);
        island_areas_.push_back(areas[set]);
    }
    for (std::uint32_t& island : island_of_piece_) island = rank[island];
}

std::uint32_t NavMesh::find_tile(TileKey key) const {
    if (slots_.empty()) return no_index;
    // Every query begins here, and a binary search that does not branch is several times as quick.
    const auto packed = [](TileKey of) { return std::int64_t{of.x} * (std::int64_t{1} << 32) + of.z; };
    const Slot* found = slots_.data();
    for (std::size_t left = slots_.size(); left > 1; left -= left / 2) {
        found += packed(found[left / 2].key) <= packed(key) ? left / 2 : 0;
    }
    return found->key == key ? found->slot : no_index;
}

PolygonId NavMesh::polygon(std::uint32_t number) const {
    const auto slot =
        static_cast<std::uint32_t>(std::ranges::upper_bound(first_polygon_, number) - first_polygon_.begin() - 1);
    return {slot, number - first_polygon_[slot]};
}

std::optional<PolygonId> NavMesh::resolve(PolygonHandle handle) const {
    if (handle.id.tile >= tiles_.size()) return std::nullopt;
    const Tile& owner = tile(handle.id);
    if (owner.generation != handle.generation || handle.id.index >= owner.polygon_count()) return std::nullopt;
    return handle.id;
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
    const Box& box = bounds(id);
    const BaseTile& base = tile(id).base();
    return {point.x, box.min.y == box.max.y ? box.min.y : base.height_at(base.polygons[id.index], point), point.y};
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
    return std::accumulate(island_areas_.begin(), island_areas_.end(), 0.0);
}

std::uint64_t NavMesh::hash() const {
    Hasher hasher;
    for (const Slot& entry : slots_) {
        if (tiles_[entry.slot]->polygon_count() > 0) hasher.add(tiles_[entry.slot]->shape->hash);
    }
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
