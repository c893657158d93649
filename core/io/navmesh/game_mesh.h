#pragma once

#include <filesystem>

#include "core/base/result.h"
#include "core/project/finished_mesh.h"
#include "core/scene/scene.h"

namespace navscope {

/// Reads the game's mesh for a scene that was imported with `transform`. An engine's mesh is in the units of the
/// level's file, but one that we wrote is in metres. So the transform is applied only if the mesh then fits the scene
/// better. There is a warning when it is applied, and when the mesh does not fit either way. A mesh with a transform of
/// its own gets that alone.
[[nodiscard]] Result<FinishedMesh> read_game_mesh(const std::filesystem::path& file, const Scene& scene,
                                                  const ImportTransform& transform, const GameMeshImport& own);

}  // namespace navscope
