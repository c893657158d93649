#pragma once

#include <cstdint>

#include "core/diagnose/measure/level_faces.h"

namespace navscope {

/// Something that an agent meets as it walks over the level's own triangles.
struct Feature {
    enum class Kind : std::uint8_t { wall, drop, step, slope, ceiling, mark };

    Kind kind = Kind::wall;
    /// On the ground, where the agent meets it.
    Vec3 at{0};
    /// The height of a wall, a step, a drop or a ceiling in metres, or a slope in degrees. A drop onto nothing has 0.
    double value = 0;
    /// For a drop, the last ground.
    LevelFace face;
};

/// The two sides of the narrowest way through some place.
struct Opening {
    Feature left;
    Feature right;

    [[nodiscard]] double width() const { return glm::distance(plan(left.at), plan(right.at)); }
};

}  // namespace navscope
