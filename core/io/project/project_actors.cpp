#include "core/io/project/project_actors.h"

#include "core/geometry/grid.h"
#include "core/project/names.h"

namespace navscope {
namespace {

constexpr double longest_settling_time = 3600;

void read_switch(JsonFields& fields, const char* key, bool& value) {
    value = fields.boolean(key).value_or(value);
}

void read_number(JsonFields& fields, const char* key, double& value, double least, double most) {
    value = fields.number(key, least, most).value_or(value);
}

void read_movement(JsonFields& fields, Movement& movement) {
    read_number(fields, "speed", movement.speed, 0, most_speed);
    read_number(fields, "acceleration", movement.acceleration, 0, most_acceleration);
    read_number(fields, "turn_rate", movement.turn_rate, 0, most_turn_rate);
    read_number(fields, "stopping_distance", movement.stopping_distance, 0, world_limit);
    read_switch(fields, "auto_braking", movement.auto_braking);
    read_switch(fields, "turn_before_moving", movement.turn_before_moving);
    read_switch(fields, "follow_ground", movement.follow_ground);
    if (const auto quality = fields.choice("avoidance", avoidance_names))
        movement.avoidance = static_cast<Avoidance>(*quality);
    movement.priority = fields.whole_number("priority", 0, last_priority).value_or(movement.priority);
    movement.avoidance_radius = fields.number("avoidance_radius", 0, most_agent_radius);
    movement.collider_radius = fields.number("collider_radius", 0, most_agent_radius);
    read_switch(fields, "pinned", movement.pinned);
}

void write_movement(const Movement& movement, JsonMembers& members) {
    const Movement usual;
    members.add_unless("speed", movement.speed, usual.speed);
    members.add_unless("acceleration", movement.acceleration, usual.acceleration);
    members.add_unless("turn_rate", movement.turn_rate, usual.turn_rate);
    members.add_unless("stopping_distance", movement.stopping_distance, usual.stopping_distance);
    members.add_switch("auto_braking", movement.auto_braking, usual.auto_braking);
    members.add_switch("turn_before_moving", movement.turn_before_moving, usual.turn_before_moving);
    members.add_switch("follow_ground", movement.follow_ground, usual.follow_ground);
    if (movement.avoidance != usual.avoidance) members.add_choice("avoidance", movement.avoidance, avoidance_names);
    members.add_unless<double>("priority", movement.priority, usual.priority);
    if (movement.avoidance_radius) members.add("avoidance_radius", *movement.avoidance_radius);
    if (movement.collider_radius) members.add("collider_radius", *movement.collider_radius);
    members.add_switch("pinned", movement.pinned, usual.pinned);
}

}  // namespace

void read_entry(JsonFields& fields, NamedObstacle& named) {
    constexpr double least = NamedObstacle::least_size;
    constexpr double most = NamedObstacle::most_size;
    Obstacle& obstacle = named.obstacle;
    obstacle.shape = static_cast<Obstacle::Shape>(fields.choice("shape", obstacle_shape_names).value_or(0));
    obstacle.centre = fields.required("center", fields.point("center"));
    obstacle.size = fields.triple("size", least, most).value_or(obstacle.size);
    read_number(fields, "yaw", obstacle.yaw_degrees, -3600, 3600);
    read_number(fields, "radius", obstacle.radius, least, most);
    read_number(fields, "height", obstacle.height, least, most);
    read_switch(fields, "carve", obstacle.carve);
    read_switch(fields, "only_when_stationary", obstacle.only_when_stationary);
    read_number(fields, "move_threshold", obstacle.move_threshold, 0, most);
    read_number(fields, "settling_time", obstacle.settling_time, 0, longest_settling_time);
    obstacle.patrol = fields.points("patrol");
    read_number(fields, "patrol_speed", obstacle.patrol_speed, 0, most_speed);
}

void read_entry(JsonFields& fields, NamedAgent& agent) {
    agent.position = fields.required("position", fields.point("position"));
    agent.task.target = fields.point("target");
    agent.task.patrol = fields.points("patrol");
    read_switch(fields, "chase", agent.task.chase);
    read_movement(fields, agent.movement);
    agent.excluded_areas = fields.texts("excluded_areas");
}

void read_entry(JsonFields& fields, CrowdSettings& settings) {
    PlanningOptions& planning = settings.planning;
    settings.marker = fields.point("marker");
    read_switch(fields, "budget", planning.budget);
    planning.steps_per_tick = fields.whole_number("steps_per_tick", 1, 100'000'000).value_or(planning.steps_per_tick);
    read_switch(fields, "worker_threads", planning.worker_threads);
    read_switch(fields, "share_searches", planning.share_searches);
    read_switch(fields, "cache", planning.cache);
    read_switch(fields, "skip_unchanged", planning.skip_unchanged);
}

void write_entry(const NamedObstacle& named, JsonMembers& members) {
    const Obstacle usual;
    const Obstacle& obstacle = named.obstacle;
    const bool box = obstacle.shape == Obstacle::Shape::box;
    members.add_choice("shape", obstacle.shape, obstacle_shape_names);
    members.add("center", obstacle.centre);
    if (box || obstacle.size != usual.size) members.add("size", obstacle.size);
    members.add_unless("yaw", obstacle.yaw_degrees);
    if (!box || obstacle.radius != usual.radius) members.add("radius", obstacle.radius);
    if (!box || obstacle.height != usual.height) members.add("height", obstacle.height);
    members.add_switch("carve", obstacle.carve, usual.carve);
    members.add_switch("only_when_stationary", obstacle.only_when_stationary, usual.only_when_stationary);
    members.add_unless("move_threshold", obstacle.move_threshold, usual.move_threshold);
    members.add_unless("settling_time", obstacle.settling_time, usual.settling_time);
    members.add_unless("patrol", obstacle.patrol);
    members.add_unless("patrol_speed", obstacle.patrol_speed, usual.patrol_speed);
}

void write_entry(const NamedAgent& agent, JsonMembers& members) {
    members.add("position", agent.position);
    if (agent.task.target) members.add("target", *agent.task.target);
    members.add_unless("patrol", agent.task.patrol);
    members.add_switch("chase", agent.task.chase, false);
    write_movement(agent.movement, members);
    members.add_unless("excluded_areas", agent.excluded_areas);
}

void write_entry(const CrowdSettings& settings, JsonMembers& members) {
    const PlanningOptions usual;
    const PlanningOptions& planning = settings.planning;
    if (settings.marker) members.add("marker", *settings.marker);
    members.add_switch("budget", planning.budget, usual.budget);
    members.add_unless<double>("steps_per_tick", planning.steps_per_tick, usual.steps_per_tick);
    members.add_switch("worker_threads", planning.worker_threads, usual.worker_threads);
    members.add_switch("share_searches", planning.share_searches, usual.share_searches);
    members.add_switch("cache", planning.cache, usual.cache);
    members.add_switch("skip_unchanged", planning.skip_unchanged, usual.skip_unchanged);
}

}  // namespace navscope
