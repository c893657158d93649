#pragma once

#include <cstddef>
#include <cstdint>

#include <fmt/core.h>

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
/// Cutting a concave face takes time that grows faster than its corners.
inline constexpr std::size_t face_corner_limit = 10'000;

[[nodiscard]] inline tl::unexpected<Error> too_many_triangles() {
    return fail(
        fmt::format("the level is over the limit of {} triangles; export only the collision geometry", triangle_limit));
}

}  // namespace navscope
