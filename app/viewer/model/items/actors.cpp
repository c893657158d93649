#include "app/viewer/model/items/actors.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "app/viewer/model/items/item_shapes.h"
#include "app/viewer/theme.h"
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

std::vector<ActorId> agents_in_detail(const Frame& frame, const ViewState& view) {
    std::vector<const FrameAgent*> chosen;
    for (const FrameAgent& agent : frame.agents) {
        const bool wanted = view.crowd.for_all || view.selection.has(Entity::item(agent.id));
        if (wanted && is_shown(agent.id, agent.position.y, view.visibility)) chosen.push_back(&agent);
    }
    if (chosen.size() > most_agents_in_detail) {
        std::ranges::nth_element(chosen, chosen.begin() + most_agents_in_detail, {}, [&](const FrameAgent* agent) {
            return glm::distance(agent->position, view.camera.pivot);
        });
        chosen.resize(most_agents_in_detail);
    }
    std::vector<ActorId> ids(chosen.size());
    std::ranges::transform(chosen, ids.begin(), &FrameAgent::id);
    std::ranges::sort(ids);
    return ids;
}

const FrameAgent* first_selected_agent(const Frame& frame, const Selection& selection) {
    for (const Entity entity : selection.entities) {
        if (const FrameAgent* agent = entity.kind == Entity::Kind::item ? frame.agent(entity.number) : nullptr)
            return agent;
    }
    return nullptr;
}

DetailRequest detail_to_show(const Frame& frame, const ViewState& view) {
    const CrowdView& shown = view.crowd;
    const std::vector<ActorId> agents = agents_in_detail(frame, view);
    DetailRequest detail{.held_ways = shown.turns, .own_crowd_first = shown.own_crowd_first};
    if (shown.corners || shown.corridor || shown.trails) detail.paths = agents;
    if (shown.neighbour_range || shown.neighbours || shown.walls) detail.avoidance = agents;
    // For the plots of the Crowd tab.
    if (const FrameAgent* agent = first_selected_agent(frame, view.selection)) detail.avoidance.push_back(agent->id);
    return detail;
}

bool is_shown(ActorId id, double feet, const Visibility& visibility) {
    return !visibility.cuts_away(feet) && !visibility.hides(Entity::item(id));
}

std::optional<ActorHit> actor_along(const Frame& frame, const Visibility& visibility, const Ray& ray, double reach,
                                    double least_radius) {
    std::optional<ActorHit> hit;
    const auto consider = [&](ItemId id, double feet, double distance, bool is_agent) {
        if (distance >= reach || !is_shown(id, feet, visibility)) return;
        reach = distance;
        hit = {id, ray.at(distance), is_agent};
    };
    for (const FrameObstacle& pose : frame.obstacles) {
        const Obstacle& obstacle = pose.obstacle;
        consider(pose.id, obstacle.centre.y - half_height(obstacle), distance_into(obstacle, ray), false);
    }

    for (const FrameAgent& agent : frame.agents) {
        const Vec3 offset = ray.origin - agent.position - Vec3{0, agent.height / 2, 0};
        RayStretch stretch(offset, ray.direction);
        stretch.within_slab(1, agent.height / 2);
        stretch.within_cylinder(std::max(agent.collider_radius, least_radius * glm::length(offset)));
        consider(agent.id, agent.position.y, stretch.entry(), true);
    }
    return hit;
}

const StateLook& look_of(AgentState state) {
    static constexpr std::array<StateLook, agent_state_count> looks{{
        {"Standing", theme::standing, "It has no destination."},
        {"Waiting for a path", theme::waiting, "Its path request is in the queue."},
        {"Walking", theme::walking, "It is following its path."},
        {"Crossing a link", theme::crossing, "It is off the ground, between a link's ends."},
        {"Giving way", theme::giving_way, "It has moved aside for an agent that has right of way."},
        {"Arrived", theme::good, "It is at its destination, or at its own place near it."},
        {"No path", theme::no_path, "It or its destination is off the mesh, or the destination is unreachable.", true},
        {"Blocked", theme::blocked, "Other agents or obstacles stop it from moving forward.", true},
        {"Circling", theme::circling, "It turns too slowly for its speed, so it circles its destination.", true},
        {"Jittering", theme::jittering, "It moves back and forth, and makes no progress.", true},
        {"Scraping a wall", theme::scraping, "Its collider is wider than the radius that the mesh was baked for.",
         true},
        {"Queuing", theme::queuing, "It waits for its turn at a narrow passage or a link, or behind another agent."},
    }};
    return looks[static_cast<std::size_t>(state)];
}

std::string carving_cost(const Carved& carved) {
    const std::size_t tiles = carved.rebuilt_tiles.size();
    return fmt::format("{} tile{} in {:.2f} ms", tiles, tiles == 1 ? "" : "s", carved.milliseconds);
}

}  // namespace navscope::viewer
