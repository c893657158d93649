#pragma once

#include <array>

#include "core/geometry/vector.h"

namespace navscope::viewer {

/// Bits 0, 1 and 2 of a corner's index choose the greater X, Y and Z.
[[nodiscard]] inline std::array<Vec3, 8> corners_of(const Box& box) {
    std::array<Vec3, 8> corners{};
    for (int index = 0; index < 8; ++index) {
        for (int axis = 0; axis < 3; ++axis) {
            corners[index][axis] = ((index >> axis) & 1) != 0 ? box.max[axis] : box.min[axis];
        }
    }
    return corners;
}

}  // namespace navscope::viewer
