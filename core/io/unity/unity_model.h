#pragma once

#include <filesystem>

#include "core/base/result.h"
#include "core/io/unity/unity_objects.h"
#include "core/io/unity/unity_project.h"

namespace navscope {

/// The prefab and the meshes that Unity makes of an FBX or OBJ file under the settings in its `.meta`, with the ids
/// that Unity gives them. Errors do not name the file.
[[nodiscard]] Result<UnityObjects> import_unity_model(const std::filesystem::path& file, UnityProject& project);

}  // namespace navscope
