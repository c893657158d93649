// Makes a snapshot from an earlier one and the tiles that have changed.
#include <algorithm>
#include <utility>

#include "core/mesh/nav_mesh.h"
#include "core/mesh/running_totals.h"
#include "core/mesh/stitch.h"

namespace navscope {

/// Puts new shapes into a mesh that has the tiles of the earlier one.
class NavMesh::Change {
public:
    Change(const NavMesh& earlier, NavMesh& mesh) : earlier_(earlier), mesh_(mesh) {}

    void apply(Shapes changed) {
        find_slots(std::move(changed));
        for (const PlacedShape& placed : placed_) put(placed.slot, stitched(placed));
        const std::vector<std::uint32_t> reshaped = slots_put();
        follow_with_neighbours();

        const std::vector<const Tile*>& tiles = mesh_.tiles_;
        mesh_.first_polygon_ = running_totals_after(earlier_.first_polygon_, tiles.size(), reshaped,
                                                    [&](std::uint32_t slot) { return tiles[slot]->polygon_count(); });
        mesh_.first_edge_ = running_totals_after(earlier_.first_edge_, tiles.size(), slots_put(),
                                                 [&](std::uint32_t slot) { return count_of(tiles[slot]->edges); });
        mesh_.islands_ = Islands(earlier_.islands_, earlier_.tiles_, tiles, reshaped);
        mesh_.tile_tree_.put(entries_);
    }

    /// Around each changed tile, as it was and as it is.
    [[nodiscard]] std::vector<Box> touched() const {
        std::vector<Box> boxes;
        for (const PlacedShape& placed : placed_) {
            Box& box = boxes.emplace_back(placed.shape->tree.bounds());
            if (placed.slot < earlier_.tiles_.size()) box.include(earlier_.tiles_[placed.slot]->shape->tree.bounds());
        }
        return boxes;
    }

private:
    static TileKey key_of(const PlacedShape& placed) { return placed.shape->base.key; }

    /// New tiles take the slots of removed ones, so that a mesh that streams does not grow.
    void find_slots(Shapes changed) {
        const auto key_of_shape = [](const std::shared_ptr<const TileShape>& shape) { return shape->base.key; };
        std::ranges::sort(changed, {}, key_of_shape);
        std::vector<TileKey>& vacant = mesh_.vacant_;
        std::erase_if(vacant, [&](TileKey key) { return std::ranges::binary_search(changed, key, {}, key_of_shape); });
        const std::size_t free = vacant.size();
        std::size_t taken = 0;
        std::uint32_t slots = count_of(earlier_.tiles_);
        placed_.reserve(changed.size());
        entries_.reserve(changed.size() + 16);
        for (std::shared_ptr<const TileShape>& shape : changed) {
            std::uint32_t slot = earlier_.find_tile(shape->base.key);
            if (shape->base.polygons.empty()) {
                if (slot == no_index) continue;
                vacant.push_back(shape->base.key);
            } else if (slot == no_index && taken < free) {
                slot = earlier_.find_tile(entries_.emplace_back(TileTree::Entry{vacant[taken++]}).key);
            } else if (slot == no_index) {
                slot = slots++;
            }
            placed_.push_back({std::move(shape), slot});
        }
        vacant.erase(vacant.begin(), vacant.begin() + static_cast<std::ptrdiff_t>(taken));
        std::ranges::inplace_merge(vacant, vacant.begin() + static_cast<std::ptrdiff_t>(free - taken));
        mesh_.tiles_.reserve(slots);
        mesh_.tiles_.assign(earlier_.tiles_.begin(), earlier_.tiles_.end());
        mesh_.tiles_.resize(slots);
    }

    /// Null for a tile that has not changed.
    [[nodiscard]] const PlacedShape* changed_at(TileKey key) const {
        const auto found = std::ranges::lower_bound(placed_, key, {}, key_of);
        return found != placed_.end() && key_of(*found) == key ? &*found : nullptr;
    }

    [[nodiscard]] NextShape shape_at(TileKey key) const {
        if (const PlacedShape* placed = changed_at(key)) return {placed->shape.get(), placed->slot};
        const std::uint32_t slot = earlier_.find_tile(key);
        return slot == no_index ? NextShape{} : NextShape{earlier_.tiles_[slot]->shape.get(), slot};
    }

    [[nodiscard]] Tile stitched(const PlacedShape& placed) const {
        std::array<NextShape, 4> around;
        for (const TileSide side : tile_sides) {
            if (!placed.shape->seam_edges_on(side).empty())
                around[static_cast<std::size_t>(side)] = shape_at(beside(key_of(placed), side));
        }
        return stitch(placed, around, mesh_.layout_);
    }

    void put(std::uint32_t slot, Tile tile) {
        const TileKey key = tile.base().key;
        entries_.push_back({key, slot, std::make_shared<const Tile>(std::move(tile))});
        mesh_.tiles_[slot] = entries_.back().tile.get();
    }

    /// Sorted.
    [[nodiscard]] std::vector<std::uint32_t> slots_put() const {
        std::vector<std::uint32_t> slots;
        slots.reserve(entries_.size());
        for (const TileTree::Entry& entry : entries_) {
            if (entry.tile) slots.push_back(entry.slot);
        }
        std::ranges::sort(slots);
        return slots;
    }

    /// A change seldom reaches a seam, and then the tile beyond it needs new numbers at most.
    void follow_with_neighbours() {
        // The slot of a neighbour, and that of a changed tile beside it.
        std::vector<std::pair<std::uint32_t, std::uint32_t>> seams;
        seams.reserve(16);
        for (const PlacedShape& placed : placed_) {
            for (const TileSide side : tile_sides) {
                const TileKey key = beside(key_of(placed), side);
                const std::uint32_t slot = changed_at(key) != nullptr ? no_index : earlier_.find_tile(key);
                if (slot != no_index && earlier_.tiles_[slot]->polygon_count() > 0)
                    seams.emplace_back(slot, placed.slot);
            }
        }
        std::ranges::sort(seams);
        for (auto seam = seams.begin(); seam != seams.end();) {
            const std::uint32_t slot = seam->first;
            const Tile& tile = *earlier_.tiles_[slot];
            std::optional<Tile> renumbered;
            bool fits = true;
            for (; seam != seams.end() && seam->first == slot; ++seam)
                fits = fits && follow_numbers(tile, slot, *mesh_.tiles_[seam->second], seam->second, renumbered);
            if (!fits) {
                put(slot, stitched({tile.shape, slot}));
            } else if (renumbered) {
                put(slot, std::move(*renumbered));
            }
        }
    }

    const NavMesh& earlier_;
    NavMesh& mesh_;
    /// Sorted by key.
    std::vector<PlacedShape> placed_;
    std::vector<TileTree::Entry> entries_;
};

NavMesh::NavMesh(const NavMesh& earlier, Shapes changed, const TileLayout& layout, Barriers barriers,
                 std::span<const Box> moved_holes)
    : layout_(layout), tile_tree_(earlier.tile_tree_), vacant_(earlier.vacant_), barriers_(std::move(barriers)) {
    Change change(earlier, *this);
    change.apply(std::move(changed));
    if (!earlier.links().empty()) links_ = place_links_again(*this, earlier.links_, change.touched(), moved_holes);
}

}  // namespace navscope
