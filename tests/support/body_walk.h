// The body oracle's rules: what is ground, and where one straight walk over it ends.
#pragma once

#include <algorithm>
#include <numbers>

#include "tests/support/body_oracle.h"

namespace navscope::body_oracle {

using Face = BodyOracle::Face;
using Facing = BodyOracle::Facing;

inline constexpr double height_allowance = 0.002;
inline constexpr double full_turn = 2 * std::numbers::pi;

[[nodiscard]] inline double highest_step(const BodyOracle& level) {
    return std::min(level.agent().step_height, 0.9 * level.agent().height) + height_allowance;
}

[[nodiscard]] inline double headroom(const BodyOracle& level) {
    return level.agent().height - height_allowance;
}

struct Obstruction {
    WalkStop stop = WalkStop::none;
    const Face* face = nullptr;
};

struct WalkedRay {
    double angle = 0;
    double distance = 0;
    Vec3 end{0};
    Obstruction stopped_by;
};

[[nodiscard]] WalkedRay walk_ray(const BodyOracle& level, const Vec3& start, double angle, double length);

}  // namespace navscope::body_oracle
