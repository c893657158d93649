#include "core/crowd/motion/orca.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>

#include "core/base/flatten.h"
#include "core/crowd/headings.h"
#include "core/geometry/clip.h"

namespace navscope {
namespace {

/// Seconds that discs which overlap take to part. One tick, as in the paper, throws them apart.
constexpr double parting_time = 0.4;

/// The best velocity on the edge of `plane` that keeps the others.
std::optional<Vec2> best_on_edge(const HalfPlane& plane, std::span<const HalfPlane> others, Vec2 desired,
                                 double limit) {
    const double distance = glm::dot(plane.point, plane.normal);
    if (distance * distance > limit * limit) return std::nullopt;
    const Vec2 foot = plane.normal * distance;
    const Vec2 along = left_of(plane.normal);
    double high = std::sqrt(limit * limit - distance * distance);
    double low = -high;
    for (const HalfPlane& other : others) {
        const double gain = glm::dot(along, other.normal);
        const double lack = glm::dot(other.point - foot, other.normal);
        if (std::abs(gain) < 1e-9) {
            if (lack > 1e-9) return std::nullopt;
            continue;
        }
        // The sign of the gain cannot be predicted, so both ends are limited, and one of them by an infinity.
        const double unlimited = std::copysign(infinity, gain);
        low = std::max(low, std::min(lack / gain, unlimited));
        high = std::min(high, std::max(lack / gain, unlimited));
    }
    if (low > high) return std::nullopt;
    return foot + along * std::clamp(glm::dot(desired, along), low, high);
}

}  // namespace

HalfPlane half_plane_for(const Encounter& encounter) {
    const Vec2 offset = encounter.offset;
    const Vec2 closing = encounter.own_velocity - encounter.other_velocity;
    const double room = encounter.room;
    const double apart_squared = glm::dot(offset, offset);
    Vec2 normal{0};
    // How far the closing velocity is within the velocities that collide; negative outside.
    double depth = 0;
    if (apart_squared <= room * room) {
        const double apart = std::sqrt(apart_squared);
        normal = -offset / apart;
        depth = (room - apart) / parting_time - glm::dot(closing, normal);
    } else {
        const Vec2 from_tip = closing - offset / encounter.horizon;
        const double towards = glm::dot(from_tip, offset);
        if (towards < 0 && towards * towards > room * room * glm::dot(from_tip, from_tip)) {
            const double length = glm::length(from_tip);
            normal = from_tip / length;
            depth = room / encounter.horizon - length;
        } else {
            // What is nearly a dead heat goes to the right, for both.
            const double hand = turn(offset, closing) > 0.05 * std::abs(glm::dot(offset, closing)) ? 1 : -1;
            normal =
                (left_of(offset) * (hand * std::sqrt(apart_squared - room * room)) - offset * room) / apart_squared;
            depth = -glm::dot(closing, normal);
        }
    }
    return {encounter.own_velocity + normal * (depth * encounter.share), normal, HalfPlane::Source::agent};
}

NAVSCOPE_OUT_OF_LINE Vec2 nearest_allowed(std::span<const HalfPlane> planes, Vec2 desired, double limit,
                                          std::vector<HalfPlane>& kept) {
    kept.clear();
    Vec2 best = limited(desired, limit);
    for (const HalfPlane& given : planes) {
        if (glm::dot(best - given.point, given.normal) >= 0) {
            kept.push_back(given);
            continue;
        }
        HalfPlane plane = given;
        for (const double easing : {0.25, 0.0, 0.0}) {
            const std::optional<Vec2> found =
                glm::dot(best - plane.point, plane.normal) >= 0 ? best : best_on_edge(plane, kept, desired, limit);
            if (found) {
                best = *found;
                kept.push_back(plane);
            }
            if (found || glm::dot(plane.point, plane.normal) <= 0) break;
            plane.point *= easing;
        }
    }
    return best;
}

std::vector<Vec2> allowed_region(std::span<const HalfPlane> planes, double limit) {
    constexpr int sides = 64;
    std::vector<Vec2> ring;
    for (int i = 0; i < sides; ++i) {
        const double angle = 2 * std::numbers::pi * i / sides;
        ring.emplace_back(limit * std::cos(angle), -limit * std::sin(angle));
    }
    std::vector<Vec2> clipped;
    for (const HalfPlane& plane : planes) {
        clip_to_left(ring, plane.point, plane.point - left_of(plane.normal), clipped);
        ring.swap(clipped);
    }
    return ring;
}

}  // namespace navscope
