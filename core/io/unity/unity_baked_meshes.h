#pragma once

#include "core/io/unity/unity_scene.h"
#include "core/io/unity/unity_sources.h"

namespace navscope {

/// Joins the baked meshes of each agent type's surfaces, and lists those that cannot be read.
void add_baked_unity_meshes(const UnityLevel& level, UnityProject& project, const ImportTransform& transform,
                            UnityScene& read);

}  // namespace navscope
