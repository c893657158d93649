#include "core/bake/bake.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <utility>

#include "core/bake/prune_islands.h"
#include "core/bake/tile_baker.h"

namespace navscope {
namespace {

std::vector<BakedTile> bake_tiles(const TileBins& bins, const BakeGrid& grid, Executor& executor, Progress& progress) {
    std::vector<BakedTile> tiles(bins.keys.size());
    progress.done = 0;
    progress.total = tiles.size();
    std::atomic<std::size_t> next = 0;
    executor.run(std::min(executor.concurrency(), tiles.size()), [&](std::size_t) {
        TileBaker baker;
        for (std::size_t tile = next++; tile < tiles.size() && !progress.cancelled; tile = next++) {
            tiles[tile] = baker.bake(bins, tile, grid);
            ++progress.done;
        }
    });
    return tiles;
}

}  // namespace

Result<Baked> bake(const Scene& scene, const AgentType& agent, const BakeSettings& settings, Executor& executor,
                   Progress* progress) {
    const auto started = std::chrono::steady_clock::now();
    if (const Result<void> checked = check_settings(agent, settings); !checked) return tl::unexpected(checked.error());
    const BakeGrid grid(agent, settings);
    const Result<TileBins> bins = bin_triangles(scene, grid);
    if (!bins) return tl::unexpected(bins.error());

    Progress unwatched;
    Progress& watched = progress != nullptr ? *progress : unwatched;
    std::vector<BakedTile> tiles = bake_tiles(*bins, grid, executor, watched);
    if (watched.cancelled) return fail("the bake was cancelled");

    Baked baked{.tally = {.facing_down = bins->area_facing_down, .flat_enough = bins->area_facing_up}};
    std::vector<BaseTile> bases;
    bases.reserve(tiles.size());
    for (BakedTile& tile : tiles) {
        baked.tally.with_headroom += tile.floors * grid.cell_area();
        baked.tally.clear_of_edges += tile.kept_floors * grid.cell_area();
        bases.push_back(std::move(tile.base));
    }
    // Edges that differ in their ends may each be off the ground by the height error, and one may bridge a step.
    const TileLayout layout{grid.tile_span(), agent.step_height + 2 * settings.height_error};
    baked.mesh = std::make_shared<const NavMesh>(prune_islands({layout, std::move(bases)}, settings.min_region_area));
    baked.tally.in_large_regions = baked.mesh->area();
    baked.milliseconds = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - started).count();
    return baked;
}

}  // namespace navscope
