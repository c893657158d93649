#pragma once

#include <filesystem>

#include "core/base/result.h"
#include "core/project/finished_mesh.h"
#include "core/scene/scene.h"

namespace navscope {

/// Reads a mesh to lay over a scene that was imported with `transform`. A game's mesh is in the units of the level's
/// file and one that we wrote is in metres, so it is taken whichever way it lies on the scene better. Its warnings
/// tell when it was transformed, and when it fits neither way.
[[nodiscard]] Result<FinishedMesh> read_game_mesh(const std::filesystem::path& file, const Scene& scene,
                                                  const ImportTransform& transform);

}  // namespace navscope
