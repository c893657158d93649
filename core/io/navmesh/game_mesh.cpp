#include "core/io/navmesh/game_mesh.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/io/navmesh/mesh_file.h"
#include "core/scene/picking.h"

namespace navscope {
namespace {

/// The share of some evenly chosen polygons that have a face of the scene within a metre above or below them.
double share_on_scene(const Result<FinishedMesh>& finished, const ScenePicker& picker) {
    if (!finished) return -1;
    const NavMesh& mesh = *finished->mesh;
    const std::uint32_t samples = std::min(mesh.polygon_count(), 500U);
    double share = 0;
    for (std::uint64_t i = 0; i < samples; ++i) {
        const Vec3 centre = mesh.centre(mesh.polygon(static_cast<std::uint32_t>(i * mesh.polygon_count() / samples)));
        if (picker.pick({centre + Vec3{0, 1, 0}}, {.to = 2})) share += 1.0 / samples;
    }
    return share;
}

}  // namespace

Result<FinishedMesh> read_game_mesh(const std::filesystem::path& file, const Scene& scene,
                                    const ImportTransform& transform, const GameMeshImport& own) {
    const ScenePicker picker(scene);
    const std::string name = file.filename().string();
    Result<FinishedMesh> mesh = read_finished_mesh(file, own.own_transform().value_or(ImportTransform{}), own.filter);
    double share = share_on_scene(mesh, picker);
    if (!own.own_transform() && transform != ImportTransform{.flip_faces = transform.flip_faces}) {
        Result<FinishedMesh> moved = read_finished_mesh(file, transform, own.filter);
        if (const double moved_share = share_on_scene(moved, picker); moved && moved_share > share) {
            share = moved_share;
            mesh = std::move(moved);
            mesh->warnings.push_back(
                name + " is scaled and turned in the same way as the level, because it then fits the level better.");
        }
    }
    if (mesh && share < 0.5) {
        mesh->warnings.push_back(
            fmt::format("Only {:.0f}% of {} lies on the level. Check that the two belong together. "
                        "If their units or axes differ, give the mesh its own scale, up axis or mirror.",
                        100 * share, name));
    }
    return mesh;
}

}  // namespace navscope
