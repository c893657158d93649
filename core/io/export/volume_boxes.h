#pragma once

#include <vector>

#include "core/project/items/volume.h"

namespace navscope {

struct TurnedBox {
    Vec3 centre{0};
    Vec3 size{0};
    double yaw_degrees = 0;
};

struct VolumeBoxes {
    std::vector<TurnedBox> boxes;
    /// The farthest that their outline is from the volume's.
    double error = 0;
};

/// For engines whose volumes are boxes. A rectangle is one box, and any other outline is cut into strips across its
/// longest edge.
[[nodiscard]] VolumeBoxes boxes_of(const Volume& volume);

}  // namespace navscope
