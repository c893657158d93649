#include "app/viewer/model/items/actor_picking.h"

#include <algorithm>
#include <cmath>

#include "app/viewer/model/items/item_shapes.h"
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

}  // namespace navscope::viewer
