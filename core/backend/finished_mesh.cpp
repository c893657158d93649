// A finished mesh as a backend: one from a game's file, or the level's own faces. Nothing is baked, but the project's
// volumes and links are applied.
#include <map>

#include "core/backend/backend.h"
#include "core/bake/level_barrier.h"
#include "core/bake/polygons/mesh_assembly.h"
#include "core/base/hash.h"
#include "core/mesh/from_faces.h"

namespace navscope {
namespace {

/// The faces of all scenes that are walkable, as one scene whose parts are the areas.
Scene walkable_faces(const BakeRequest& request) {
    Scene all;
    for (const MarkedScene& marked : request.scenes) {
        const std::uint32_t first_vertex = count_of(all.vertices);
        const std::uint32_t first_face = all.triangles.empty() ? 0 : all.triangles.back().face + 1;
        all.vertices.insert(all.vertices.end(), marked.scene->vertices.begin(), marked.scene->vertices.end());
        for (SceneTriangle triangle : marked.scene->triangles) {
            const Surface surface = marked.surface_of(triangle.part);
            if (surface.role != Role::walkable) continue;
            for (std::uint32_t& vertex : triangle.vertices) vertex += first_vertex;
            all.triangles.push_back({triangle.vertices, surface.area, first_face + triangle.face});
        }
    }
    return all;
}

class FinishedMeshBuilder final : public MeshBuilder {
private:
    Result<void> make_mesh(const BakeRequest& request, Executor& executor, Progress* /*progress*/,
                           const TileWatcher& /*watcher*/, Baked& baked) override {
        request.given.mesh ? take_given(request, executor, baked) : take_faces(request, baked);
        return {};
    }

    void take_faces(const BakeRequest& request, Baked& baked) {
        StageClock clock(baked.profile.milliseconds);
        if (faces_of_ != request.scenes || faces_step_ != request.agent.step_height) {
            faces_ = mesh_from_faces(walkable_faces(request), request.agent.step_height, PartsAre::areas);
            faces_of_ = request.scenes;
            faces_step_ = request.agent.step_height;
            baked.profile.tiles_rebuilt = 1;
        }
        clock.charge(Stage::polygons);
        baked.totals = {.tangled_faces = faces_.tangled_faces, .first_tangled_at = faces_.first_tangled_at};
        std::vector<MeshAssembly::Piece> pieces;
        for (const Tile* tile : faces_.mesh.tiles()) pieces.push_back({&tile->base(), tile->shape->hash()});
        baked.profile.tiles = count_of(pieces);
        baked.mesh = std::make_shared<const NavMesh>(
            assembly_.assemble(pieces, {}, request.volumes, clock).with_links(request.links));
        clock.charge(Stage::links);
    }

    /// A level that is too large to be sorted into tiles is no barrier.
    Barriers barriers_of(const BakeRequest& request, Executor& executor) {
        const BakeGrid grid(request.agent, {.cell_size = 0.25});
        if (!solids_.prepare(request, grid, executor)) return {};
        return {level_barrier(request, solids_, grid)};
    }

    void take_given(const BakeRequest& request, Executor& executor, Baked& baked) {
        const Barriers barriers = barriers_of(request, executor);
        StageClock clock(baked.profile.milliseconds);
        const NavMesh& given = *request.given.mesh;
        std::map<TileKey, BaseTile> tiles;
        for (const Tile* tile : given.tiles()) tiles[tile->base().key] = tile->base();
        std::vector<MeshAssembly::Piece> pieces;
        for (auto& [key, tile] : tiles) {
            Hasher version;
            version.add(given.tiles()[given.find_tile(key)]->shape->hash());
            for (BaseTile::Polygon& polygon : tile.polygons)
                version.add(polygon.area = request.given.areas[polygon.area]);
            pieces.push_back({&tile, version.value()});
        }
        baked.profile.tiles = count_of(pieces);
        std::vector<Link> links = request.links;
        for (const PlacedLink& placed : given.links()) links.push_back(placed.link);
        for (std::size_t i = 0; i < request.given.link_costs.size(); ++i)
            links[request.links.size() + i].cost = request.given.link_costs[i];
        baked.mesh = std::make_shared<const NavMesh>(
            assembly_.assemble(pieces, given.layout(), request.volumes, clock).with_links(links, barriers));
        clock.charge(Stage::links);
    }

    MeshAssembly assembly_;
    SolidSource solids_;
    MeshFromFaces faces_;
    std::vector<MarkedScene> faces_of_;
    double faces_step_ = -1;
};

class FinishedMeshBackend final : public Backend {
public:
    [[nodiscard]] bool bakes_level() const override { return false; }

    [[nodiscard]] std::unique_ptr<MeshBuilder> make_builder() const override {
        return std::make_unique<FinishedMeshBuilder>();
    }
};

}  // namespace

const Backend& finished_mesh_backend() {
    static const FinishedMeshBackend backend;
    return backend;
}

}  // namespace navscope
