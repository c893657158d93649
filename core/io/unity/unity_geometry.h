#pragma once

#include "core/base/result.h"
#include "core/io/unity/unity_files.h"
#include "core/io/unity/unity_sources.h"
#include "core/scene/scene.h"

namespace navscope {

/// The triangles of all that the level's surfaces collect, with a part for each source. What cannot be read is listed
/// in the scene.
[[nodiscard]] Result<Scene> scene_of_unity_level(const UnityLevel& level, UnityFiles& files);

}  // namespace navscope
