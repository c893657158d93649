#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/io/navmesh/mesh_file.h"
#include "core/project/project.h"

namespace navscope {

/// What a Unity project calls by number.
struct UnityNumbers {
    /// Nothing when the Unity project does not have the agent type, or is not known.
    std::optional<std::int64_t> agent_type_id;
    /// All 32, by Unity's index. One that is free has no name.
    std::vector<std::string> areas;
};

/// The project's links, volumes and blocks, which are in Unity's numbers already, under one object at the origin.
[[nodiscard]] EncodedMesh encode_unity_prefab(const Project& project, std::string_view name, UnityNumbers numbers);

}  // namespace navscope
