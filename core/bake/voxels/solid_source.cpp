#include "core/bake/voxels/solid_source.h"

#include <algorithm>
#include <bit>

#include "core/bake/incremental/tile_jobs.h"
#include "core/bake/voxels/open_ground.h"
#include "core/base/hash.h"

namespace navscope {
namespace {

/// About 500 MB with two floors.
constexpr double most_kept_cells = 12e6;

/// Calls `visit(key)` for each tile whose own cells lie in the window.
template <class Visit>
void for_each_tile_under(CellWindow window, const BakeGrid& grid, Visit visit) {
    const auto tile = [&](std::int32_t cell) { return floor_divide(cell, grid.tile_cells); };
    for (std::int32_t z = tile(window.z); z <= tile(window.z + window.depth - 1); ++z) {
        for (std::int32_t x = tile(window.x); x <= tile(window.x + window.width - 1); ++x) visit(TileKey{x, z});
    }
}

/// A guess, which only saves binning twice.
double cells_within_bounds(const BakeRequest& request, const BakeGrid& grid) {
    Box box;
    for (const MarkedScene& marked : request.scenes) {
        for (const Vec3& vertex : marked.scene->vertices) box.include(vertex);
    }
    const Vec3 size = request.settings.bounds ? glm::min(box.size(), request.settings.bounds->size()) : box.size();
    return size.x * size.z / grid.cell_area();
}

/// An edit in one tile seldom reaches the next one's border, so cells are hashed in patches of this many a side.
constexpr std::int32_t patch_cells = 8;

std::int32_t patches_across(CellWindow window) {
    return (window.width + patch_cells - 1) / patch_cells;
}

/// Row by row. That of a patch with no spans is 0.
std::vector<std::uint64_t> hash_patches(const SolidField& field) {
    const CellWindow window = field.window;
    const std::int32_t across = patches_across(window);
    std::vector<std::uint64_t> hashes(static_cast<std::size_t>(across) * across);
    const auto pair = [](std::int32_t high, std::int32_t low) {
        return static_cast<std::uint64_t>(high) << 32U | static_cast<std::uint32_t>(low);
    };
    for (std::int32_t z = 0; z < window.depth; ++z) {
        for (std::int32_t x = 0; x < window.width; ++x) {
            const std::uint64_t place = scramble(pair(window.x + x, window.z + z));
            for (const SolidSpan& span : field.column(z * window.width + x)) {
                const std::uint64_t solid =
                    scramble(place + pair(span.bottom, span.top)) + span.area * 0x9e3779b97f4a7c15U;
                hashes[z / patch_cells * across + x / patch_cells] +=
                    scramble(solid + pair(span.ground_low, span.ground_high));
            }
        }
    }
    return hashes;
}

/// Of the patches of a tile's `own` cells that reach into the window.
std::uint64_t sum_patches(std::span<const std::uint64_t> hashes, CellWindow own, CellWindow window) {
    const auto patch = [&](std::int32_t cell) { return std::clamp(cell, 0, own.width - 1) / patch_cells; };
    std::uint64_t sum = 0;
    for (std::int32_t z = patch(window.z - own.z); z <= patch(window.z + window.depth - 1 - own.z); ++z) {
        for (std::int32_t x = patch(window.x - own.x); x <= patch(window.x + window.width - 1 - own.x); ++x)
            sum += hashes[z * patches_across(own) + x];
    }
    return sum;
}

}  // namespace

Result<void> SolidSource::prepare(const BakeRequest& request, const BakeGrid& grid, Executor& executor,
                                  Progress* progress, BakeProfile& profile) {
    StageClock clock(profile.milliseconds);
    const auto fits = [&] {
        return static_cast<double>(tiles_with_triangles().size()) * grid.tile_cells * grid.tile_cells <=
               most_kept_cells;
    };
    // A level that was too large is binned as such again at first, which finds its bins in place.
    keeps_ = may_keep_ && (scenes_.empty() ? cells_within_bounds(request, grid) <= most_kept_cells : keeps_);
    if (Result<void> binned = bin_scenes(request, grid, keeps_ ? 0 : grid.border(), executor); !binned) return binned;
    if (may_keep_ && keeps_ != fits()) {
        keeps_ = !keeps_;
        if (Result<void> binned = bin_scenes(request, grid, keeps_ ? 0 : grid.border(), executor); !binned)
            return binned;
    }
    find_ground_tiles(grid);
    clock.charge(Stage::bin);
    if (keeps_) return keep_cells(grid, executor, progress, profile);
    kept_.clear();
    return {};
}

Result<void> SolidSource::bin_scenes(const BakeRequest& request, const BakeGrid& grid, std::int32_t border,
                                     Executor& executor) {
    Hasher settings;
    settings.add(grid.cell, grid.tile_cells, border, std::bit_cast<std::uint64_t>(grid.least_normal_y));
    for (const GridVertex& bound : {grid.first_cell, grid.last_cell}) settings.add(bound.x, bound.y, bound.z);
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
        Result<TileBins> bins = bin_triangles(*marked.scene, grid, border, executor);
        if (!bins) return tl::unexpected(bins.error());
        scene.bins = std::make_shared<const TileBins>(std::move(*bins));
    }
    scenes_ = std::move(scenes);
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

void SolidSource::find_ground_tiles(const BakeGrid& grid) {
    tiles_ = tiles_with_triangles();
    std::erase_if(tiles_, [&](TileKey key) {
        const auto has_ground = [&](const BinnedScene& scene) {
            return std::ranges::any_of(scene.bins->shares_in(key), [&](const TileBins::Share& share) {
                return share.has_ground && scene.marked.surfaces[share.part].role == Role::walkable;
            });
        };
        const CellWindow cells = grid.cells_of(key);
        return cells.x > grid.last_cell.x || cells.x + grid.tile_cells < grid.first_cell.x ||
               cells.z > grid.last_cell.z || cells.z + grid.tile_cells < grid.first_cell.z ||
               std::ranges::none_of(scenes_, has_ground);
    });
}

std::uint64_t SolidSource::content_of(TileKey key) const {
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

Result<void> SolidSource::keep_cells(const BakeGrid& grid, Executor& executor, Progress* progress,
                                     BakeProfile& profile) {
    struct Job {
        TileKey key;
        std::uint64_t content;
        KeptTile* kept;
        StageClock::Times times{};
    };
    const std::vector<TileKey> keys = tiles_with_triangles();
    std::erase_if(kept_, [&](const auto& entry) { return !std::ranges::binary_search(keys, entry.first); });
    std::vector<Job> jobs;
    for (const TileKey key : keys) {
        Hasher content;
        content.add(content_of(key), grid.cell, grid.tile_cells);
        KeptTile& kept = kept_[key];
        if (kept.content != content.value()) jobs.push_back({key, content.value(), &kept});
    }
    struct Scratch {
        Rasteriser rasteriser;
        SolidField field;
    };
    const Result<void> ran =
        run_tile_jobs<Scratch>(jobs.size(), executor, progress, [&](Scratch& scratch, std::size_t index) {
            Job& job = jobs[index];
            StageClock clock(job.times);
            SolidField& field = scratch.field;
            rasterise(job.key,
                      {job.key.x * grid.tile_cells, job.key.z * grid.tile_cells, grid.tile_cells, grid.tile_cells},
                      grid, scratch.rasteriser, field);
            *job.kept = {job.content,
                         {field.window,
                          field.first_span,
                          {field.spans.begin(), field.spans.begin() + field.first_span.back()},
                          field.repeats},
                         hash_patches(field)};
            clock.charge(Stage::rasterise);
        });
    for (const Job& job : jobs) profile.add(job.times);
    profile.tiles_rasterised += count_of(jobs);
    return ran;
}

std::uint64_t SolidSource::signature(TileKey key, const BakeGrid& grid) const {
    Hasher hasher;
    hasher.add(keeps_, grid.cell, grid.tile_cells, grid.border());
    if (!keeps_) hasher.add(content_of(key));
    if (!keeps_) return hasher.value();
    const CellWindow window = grid.window_of(key);
    std::uint64_t sum = 0;
    for_each_tile_under(window, grid, [&](TileKey under) {
        const auto kept = kept_.find(under);
        if (kept != kept_.end()) sum += sum_patches(kept->second.patches, kept->second.field.window, window);
    });
    hasher.add(sum);
    return hasher.value();
}

std::optional<std::uint64_t> SolidSource::open_ground(TileKey key, const BakeGrid& grid) const {
    if (keeps_) return std::nullopt;
    OpenGround ground(key, grid);
    for (const BinnedScene& scene : scenes_) {
        for (const std::uint32_t index : scene.bins->triangles_in(key)) {
            const GridTriangle& triangle = scene.bins->triangles[index];
            if (!ground.add(triangle, scene.marked.surfaces[triangle.part])) return std::nullopt;
        }
    }
    return ground.plane_hash();
}

void SolidSource::fill(TileKey key, const BakeGrid& grid, Rasteriser& rasteriser, SolidField& field) const {
    if (keeps_) return piece_together(grid.window_of(key), grid, field);
    rasterise(key, grid.window_of(key), grid, rasteriser, field);
}

void SolidSource::rasterise(TileKey key, CellWindow window, const BakeGrid& grid, Rasteriser& rasteriser,
                            SolidField& field) const {
    rasteriser.begin(window);
    for (const BinnedScene& scene : scenes_) {
        for (const std::uint32_t index : scene.bins->triangles_in(key)) {
            const GridTriangle& triangle = scene.bins->triangles[index];
            rasteriser.add(triangle, scene.marked.surfaces[triangle.part], grid);
        }
    }
    rasteriser.finish(field);
}

void SolidSource::piece_together(CellWindow window, const BakeGrid& grid, SolidField& field) const {
    std::vector<const SolidField*> pieces;
    std::size_t most_spans = 0;
    for_each_tile_under(window, grid, [&](TileKey key) {
        const auto kept = kept_.find(key);
        pieces.push_back(kept == kept_.end() ? nullptr : &kept->second.field);
        if (pieces.back() != nullptr) most_spans += pieces.back()->spans.size();
    });
    field.window = window;
    field.first_span.resize(window.size() + 1);
    field.spans.resize(std::max(field.spans.size(), most_spans));
    field.repeats.assign(window.size(), 0);

    const auto tile = [&](std::int32_t cell) { return floor_divide(cell, grid.tile_cells); };
    const std::int32_t across = tile(window.x + window.width - 1) - tile(window.x) + 1;
    std::uint32_t count = 0;
    for (std::int32_t z = window.z; z < window.z + window.depth; ++z) {
        for (std::int32_t x = window.x; x < window.x + window.width;) {
            const std::int32_t end = std::min((tile(x) + 1) * grid.tile_cells, window.x + window.width);
            const SolidField* const piece = pieces[(tile(z) - tile(window.z)) * across + tile(x) - tile(window.x)];
            std::uint32_t* const firsts = &field.first_span[window.column(x, z)];
            if (piece == nullptr) {
                std::fill_n(firsts, end - x, count);
            } else {
                const std::uint32_t* const from = &piece->first_span[piece->window.column(x, z)];
                std::transform(from, from + (end - x), firsts,
                               [shift = count - from[0]](std::uint32_t first) { return first + shift; });
                std::copy(piece->spans.begin() + from[0], piece->spans.begin() + from[end - x],
                          field.spans.begin() + count);
                std::copy_n(&piece->repeats[piece->window.column(x, z)], end - x, &field.repeats[window.column(x, z)]);
                count += from[end - x] - from[0];
            }
            x = end;
        }
    }
    field.first_span.back() = count;
}

bool SolidSource::any_triangle_near(const Box& box, const BakeGrid& grid,
                                    const std::function<bool(const GridTriangle&)>& visit) const {
    const GridVertex low = to_grid(box.min);
    const GridVertex high = to_grid(box.max);
    const auto may_reach = [&](const GridTriangle& triangle) {
        const auto& [a, b, c] = triangle.vertices;
        return a.z <= high.z && c.z >= low.z && std::min({a.x, b.x, c.x}) <= high.x &&
               std::max({a.x, b.x, c.x}) >= low.x && std::min({a.y, b.y, c.y}) <= high.y &&
               std::max({a.y, b.y, c.y}) >= low.y;
    };
    const std::int32_t x = floor_divide(low.x, grid.cell);
    const std::int32_t z = floor_divide(low.z, grid.cell);
    bool found = false;
    for_each_tile_under(
        {x, z, floor_divide(high.x, grid.cell) - x + 1, floor_divide(high.z, grid.cell) - z + 1}, grid,
        [&](TileKey key) {
            for (const BinnedScene& scene : scenes_) {
                found = found || std::ranges::any_of(scene.bins->triangles_in(key), [&](std::uint32_t index) {
                            const GridTriangle& triangle = scene.bins->triangles[index];
                            return may_reach(triangle) && scene.marked.surfaces[triangle.part].role != Role::ignore &&
                                   visit(triangle);
                        });
            }
        });
    return found;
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
    for (const auto& [key, kept] : kept_)
        total += bytes_of(kept.field.first_span) + bytes_of(kept.field.spans) + bytes_of(kept.field.repeats);
    return total;
}

}  // namespace navscope
