// The part of item_shapes.h that is about obstacles and agents.
#include <algorithm>
#include <cmath>
#include <numbers>

#include <fmt/format.h>

#include "app/viewer/model/items/item_shapes.h"
#include "core/project/blocks.h"

namespace navscope::viewer {
namespace {

constexpr Vec3 upward{0, 1, 0};
/// An obstacle's first grips are those of a block; those of its patrol follow.
constexpr std::size_t face_grips = 6;

/// The box round it.
Block block_of(const Obstacle& obstacle) {
    if (obstacle.shape == Obstacle::Shape::box) {
        return {.centre = obstacle.centre, .size = obstacle.size, .yaw_degrees = obstacle.yaw_degrees};
    }
    return {.centre = obstacle.centre, .size = Vec3{obstacle.radius, half_height(obstacle), obstacle.radius} * 2.0};
}

/// From the lower tip of a capsule to the upper, up the side that faces `outward`.
Strip meridian_of(const Obstacle& capsule, const Vec3& outward) {
    constexpr int pieces = 6;
    const double end = end_height(capsule);
    const double straight = half_height(capsule) - end;
    Strip line;
    for (const int half : {-1, 1}) {
        for (int piece = 0; piece <= pieces; ++piece) {
            const double angle = std::numbers::pi / 2 * (half < 0 ? piece - pieces : piece) / pieces;
            line.push_back(capsule.centre + upward * (half * straight) + outward * (std::cos(angle) * capsule.radius) +
                           upward * (std::sin(angle) * end));
        }
    }
    return line;
}

void add_waypoint_grips(const std::vector<Vec3>& points, double drop, std::vector<Grip>& grips) {
    for (std::size_t index = 0; index < points.size(); ++index) {
        grips.push_back({fmt::format("Waypoint {}", index + 1), points[index] - upward * drop, Grip::Way::over_ground});
    }
}

}  // namespace

double half_height(const Obstacle& obstacle) {
    return (obstacle.shape == Obstacle::Shape::box ? obstacle.size.y : obstacle.height) / 2;
}

double end_height(const Obstacle& obstacle) {
    return obstacle.shape == Obstacle::Shape::capsule ? std::min(obstacle.radius, half_height(obstacle)) : 0;
}

std::vector<Strip> wireframe_of(const Obstacle& obstacle) {
    if (obstacle.shape == Obstacle::Shape::box) return wireframe_of(block_of(obstacle));
    const bool capsule = obstacle.shape == Obstacle::Shape::capsule;
    const Vec3 rise = upward * (half_height(obstacle) - end_height(obstacle));
    std::vector<Strip> wire{circle_about(obstacle.centre - rise, obstacle.radius),
                            circle_about(obstacle.centre + rise, obstacle.radius)};
    for (const double degrees : {0, 90, 180, 270}) {
        const Vec3 outward = yawed({1, 0, 0}, degrees);
        const Vec3 side = obstacle.centre + outward * obstacle.radius;
        wire.push_back(capsule ? meridian_of(obstacle, outward) : Strip{side - rise, side + rise});
    }
    return wire;
}

std::vector<Strip> wireframe_of(const NamedObstacle& named) {
    return wireframe_of(named.obstacle);
}

void move_item(NamedObstacle& named, const Motion& motion) {
    Obstacle& obstacle = named.obstacle;
    obstacle.centre = motion(obstacle.centre);
    for (Vec3& point : obstacle.patrol) point = motion(point);
    if (obstacle.shape != Obstacle::Shape::box) return;
    obstacle.yaw_degrees = rounded(std::remainder(obstacle.yaw_degrees + motion.yaw_degrees, 360));
}

std::vector<Grip> grips_of(const NamedObstacle& named) {
    std::vector<Grip> grips = grips_of(block_of(named.obstacle));
    add_waypoint_grips(named.obstacle.patrol, half_height(named.obstacle), grips);
    return grips;
}

void move_grip(NamedObstacle& named, std::size_t grip, const Vec3& to) {
    Obstacle& obstacle = named.obstacle;
    if (grip >= face_grips) {
        obstacle.patrol[grip - face_grips] = rounded(to + upward * half_height(obstacle));
        return;
    }
    Block block = block_of(obstacle);
    move_grip(block, grip, to);
    const Vec3 size = glm::min(block.size, NamedObstacle::most_size);
    const int axis = static_cast<int>(grip / 2);
    obstacle.centre = block.centre;
    if (obstacle.shape == Obstacle::Shape::box) {
        obstacle.size = size;
    } else if (axis == 1) {
        obstacle.height = size.y;
    } else {
        obstacle.radius = rounded(size[axis] / 2);
    }
}

std::vector<Strip> wireframe_of(const NamedAgent& agent) {
    return {{agent.position}};
}

void move_item(NamedAgent& agent, const Motion& motion) {
    agent.position = motion(agent.position);
}

std::vector<Grip> grips_of(const NamedAgent& agent) {
    const Task& task = agent.task;
    std::vector<Grip> grips{{"Position", agent.position, Grip::Way::over_ground}};
    if (task.chase) return grips;
    add_waypoint_grips(task.patrol, 0, grips);
    if (task.patrol.empty() && task.target) grips.push_back({"Target", *task.target, Grip::Way::over_ground});
    return grips;
}

void move_grip(NamedAgent& agent, std::size_t grip, const Vec3& to) {
    if (grip == 0) {
        agent.position = rounded(to);
    } else if (agent.task.patrol.empty()) {
        agent.task.target = rounded(to);
    } else {
        agent.task.patrol[grip - 1] = rounded(to);
    }
}

}  // namespace navscope::viewer
