#include "app/viewer/model/items/actors.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "app/viewer/model/items/item_shapes.h"
#include "app/viewer/theme.h"
#include "core/crowd/first_goal.h"
#include "core/project/blocks.h"

namespace navscope::viewer {
namespace {

/// The stretch of a ray that is within every one of some slabs and upright cylinders about the origin.
class RayStretch {
public:
    RayStretch(const Vec3& origin, const Vec3& direction) : origin_(origin), direction_(direction) {}

    void within_slab(int axis, double half) {
        if (direction_[axis] == 0) {
            if (std::abs(origin_[axis]) > half) to_ = -infinity;
            return;
        }
        const double middle = -origin_[axis] / direction_[axis];
        narrow(middle, half / std::abs(direction_[axis]));
    }

    void within_cylinder(double radius) {
        const double speed_squared = glm::dot(plan(direction_), plan(direction_));
        const double nearest = speed_squared > 0 ? -glm::dot(plan(origin_), plan(direction_)) / speed_squared : 0;
        const double spare = radius * radius - distance_squared(plan(origin_ + direction_ * nearest), Vec2{0});
        if (spare < 0) {
            to_ = -infinity;
        } else if (speed_squared > 0) {
            narrow(nearest, std::sqrt(spare / speed_squared));
        }
    }

    /// Infinity when there is no such stretch.
    [[nodiscard]] double entry() const { return from_ <= to_ ? from_ : infinity; }

private:
    void narrow(double middle, double half) {
        from_ = std::max(from_, middle - half);
        to_ = std::min(to_, middle + half);
    }

    Vec3 origin_;
    Vec3 direction_;
    double from_ = 0;
    double to_ = infinity;
};

double distance_into(const Obstacle& obstacle, const Ray& ray) {
    RayStretch stretch(yawed(ray.origin - obstacle.centre, -obstacle.yaw_degrees),
                       yawed(ray.direction, -obstacle.yaw_degrees));
    stretch.within_slab(1, half_height(obstacle));
    if (obstacle.shape == Obstacle::Shape::box) {
        for (const int axis : {0, 2}) stretch.within_slab(axis, obstacle.size[axis] / 2);
    } else {
        stretch.within_cylinder(obstacle.radius);
    }
    return stretch.entry();
}

}  // namespace

std::vector<AgentPose> agents_on_show(const LiveProject& live) {
    std::vector<AgentPose> poses;
    if (const Crowd* crowd = live.crowd().crowd()) {
        poses.reserve(crowd->agent_count());
        for (std::size_t index = 0; index < crowd->agent_count(); ++index) poses.push_back(crowd->pose(index));
        return poses;
    }
    poses.reserve(live.project().agents.size());
    for (const NamedAgent& agent : live.project().agents) {
        const std::optional<Vec3> goal = first_goal(agent.task, live.project().crowd);
        const Vec2 ahead = goal ? plan(*goal - agent.position) : Vec2{0};
        poses.push_back({.id = agent.id,
                         .position = agent.position,
                         .facing = ahead == Vec2{0} ? Vec2{1, 0} : glm::normalize(ahead),
                         .avoidance_radius = agent.movement.avoidance_radius.value_or(live.agent().radius),
                         .collider_radius = agent.movement.collider_radius.value_or(live.agent().radius),
                         .state = goal ? AgentState::waiting_for_path : AgentState::standing});
    }
    return poses;
}

std::vector<ObstaclePose> obstacles_on_show(const LiveProject& live) {
    if (const Crowd* crowd = live.crowd().crowd()) return crowd->obstacles();
    std::vector<ObstaclePose> poses;
    for (const NamedObstacle& named : live.project().obstacles) {
        poses.push_back({.id = named.id, .obstacle = named.obstacle, .has_hole = named.obstacle.carve});
    }
    return poses;
}

bool is_shown(ActorId id, double feet, const Visibility& visibility) {
    return feet <= visibility.cut_height && !visibility.hides(Thing::item(id));
}

std::optional<ActorHit> actor_along(const LiveProject& live, const Visibility& visibility, const Ray& ray, double reach,
                                    double least_radius) {
    std::optional<ActorHit> hit;
    const auto consider = [&](ItemId id, double feet, double distance, bool is_agent) {
        if (distance >= reach || !is_shown(id, feet, visibility)) return;
        reach = distance;
        hit = {id, ray.at(distance), is_agent};
    };
    for (const NamedObstacle& named : live.staged().obstacles) {
        const Obstacle& obstacle = named.obstacle;
        consider(named.id, obstacle.centre.y - half_height(obstacle), distance_into(obstacle, ray), false);
    }
    const AgentType& type = live.agent();
    for (const NamedAgent& agent : live.staged().agents) {
        const Vec3 offset = ray.origin - agent.position - Vec3{0, type.height / 2, 0};
        RayStretch stretch(offset, ray.direction);
        stretch.within_slab(1, type.height / 2);
        stretch.within_cylinder(
            std::max(agent.movement.collider_radius.value_or(type.radius), least_radius * glm::length(offset)));
        consider(agent.id, agent.position.y, stretch.entry(), true);
    }
    return hit;
}

const StateLook& look_of(AgentState state) {
    static constexpr std::array<StateLook, agent_state_count> looks{{
        {"Standing", theme::standing, "It has nowhere to go."},
        {"Waiting for a path", theme::waiting, "Its request is in the queue."},
        {"Walking", theme::walking, "It is on its way."},
        {"Crossing a link", theme::crossing, "It is off the ground, between a link's ends."},
        {"Giving way", theme::giving_way, "It has stepped back for an agent that goes first."},
        {"Arrived", theme::good, "It is at its goal, or as near as the others there let it be."},
        {"No path", theme::no_path, "It or its goal is off the mesh, or the goal is cut off."},
        {"Blocked", theme::blocked, "Agents or obstacles keep it from getting on."},
        {"Circling", theme::circling, "It turns too slowly for its speed, and goes round its goal."},
        {"Jittering", theme::jittering, "It goes to and fro and gets nowhere."},
        {"Scraping a wall", theme::scraping, "Its body is wider than the radius that the mesh was baked for."},
    }};
    return looks[static_cast<std::size_t>(state)];
}

std::string carving_cost(const Carved& carved) {
    const std::size_t tiles = carved.rebuilt_tiles.size();
    return fmt::format("{} tile{} in {:.2f} ms", tiles, tiles == 1 ? "" : "s", carved.milliseconds);
}

}  // namespace navscope::viewer
