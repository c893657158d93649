#include "core/crowd/motion/passing.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/crowd/headings.h"
#include "core/crowd/motion/conditions.h"

namespace navscope {
namespace {

/// Veers from the first agent that it would walk into, to the right unless the left is plainly shorter.
Vec2 keep_right(const Course& course, const Neighbourhood& around) {
    const Body& self = around.self();
    std::uint32_t oncoming = 0;
    std::uint32_t ahead_of_it = around.those_that([&](const Neighbour& /*neighbour*/, const Body& other) {
        const Vec2 offset = other.position() - self.position();
        const double ahead = glm::dot(offset, course.heading);
        const double alike = glm::dot(other.heading, course.heading);
        oncoming += one_if_all(alike < -crowd_parameters.same_direction, ahead > 0);
        return one_if_all(ahead > 0, ahead <= course.distance, alike <= 0.1,
                          std::abs(turn(course.heading, offset)) < self.avoidance_radius + other.avoidance_radius);
    });
    // A stream is always passed on the right.
    if (course.distance > 2 * self.radius() && oncoming > 1)
        return glm::normalize(course.heading - left_of(course.heading));
    for (; ahead_of_it != 0; ahead_of_it &= ahead_of_it - 1) {
        const Body& other = around.body_of(around.neighbours()[std::countr_zero(ahead_of_it)]);
        if (other.is_fixed || (self.priority < other.priority && !other.is_still())) continue;
        const Vec2 offset = other.position() - self.position();
        const double room = self.avoidance_radius + other.avoidance_radius;
        const double leftward = turn(course.heading, offset);
        const double shift = leftward > -0.4 * room ? leftward - room : leftward + room;
        return glm::normalize(course.heading * std::max(glm::dot(offset, course.heading), 1.5 * room) +
                              left_of(course.heading) * shift);
    }
    return course.heading;
}

}  // namespace

void Passing::cast_shadows(const Course& course, const Neighbourhood& around) {
    shadows_.clear();
    for (const Neighbour& neighbour : around.neighbours()) {
        const Body& other = around.body_of(neighbour);
        if (!other.is_fixed) continue;
        const Vec2 offset = other.position() - around.self().position();
        const double apart = neighbour.distance;
        if (apart > course.distance || apart == 0) continue;
        const double sine = std::min(0.999, (apart - neighbour.gap + crowd_parameters.skirting_margin) / apart);
        const Vec2 middle = offset * (std::sqrt(1 - sine * sine) / apart);
        const Vec2 aside = left_of(offset) * (sine / apart);
        shadows_.push_back({middle + aside, middle - aside});
    }
    for (const Mover* obstacle : around.obstacles()) {
        const Rim rim = nearest_rim(obstacle->room(), around.self().position());
        if (rim.distance > course.distance) continue;
        const Vec2 eye = rim.point + rim.outward * std::max(rim.distance, crowd_parameters.skirting_margin);
        Shadow shadow{-rim.outward, -rim.outward};
        for (const Vec2 corner : obstacle->room().outline) {
            const Vec2 sight = unit_or_zero(corner - eye);
            if (turn(shadow.left, sight) > 0) shadow.left = sight;
            if (turn(shadow.right, sight) < 0) shadow.right = sight;
        }
        shadows_.push_back(shadow);
    }
}

/// The nearest heading that is in no shadow. It keeps to the hand that it began on until that gets it nowhere.
Vec2 Passing::skirt(Agent& agent, Vec2 heading, double speed) const {
    const auto sweep = [&](Vec2 Shadow::* edge) {
        Vec2 swept = heading;
        for (std::size_t round = 0; round < shadows_.size(); ++round) {
            const auto found = std::ranges::find_if(shadows_, [&](const Shadow& shadow) {
                return turn(shadow.right, swept) > 0 && turn(swept, shadow.left) > 0;
            });
            if (found == shadows_.end()) break;
            swept = (*found).*edge;
        }
        return swept;
    };
    Traffic& traffic = agent.traffic;
    const Vec2 left = sweep(&Shadow::left);
    if (left == heading) {
        traffic.skirting = 0;
        traffic.skirting_ticks = 0;
        return heading;
    }
    const Vec2 right = sweep(&Shadow::right);
    if (traffic.skirting == 0) traffic.skirting = glm::dot(left, heading) > glm::dot(right, heading) + 0.01 ? 1 : -1;
    const bool is_stuck = glm::dot(agent.velocity, traffic.skirting > 0 ? left : right) < 0.2 * speed;
    traffic.skirting_ticks = is_stuck ? traffic.skirting_ticks + 1 : 0;
    if (traffic.skirting_ticks > ticks_per_second) {
        traffic.skirting = static_cast<std::int8_t>(-traffic.skirting);
        traffic.skirting_ticks = 0;
    }
    return traffic.skirting > 0 ? left : right;
}

Vec2 Passing::heading_past(Agent& agent, const Course& course, const Neighbourhood& around) {
    cast_shadows(course, around);
    return skirt(agent, keep_right(course, around), course.speed);
}

}  // namespace navscope
