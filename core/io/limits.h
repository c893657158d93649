#pragma once

#include <cstddef>
#include <cstdint>

#include <fmt/format.h>

#include "core/base/result.h"

namespace navscope {

/// Of a file, and of what its compressed parts unpack to.
inline constexpr std::uintmax_t file_size_limit = std::uintmax_t{2} << 30U;

/// Of a level, with every instance placed and every scene joined.
inline constexpr std::size_t triangle_limit = 50'000'000;

/// Of a glTF file. Each takes memory, even one of a mesh with no faces, and many nodes may share one list of them.
inline constexpr std::size_t instance_limit = 5'000'000;

/// Of a Godot scene, with every instanced scene expanded.
inline constexpr std::size_t godot_node_limit = 1'000'000;
inline constexpr std::size_t godot_corner_limit = 20'000'000;
inline constexpr std::size_t godot_nesting_limit = 64;
/// The objects and components of a Unity scene that navigation depends on, with every prefab instance expanded.
inline constexpr std::size_t unity_object_limit = 4'000'000;
/// Of prefabs within prefabs.
inline constexpr std::size_t unity_nesting_limit = 64;
/// Samples along a side of a Unity terrain.
inline constexpr std::size_t terrain_side_limit = 2049;
/// Of the objects of a Unity scene or an FBX file.
inline constexpr std::size_t hierarchy_depth_limit = 256;

/// Cutting a concave face takes time that grows faster than its corners.
inline constexpr std::size_t face_corner_limit = 10'000;

[[nodiscard]] inline tl::unexpected<Error> too_many_triangles() {
    return fail(
        fmt::format("the level is over the limit of {} triangles; export only the collision geometry", triangle_limit));
}

}  // namespace navscope
