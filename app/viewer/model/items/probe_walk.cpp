#include "app/viewer/model/items/probe_walk.h"

#include <algorithm>

#include "core/crowd/motion/surface_mover.h"
#include "core/diagnose/blockages/jumps.h"
#include "core/mesh/snap.h"

namespace navscope::viewer {
namespace {

constexpr int most_strides = 4000;

/// A quarter of a stair's tread for a human.
double stride_of(const AgentType& agent) {
    return agent.height / 25;
}

Vec2 towards(Vec2 from, Vec2 to, double stride) {
    const double distance = glm::distance(from, to);
    return distance <= stride ? to : from + (to - from) * (stride / distance);
}

}  // namespace

std::optional<Vec3> ground_under(std::span<const Level* const> solids, const Vec3& point, double reach) {
    std::optional<Vec3> ground;
    for (const Level* level : solids) {
        const std::optional<SceneHit> hit =
            level != nullptr ? level->picker.pick({point}, {.to = reach, .sides = PickFilter::Sides::front})
                             : std::nullopt;
        if (!hit) continue;
        reach = hit->distance;
        ground = hit->point;
    }
    return ground;
}

std::optional<Vec3> walk_on_floor(std::span<const Level* const> solids, const AgentType& agent, Vec3 feet,
                                  const ProbeTarget& target) {
    const double step = std::max(agent.step_height, 0.05);
    const double foot = std::max(agent.radius / 2, 2 * stride_of(agent));
    for (int stride = 0; stride < most_strides; ++stride) {
        const std::optional<Vec2> wanted = target(feet.y);
        if (!wanted) return std::nullopt;
        const Vec2 next = towards(plan(feet), *wanted, stride_of(agent));
        const Vec2 behind = next == plan(feet) ? Vec2{0} : glm::normalize(plan(feet) - next);
        const auto ground_at = [&](double back) {
            const Vec2 place = next + behind * back;
            return ground_under(solids, {place.x, feet.y + step, place.y}, 2 * step).value_or(Vec3{-infinity}).y;
        };
        // Its heel stays on the last tread while its middle is over a gap.
        const double under = ground_at(0);
        const double support = std::max({under, ground_at(foot / 2), ground_at(foot)});
        if (support == -infinity) return std::nullopt;
        if (next == *wanted) return Vec3{next.x, under > -infinity ? under : support, next.y};
        feet = {next.x, support, next.y};
    }
    return feet;
}

std::optional<Vec3> slide_on_mesh(const NavMesh& mesh, const AgentType& agent, const Vec3& feet,
                                  const ProbeTarget& target) {
    std::optional<MeshPoint> place = snap_point(mesh, feet, agent.radius + agent.height / 2);
    if (!place) return std::nullopt;
    SurfaceMover mover;
    for (int stride = 0; stride < most_strides; ++stride) {
        const Vec2 from = plan(place->point);
        const Vec2 wanted = target(place->point.y).value_or(from);
        place = mover.slide({&mesh}, *place, towards(from, wanted, stride_of(agent)));
        if (plan(place->point) == wanted || glm::distance(plan(place->point), from) < 0.001) break;
    }
    // Rounding must not put it outside the border.
    return moved_inward(mesh, *place, 0.005);
}

}  // namespace navscope::viewer
