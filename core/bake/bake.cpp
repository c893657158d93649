#include "core/bake/bake.h"

#include <chrono>
#include <utility>

#include "core/mesh/reachable_islands.h"

namespace navscope {

std::size_t MeshBuilder::tile_bytes(const BaseTile& tile) {
    return bytes_of(tile.vertices) + bytes_of(tile.corners) + bytes_of(tile.polygons) + bytes_of(tile.triangles);
}

Result<Baked> MeshBuilder::build(const BakeRequest& request, Executor& executor, Progress* progress,
                                 const TileWatcher& watcher) {
    const auto started = std::chrono::steady_clock::now();
    Baked baked;
    const Result<void> made =
        check_request(request).and_then([&] { return make_mesh(request, executor, progress, watcher, baked); });
    if (!made) return tl::unexpected(made.error());
    if (request.settings.prune_unreachable && !request.settings.as_navmesh) {
        StageClock clock(baked.profile.milliseconds);
        if (std::optional<NavMesh> kept = pruned(*baked.mesh, request.spawns, request.agent.radius))
            baked.unpruned = std::exchange(baked.mesh, std::make_shared<const NavMesh>(std::move(*kept)));
        clock.charge(Stage::islands);
    }
    for (const Tile* tile : baked.mesh->tiles()) {
        baked.profile.mesh_bytes +=
            tile_bytes(tile->base()) + bytes_of(tile->edges) + bytes_of(tile->shape->boxes) + tile->shape->tree.bytes();
    }
    baked.milliseconds = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - started).count();
    return baked;
}

}  // namespace navscope
