#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/base/result.h"
#include "core/io/unity/unity_yaml.h"
#include "core/scene/scene.h"

// Each of these gives a mesh in its own space, with no parts. Unity's clockwise faces in its left-handed world have
// the same numbers as our counter-clockwise ones.

namespace navscope {

inline constexpr std::string_view unity_built_in_guid = "0000000000000000e000000000000000";
inline constexpr std::int64_t unity_cube_id = 10202;

/// The cube, cylinder, sphere, capsule, plane or quad.
[[nodiscard]] std::optional<Scene> unity_built_in_mesh(std::int64_t file_id);

/// Along Y. The height includes the ends, so twice the radius gives a sphere.
[[nodiscard]] Scene unity_capsule_mesh(double radius, double height);

/// A Mesh object of a scene or an asset.
[[nodiscard]] Result<Scene> decode_unity_mesh(const UnityDocument& document);

/// From a ProBuilderMesh component. A prefab has only that, and ProBuilder makes the Mesh when it is loaded.
[[nodiscard]] Result<Scene> decode_probuilder_mesh(const UnityDocument& document);

}  // namespace navscope
