#pragma once

#include <cstdint>

#include "core/geometry/vector.h"

namespace navscope {

/// Why the game's engine does not use a link of its mesh.
struct LinkRejection {
    enum class Cause : std::uint8_t {
        none,
        /// The query's flags or layers exclude it, which is no fault of the link.
        filtered_out,
        no_flags,
        /// Detour finds no mesh near enough to the end: seen from above, or in height.
        beyond_radius,
        beyond_climb,
        /// Detour looks for the end only in the start's tile or one next to it. `measured` counts tiles.
        beyond_next_tile,
        empty_tile,
        /// Godot's link connection radius.
        beyond_connection_radius,
        /// It starts on an island that no spawn leads to, and that the bake has left out.
        pruned,
    };

    Cause cause = Cause::none;
    bool at_start = false;
    /// In metres. Both are 0 for a cause that has no measure.
    double measured = 0;
    double limit = 0;

    [[nodiscard]] explicit operator bool() const { return cause != Cause::none; }
    /// The link is not used because the user wants it so.
    [[nodiscard]] bool is_intended() const { return cause == Cause::filtered_out || cause == Cause::pruned; }
    bool operator==(const LinkRejection&) const = default;
};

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
    /// Is added to the cost of each crossing, whatever the length. Finite and not negative.
    double enter_cost = 0;
    /// A rejected link never attaches. It is kept so that it can be shown and explained.
    LinkRejection rejection;

    bool operator==(const Link&) const = default;
};

}  // namespace navscope
