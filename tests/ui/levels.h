#pragma once

#include <string>

#include <fmt/format.h>

#include "core/geometry/vector.h"

namespace navscope {

inline constexpr const char* sample_level = NAVSCOPE_SOURCE_DIR "/assets/courtyard.obj";

/// OBJ text for a closed box. With `low` and `high` swapped it faces inwards.
[[nodiscard]] inline std::string box_obj(const std::string& name, const Vec3& low, const Vec3& high) {
    std::string text = fmt::format("o {}\n", name);
    for (const double y : {low.y, high.y}) {
        text += fmt::format("v {0} {2} {3}\nv {0} {2} {4}\nv {1} {2} {4}\nv {1} {2} {3}\n", low.x, high.x, y, low.z,
                            high.z);
    }
    return text + "f -4 -3 -2 -1\nf -5 -6 -7 -8\nf -8 -7 -3 -4\nf -7 -6 -2 -3\nf -6 -5 -1 -2\nf -5 -8 -4 -1\n";
}

/// A 20 m floor around `centre`, a wall on X = 0 from Z = -10 to 4, and an island from X = 14 to 20.
[[nodiscard]] inline std::string yard_obj(const Vec3& centre = Vec3{0}) {
    return box_obj("Floor", centre + Vec3{-10, -1, -10}, centre + Vec3{10, 0, 10}) +
           box_obj("Wall", centre + Vec3{-0.25, 0, -10}, centre + Vec3{0.25, 1.5, 4}) +
           box_obj("Island", centre + Vec3{14, -1, -3}, centre + Vec3{20, 0, 3});
}

}  // namespace navscope
