#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/crowd/motion/flight.h"
#include "core/crowd/traffic/cross_section.h"
#include "core/geometry/indexes.h"

namespace navscope {

/// Where an agent's path goes through a cross-section.
struct Traversal {
    CrossSection section;
    bool is_forwards = true;
    /// Along the path.
    double distance = 0;
    /// How far beyond the line its path ends. Infinity when that is further than a body.
    double overrun = infinity;

    /// Whether it has to get past an agent of this radius that stands in the cross-section at this point.
    [[nodiscard]] bool passes(Vec2 point, double radius) const {
        return overrun - (is_forwards ? 1 : -1) * section.ahead(point) > radius / 2;
    }

    /// Its two ends, as the agent sees them.
    [[nodiscard]] std::array<Vec3, 2> from_right_to_left() const {
        const Vec2 left = left_of(section.forwards) * (is_forwards ? section.half_length : -section.half_length);
        const Vec3 middle{section.middle.x, section.height, section.middle.y};
        return {middle - Vec3{left.x, 0, left.y}, middle + Vec3{left.x, 0, left.y}};
    }
};

/// The next narrow places and links of an agent's path, up to where there is room to wait again. It gets the turn for
/// all of them at once or for none, so it never waits while it holds a part.
struct Transit {
    /// Both are in the order of the path.
    std::vector<Traversal> crossings;
    std::vector<Flight> flights;
    /// When its path ends in a passage: the cross-sections in which it will stand, in the direction that it goes.
    std::vector<Traversal> at_end;
    /// Where the first passage or link begins.
    Vec2 entrance{0};
    /// Along the path, to the first link.
    double link_distance = infinity;

    /// Where and when all that was found. The distances are from there.
    Vec2 found_at{0};
    std::uint32_t found_on = 0;
    bool is_stale = true;

    bool has_turn = false;
    /// It is in the passage, or at the link.
    bool is_inside = false;
    /// It has been refused, and has found no place to wait.
    bool has_no_room = false;
    /// For which others have held what it asks for.
    std::uint32_t refused_ticks = 0;
    /// The tick until which it has the right of way of an agent that is passing through.
    std::uint32_t exits_until = 0;

    [[nodiscard]] bool is_empty() const { return crossings.empty() && flights.empty(); }
    [[nodiscard]] std::size_t bytes() const { return bytes_of(crossings) + bytes_of(flights) + bytes_of(at_end); }

    void end_turn() {
        has_turn = is_inside = false;
        exits_until = 0;
    }
};

}  // namespace navscope
