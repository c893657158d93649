#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/bake/bake_grid.h"
#include "core/base/executor.h"
#include "core/base/result.h"
#include "core/scene/scene.h"

namespace navscope {

/// A scene triangle on the grid, with its vertices sorted by z so that the file's order of them cannot matter.
struct GridTriangle {
    std::array<GridVertex, 3> vertices;
    /// Faces up and is flat enough.
    bool walkable = false;
    bool faces_down = false;
    std::uint32_t part = 0;

    [[nodiscard]] GridBox box() const {
        const auto& [a, b, c] = vertices;
        return {{std::min({a.x, b.x, c.x}), std::min({a.y, b.y, c.y}), a.z},
                {std::max({a.x, b.x, c.x}), std::max({a.y, b.y, c.y}), c.z}};
    }
};

/// One scene sorted into tiles. It does not depend on roles or areas.
struct TileBins {
    /// What one part of the scene has in one tile.
    struct Share {
        std::uint32_t part = 0;
        /// Within the tile itself, and not only in its border.
        bool has_ground = false;
        /// Of its triangles there, in any order.
        std::uint64_t hash = 0;
    };
    /// In square metres seen from above, of faces that touch the bounds and are flat enough.
    struct FlatArea {
        double facing_up = 0;
        double facing_down = 0;
    };

    /// By triangle of the scene. Those with no area are in no tile.
    std::vector<GridTriangle> triangles;
    /// Sorted.
    std::vector<TileKey> keys;
    /// By tile, and one more for the end.
    std::vector<std::uint32_t> first_entry;
    std::vector<std::uint32_t> entries;
    std::vector<std::uint32_t> first_share;
    std::vector<Share> shares;
    /// By part.
    std::vector<FlatArea> flat_areas;

    /// The triangles that reach into the tile's own cells or its border, in the scene's order.
    [[nodiscard]] std::span<const std::uint32_t> triangles_in(TileKey key) const {
        return of(key, first_entry, entries);
    }
    [[nodiscard]] std::span<const Share> shares_in(TileKey key) const { return of(key, first_share, shares); }

private:
    template <class Item>
    [[nodiscard]] std::span<const Item> of(TileKey key, const std::vector<std::uint32_t>& first,
                                           const std::vector<Item>& items) const {
        const auto found = std::ranges::lower_bound(keys, key);
        if (found == keys.end() || *found != key) return {};
        return {items.data() + first[found - keys.begin()], items.data() + first[found - keys.begin() + 1]};
    }
};

/// With no part. `normal` may have any length.
[[nodiscard]] GridTriangle snap_triangle(const std::array<Vec3, 3>& corners, const Vec3& normal, bool is_flat);

/// Refuses, before any long work, a level that covers too many cells or tiles.
[[nodiscard]] Result<TileBins> bin_triangles(const Scene& scene, const BakeGrid& grid, Executor& executor);

}  // namespace navscope
