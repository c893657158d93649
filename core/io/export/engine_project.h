#pragma once

#include <cstddef>
#include <optional>

#include "core/base/result.h"
#include "core/io/export/unity_prefab_write.h"
#include "core/io/navmesh/file_space.h"
#include "core/project/project.h"

namespace navscope {

/// The project as the Unity scene that is its level has it now, with the same import. Nothing for any other level.
[[nodiscard]] Result<std::optional<Project>> project_in_unity(const Project& project);

/// The project without the links, volumes and blocks that its Unity scene has already.
[[nodiscard]] Result<Project> own_markup(const Project& project);

/// From the settings of the Unity project that the level is in. Unity's defaults when there is none.
[[nodiscard]] UnityNumbers unity_numbers_of(const Project& project, std::size_t agent_type);

/// What the level's file went through to become metres with Y up.
[[nodiscard]] ImportTransform source_transform(const Project& project);

/// The axis to negate for an engine of the other handedness: the one that the import mirrored, or else X, which Unity
/// negates when it imports a model.
[[nodiscard]] Mirror handedness_mirror(const Project& project);

/// The project with its markup in that space, which has Y up.
[[nodiscard]] Project in_file_space(Project project, const FileSpace& space);

}  // namespace navscope
