#include "core/bake/bake.h"

#include <chrono>
#include <utility>

#include "core/bake/prune_islands.h"
#include "core/bake/tile_baker.h"
#include "core/bake/tile_jobs.h"
#include "core/mesh/from_faces.h"

namespace navscope {

Result<Baked> bake(const Scene& scene, const AgentType& agent, const BakeSettings& settings, Executor& executor,
                   Progress* progress) {
    const auto started = std::chrono::steady_clock::now();
    if (const Result<void> checked = check_settings(agent, settings); !checked) return tl::unexpected(checked.error());
    if (settings.as_navmesh) {
        MeshFromFaces made = mesh_from_faces(scene, agent.step_height);
        return Baked{std::make_shared<const NavMesh>(std::move(made.mesh)),
                     {.tangled_faces = made.tangled_faces, .first_tangled_at = made.first_tangled_at},
                     std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - started).count()};
    }
    const BakeGrid grid(agent, settings);
    const Result<TileBins> bins = bin_triangles(scene, grid);
    if (!bins) return tl::unexpected(bins.error());

    std::vector<BakedTile> tiles(bins->keys.size());
    const Result<void> ran = run_tile_jobs<TileBaker>(
        tiles.size(), executor, progress,
        [&](TileBaker& baker, std::size_t tile) { tiles[tile] = baker.bake(*bins, tile, grid); });
    if (!ran) return tl::unexpected(ran.error());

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
