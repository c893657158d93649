#include "core/diagnose/measure/body_sweep.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include <glm/trigonometric.hpp>

#include "core/geometry/indexes.h"

namespace navscope {
namespace {

// In heights of the agent.
constexpr double longest_link = 3;
constexpr double highest_link = 1.25;
constexpr double highest_vault = 0.5;
/// Of the radius and the height. A body that brushes a wall still passes.
constexpr double swept_share = 0.95;

/// Keeps the part of a convex ring where `depth`, which is linear, is not negative.
template <class Depth>
void keep_where(std::vector<Vec3>& ring, Depth depth) {
    std::vector<Vec3> part;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec3& next = ring[next_in_ring(i, ring.size())];
        const double here = depth(ring[i]);
        const double there = depth(next);
        if (here >= 0) part.push_back(ring[i]);
        if (here * there < 0) part.push_back(glm::mix(ring[i], next, here / (here - there)));
    }
    ring = std::move(part);
}

/// The outline of a circle that moves from one point to another. Its corners lie on the circles.
std::vector<Vec2> swept_outline(Vec2 from, Vec2 to, double radius) {
    constexpr int per_half = 6;
    const Vec2 ahead = from == to ? Vec2{1, 0} : glm::normalize(to - from);
    const Vec2 left{ahead.y, -ahead.x};
    std::vector<Vec2> ring;
    for (const double end : {1.0, -1.0}) {
        for (int i = 0; i <= per_half; ++i) {
            const double angle = glm::radians(180.0 * i / per_half);
            ring.push_back((end > 0 ? to : from) + (ahead * std::sin(angle) - left * std::cos(angle)) * (end * radius));
        }
    }
    return ring;
}

}  // namespace

std::optional<FaceHit> face_in_prism(const LevelFaces& level, std::span<const Vec2> ring, double bottom, double top) {
    Box box;
    for (const Vec2 corner : ring) box.include(Box{{corner.x, bottom, corner.y}, {corner.x, top, corner.y}});
    for (const LevelFace& face : level.within(box)) {
        std::vector<Vec3> part(face.corners.begin(), face.corners.end());
        keep_where(part, [&](const Vec3& point) { return point.y - bottom; });
        keep_where(part, [&](const Vec3& point) { return top - point.y; });
        for (std::size_t i = 0; i < ring.size() && !part.empty(); ++i) {
            const Vec2 next = ring[next_in_ring(i, ring.size())];
            if (distance_squared(ring[i], next) < 1e-12) continue;
            keep_where(part, [&](const Vec3& point) { return side(ring[i], next, plan(point)); });
        }
        if (!part.empty())
            return FaceHit{face, 0, std::ranges::min(part, {}, [](const Vec3& point) { return point.y; })};
    }
    return std::nullopt;
}

bool can_travel(const LevelFaces& level, const AgentType& agent, const Vec3& from, const Vec3& to) {
    const double lower = std::min(from.y, to.y);
    const double higher = std::max(from.y, to.y);
    const double most_rise = std::max(highest_link * agent.height, agent.drop_height);
    const double most_length =
        std::max(longest_link * agent.height, std::hypot(agent.jump_distance + 3 * agent.radius, agent.drop_height));
    if (higher - lower > most_rise || glm::distance(from, to) > most_length) return false;

    const double radius = std::max(swept_share * agent.radius, 0.005);
    // Ground that is walkable may rise this far under the body.
    const double knee = std::min(std::max(agent.step_height, radius * std::tan(glm::radians(agent.max_slope_degrees))),
                                 agent.height / 4) +
                        0.01;
    const auto is_clear = [&](const Vec3& first, const Vec3& second, double lowest_feet, double highest_feet) {
        return !face_in_prism(level, swept_outline(plan(first), plan(second), radius), lowest_feet + knee,
                              highest_feet + swept_share * agent.height);
    };
    return std::ranges::any_of(std::array{0.0, 0.5, 1.0}, [&](double share) {
        const double apex = higher + share * (highest_vault * agent.height + 0.02 - knee);
        return apex - lower <= most_rise && is_clear(from, to, apex, apex) && is_clear(from, from, from.y, apex) &&
               is_clear(to, to, to.y, apex);
    });
}

}  // namespace navscope
