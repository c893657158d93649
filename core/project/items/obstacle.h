#pragma once

#include <array>
#include <string>
#include <string_view>

#include "core/carve/obstacle.h"
#include "core/project/items/fields.h"

namespace navscope {

/// The highest speed of an obstacle or an agent.
inline constexpr double most_speed = 100;

struct NamedObstacle {
    static constexpr ListInfo list{"obstacles", "obstacle"};
    static constexpr std::array<std::string_view, 3> shape_names{"box", "cylinder", "capsule"};
    static constexpr double least_size = 0.001;
    static constexpr double most_size = 1000;

    ItemId id = 0;
    std::string name;
    Obstacle obstacle;
    OtherKeys other_keys;

    bool operator==(const NamedObstacle&) const = default;
};

void for_each_field(MaybeConst<NamedObstacle> auto& named, auto&& visit) {
    constexpr double least = NamedObstacle::least_size;
    constexpr double most = NamedObstacle::most_size;
    auto& obstacle = named.obstacle;
    visit(ChoiceField{"shape", NamedObstacle::shape_names, Presence::saved}, obstacle.shape);
    const bool is_box = obstacle.shape == Obstacle::Shape::box;
    visit(Field{"center", Presence::required}, obstacle.centre);
    visit(Field{"size", saved_if(is_box), least, most}, obstacle.size);
    visit(ranged("yaw", -3600, 3600), obstacle.yaw_degrees);
    visit(Field{"radius", saved_if(!is_box), least, most}, obstacle.radius);
    visit(Field{"height", saved_if(!is_box), least, most}, obstacle.height);
    visit(Field{"carve"}, obstacle.carve);
    visit(Field{"only_when_stationary"}, obstacle.only_when_stationary);
    visit(ranged("move_threshold", 0, most), obstacle.move_threshold);
    visit(ranged("settling_time", 0, 3600), obstacle.settling_time);
    visit(Field{"patrol"}, obstacle.patrol);
    visit(ranged("patrol_speed", 0, most_speed), obstacle.patrol_speed);
}

}  // namespace navscope
