#pragma once

#include <cstdint>

#include "core/geometry/vector.h"

namespace navscope {

/// A way between two places that is not over the ground: a ladder, a jump, a teleporter.
struct Link {
    /// An end attaches to the mesh when it snaps to it within this many metres.
    static constexpr double reach = 1;

    enum class Origin : std::uint8_t { placed, drop, jump };

    Vec3 from{0};
    Vec3 to{0};
    bool two_way = true;
    /// Lies level and across the link's direction. It can be crossed anywhere along it that has mesh at both ends.
    double width = 0;
    /// Multiplies its length. Finite and not negative.
    double cost = 1;
    Origin origin = Origin::placed;

    bool operator==(const Link&) const = default;
};

}  // namespace navscope
