#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "core/geometry/vector.h"

namespace navscope {

/// From a recording's units and axes to the level's.
struct RecordingSpace {
    double scale = 1;
    /// For the level's X, Y and Z: the recording's column, from 1 for x. It is negative when the axis is reversed.
    std::array<int, 3> axes{1, 2, 3};

    [[nodiscard]] Vec3 to_level(const Vec3& point) const {
        const auto along = [&](int axis) { return axis > 0 ? point[axis - 1] : -point[-axis - 1]; };
        return Vec3{along(axes[0]), along(axes[1]), along(axes[2])} * scale;
    }
    [[nodiscard]] Vec3 from_level(const Vec3& point) const {
        Vec3 original{0};
        for (int axis = 0; axis < 3; ++axis)
            original[std::abs(axes[axis]) - 1] = point[axis] / (axes[axis] > 0 ? scale : -scale);
        return original;
    }

    /// Such as "x,z,-y".
    [[nodiscard]] std::string axes_in_words() const {
        std::string words;
        for (const int axis : axes) words += std::string(axis > 0 ? "," : ",-") + "xyz"[std::abs(axis) - 1];
        return words.substr(1);
    }
    /// The reverse of that. Nothing unless each axis is there once.
    [[nodiscard]] static std::optional<std::array<int, 3>> axes_named(std::string_view words) {
        RecordingSpace space;
        std::array order = space.axes;
        do {
            for (unsigned signs = 0; signs < 8; ++signs) {
                for (unsigned axis = 0; axis < 3; ++axis)
                    space.axes[axis] = (signs >> axis & 1U) != 0 ? -order[axis] : order[axis];
                if (space.axes_in_words() == words) return space.axes;
            }
        } while (std::ranges::next_permutation(order).found);
        return std::nullopt;
    }

    bool operator==(const RecordingSpace&) const = default;
};

}  // namespace navscope
