#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/base/result.h"
#include "core/scene/scene.h"

namespace navscope {

enum class UpAxis : std::uint8_t { y, z };
enum class Mirror : std::uint8_t { none, x, z };

/// From the names that flags and projects use: "y" or "z", and "none", "x" or "z".
[[nodiscard]] std::optional<UpAxis> up_axis_named(std::string_view name);
[[nodiscard]] std::optional<Mirror> mirror_named(std::string_view name);

/// From a file's own units and axes to metres, Y up: scale, then turn the up axis, then mirror.
struct ImportTransform {
    double scale = 1;
    UpAxis up = UpAxis::y;
    /// Keeps faces outward.
    Mirror mirror = Mirror::none;
    bool flip_faces = false;

    bool operator==(const ImportTransform&) const = default;
};

/// Refuses a scale that is not a positive number, and a result beyond `world_limit`.
[[nodiscard]] Result<Scene> transformed(Scene scene, const ImportTransform& transform);

/// A scene that was imported with `was`, as `wanted` would have given it.
[[nodiscard]] Result<Scene> retransformed(Scene scene, const ImportTransform& was, const ImportTransform& wanted);

}  // namespace navscope
