#include "core/bake/voxels/solid_source.h"

#include <algorithm>
#include <bit>

#include <hwy/cache_control.h>

#include "core/bake/tile_survey.h"
#include "core/bake/voxels/open_ground.h"
#include "core/base/hash.h"

namespace navscope {

Result<void> SolidSource::prepare(const BakeRequest& request, const BakeGrid& grid, Executor& executor) {
    Hasher settings;
    settings.add(grid.cell, grid.tile_cells, grid.face_border, grid.step_height,
                 std::bit_cast<std::uint64_t>(grid.least_normal_y));
    for (const GridVertex& bound : {grid.bounds.low, grid.bounds.high}) settings.add(bound.x, bound.y, bound.z);

    std::vector<BinnedScene> scenes;
    for (const MarkedScene& marked : request.scenes) {
        const auto known = std::ranges::find_if(scenes_, [&](const BinnedScene& old) {
            return old.marked.scene == marked.scene && old.settings == settings.value();
        });
        BinnedScene& scene = scenes.emplace_back(BinnedScene{marked, settings.value()});
        scene.marked.surfaces.resize(marked.scene->parts.size());
        if (known != scenes_.end()) {
            scene.bins = known->bins;
            continue;
        }
        Result<TileBins> bins = bin_triangles(*marked.scene, grid, executor);
        if (!bins) return tl::unexpected(bins.error());
        scene.bins = std::make_shared<const TileBins>(std::move(*bins));
    }
    scenes_ = std::move(scenes);
    find_ground_tiles();
    return {};
}

std::vector<TileKey> SolidSource::tiles_with_triangles() const {
    std::vector<TileKey> keys;
    for (const BinnedScene& scene : scenes_) {
        const auto added = keys.insert(keys.end(), scene.bins->keys.begin(), scene.bins->keys.end());
        std::ranges::inplace_merge(keys, added);
    }
    keys.erase(std::ranges::unique(keys).begin(), keys.end());
    return keys;
}

void SolidSource::find_ground_tiles() {
    tiles_ = tiles_with_triangles();
    std::erase_if(tiles_, [&](TileKey key) {
        const auto has_ground = [&](const BinnedScene& scene) {
            return std::ranges::any_of(scene.bins->shares_in(key), [&](const TileBins::Share& share) {
                return share.has_ground && scene.marked.surfaces[share.part].role == Role::walkable;
            });
        };
        return std::ranges::none_of(scenes_, has_ground);
    });
}

std::uint64_t SolidSource::signature(TileKey key) const {
    std::uint64_t sum = 0;
    for (const BinnedScene& scene : scenes_) {
        for (const TileBins::Share& share : scene.bins->shares_in(key)) {
            const Surface surface = scene.marked.surfaces[share.part];
            if (surface.role == Role::ignore) continue;
            Hasher hasher;
            hasher.add(share.hash, static_cast<int>(surface.role), surface.area);
            sum += hasher.value();
        }
    }
    return sum;
}

std::optional<std::uint64_t> SolidSource::open_ground(TileKey key, const BakeGrid& grid) const {
    OpenGround ground(key, grid);
    for (const BinnedScene& scene : scenes_) {
        for (const std::uint32_t index : scene.bins->triangles_in(key)) {
            const GridTriangle& triangle = scene.bins->triangles[index];
            if (!ground.add(triangle, scene.marked.surfaces[triangle.part])) return std::nullopt;
        }
    }
    return ground.plane_hash();
}

void SolidSource::fill(TileKey key, const BakeGrid& grid, TileSurvey& survey) const {
    survey.begin(grid, grid.cells_of(key));
    for (const BinnedScene& scene : scenes_) {
        const std::span<const std::uint32_t> indices = scene.bins->triangles_in(key);
        for (std::size_t i = 0; i < indices.size(); ++i) {
            // A tile's triangles are scattered over the scene's, and seldom in the cache.
            constexpr std::size_t ahead = 16;
            hwy::Prefetch(&scene.bins->triangles[indices[std::min(i + ahead, indices.size() - 1)]].part);
            hwy::Prefetch(&scene.bins->triangles[indices[std::min(i + ahead, indices.size() - 1)]]);
            const GridTriangle& triangle = scene.bins->triangles[indices[i]];
            survey.faces.add(triangle, scene.marked.surfaces[triangle.part], indices[i]);
        }
    }
}

bool SolidSource::any_triangle_near(const Box& box, const BakeGrid& grid,
                                    const std::function<bool(const GridTriangle&)>& visit) const {
    const GridVertex low = to_grid(box.min);
    const GridVertex high = to_grid(box.max);
    const TileKey first = grid.tile_at(low.point());
    const TileKey last = grid.tile_at(high.point());
    for (const BinnedScene& scene : scenes_) {
        const auto is_wanted = [&](std::uint32_t index) {
            const GridTriangle& triangle = scene.bins->triangles[index];
            return triangle.box().overlaps({low, high}) && scene.marked.surfaces[triangle.part].role != Role::ignore &&
                   visit(triangle);
        };
        for (std::int32_t z = first.z; z <= last.z; ++z) {
            for (std::int32_t x = first.x; x <= last.x; ++x) {
                if (std::ranges::any_of(scene.bins->triangles_in({x, z}), is_wanted)) return true;
            }
        }
    }
    return false;
}

TileBins::FlatArea SolidSource::flat_area() const {
    TileBins::FlatArea total;
    for (const BinnedScene& scene : scenes_) {
        for (std::size_t part = 0; part < scene.bins->flat_areas.size(); ++part) {
            if (scene.marked.surfaces[part].role != Role::walkable) continue;
            total.facing_up += scene.bins->flat_areas[part].facing_up;
            total.facing_down += scene.bins->flat_areas[part].facing_down;
        }
    }
    return total;
}

std::size_t SolidSource::bytes() const {
    std::size_t total = 0;
    for (const BinnedScene& scene : scenes_) {
        total += bytes_of(scene.bins->triangles) + bytes_of(scene.bins->entries) + bytes_of(scene.bins->shares);
    }
    return total;
}

}  // namespace navscope
