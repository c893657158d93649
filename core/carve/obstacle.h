#pragma once

#include <cstdint>
#include <vector>

#include "core/geometry/vector.h"

namespace navscope {

/// An upright thing that stands in the level without being baked. Lengths are in metres and times in seconds.
struct Obstacle {
    enum class Shape : std::uint8_t { box, cylinder, capsule };

    Shape shape = Shape::box;
    Vec3 centre{0};
    /// Of a box.
    Vec3 size{1};
    /// Of a box, right-handed about +Y.
    double yaw_degrees = 0;
    /// Of a cylinder or a capsule. A capsule's height includes its ends.
    double radius = 0.5;
    double height = 2;

    /// When off, the mesh stays whole and agents only steer around it.
    bool carve = true;
    /// While it moves it has no hole, and agents steer around it.
    bool only_when_stationary = false;
    /// A move of less than this leaves the hole where it is, and counts as standing still.
    double move_threshold = 0.1;
    double settling_time = 0.5;

    /// Places for its centre, which it visits in turn, returning to `centre` after the last.
    std::vector<Vec3> patrol;
    double patrol_speed = 1;

    bool operator==(const Obstacle&) const = default;
};

}  // namespace navscope
