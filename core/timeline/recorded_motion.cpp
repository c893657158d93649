#include "core/timeline/recorded_motion.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <glm/trigonometric.hpp>

namespace navscope {
namespace {

// A value's code is its index here. Saved runs hold the codes, so only append to these lists.
constexpr std::array state_codes{AgentState::standing,      AgentState::waiting_for_path, AgentState::walking,
                                 AgentState::crossing_link, AgentState::giving_way,       AgentState::arrived,
                                 AgentState::no_path,       AgentState::blocked,          AgentState::circling,
                                 AgentState::jittering,     AgentState::scraping,         AgentState::queuing};
constexpr std::array status_codes{PathStatus::complete, PathStatus::partial, PathStatus::invalid};
constexpr std::array reason_codes{PathReason::connected, PathReason::disconnected, PathReason::start_off_mesh,
                                  PathReason::goal_off_mesh, PathReason::excluded_area};
constexpr std::array shape_codes{Obstacle::Shape::box, Obstacle::Shape::cylinder, Obstacle::Shape::capsule};

constexpr double length_units = 1000;
constexpr double speed_units = 100;
constexpr double angle_units = 10;

/// A value that has no code is stored as the first.
template <class Value, std::size_t Count>
std::int32_t code_of(Value value, const std::array<Value, Count>& codes) {
    return static_cast<std::int32_t>(static_cast<std::size_t>(std::ranges::find(codes, value) - codes.begin()) % Count);
}

std::int32_t in_units(double value, double units) {
    return static_cast<std::int32_t>(std::lround(std::clamp(value * units, -2e9, 2e9)));
}

std::array<std::int32_t, 3> in_millimetres(const Vec3& point) {
    return {in_units(point.x, length_units), in_units(point.y, length_units), in_units(point.z, length_units)};
}

Vec3 from_millimetres(const std::array<std::int32_t, 3>& point) {
    return Vec3(point[0], point[1], point[2]) / length_units;
}

MotionRow row_of(std::int32_t tick, const AgentPose& agent) {
    return {.tick = tick,
            .kind = MotionRow::Kind::agent,
            .id = agent.id,
            .position = in_millimetres(agent.position),
            .velocity = {in_units(agent.velocity.x, speed_units), in_units(agent.velocity.y, speed_units)},
            .angle = in_units(glm::degrees(std::atan2(agent.facing.y, agent.facing.x)), angle_units),
            .size = in_millimetres({agent.avoidance_radius, agent.collider_radius, 0}),
            .state = code_of(agent.state, state_codes),
            .flags = (agent.goal ? 1 : 0) + (agent.follows_ground ? 2 : 0),
            .goal = in_millimetres(agent.goal.value_or(Vec3{0})),
            .status = code_of(agent.status, status_codes),
            .reason = code_of(agent.reason, reason_codes),
            .top_speed = agent.top_speed == infinity ? -1 : in_units(agent.top_speed, speed_units)};
}

MotionRow row_of(std::int32_t tick, const ObstaclePose& pose) {
    const Obstacle& obstacle = pose.obstacle;
    const bool is_box = obstacle.shape == Obstacle::Shape::box;
    return {.tick = tick,
            .kind = MotionRow::Kind::obstacle,
            .id = pose.id,
            .position = in_millimetres(obstacle.centre),
            .velocity = {in_units(pose.velocity.x, speed_units), in_units(pose.velocity.y, speed_units)},
            .angle = in_units(obstacle.yaw_degrees, angle_units),
            .size = in_millimetres(is_box ? obstacle.size : Vec3{obstacle.radius, obstacle.height, 0}),
            .state = code_of(obstacle.shape, shape_codes),
            .flags = (pose.has_hole ? 1 : 0) + (obstacle.carve ? 2 : 0)};
}

bool has_valid_values(const MotionRow& row) {
    const auto is_below = [](std::int32_t code, std::size_t count) { return code >= 0 && std::cmp_less(code, count); };
    return row.kind >= MotionRow::Kind::frame && row.kind <= MotionRow::Kind::obstacle &&
           is_below(row.state, row.kind == MotionRow::Kind::obstacle ? shape_codes.size() : state_codes.size()) &&
           is_below(row.status, status_codes.size()) && is_below(row.reason, reason_codes.size()) &&
           is_below(row.flags, 4) && std::ranges::min(row.size) >= 0;
}

}  // namespace

std::uint32_t RecordedMotion::interval() const {
    std::int32_t longest = 1;
    for (std::size_t index = 1; index < rows.size(); ++index)
        longest = std::max(longest, rows[index].tick - rows[index - 1].tick);
    return static_cast<std::uint32_t>(longest);
}

bool is_valid(const RecordedMotion& motion) {
    const MotionRow* last = nullptr;
    for (const MotionRow& row : motion.rows) {
        const bool starts_frame = last == nullptr || row.tick != last->tick;
        if (starts_frame != (row.kind == MotionRow::Kind::frame) || !has_valid_values(row)) return false;
        if (last == nullptr ? row.tick != 0 : row.order() <= last->order()) return false;
        last = &row;
    }
    return true;
}

void add_to_frame(const MotionRow& row, Frame& frame) {
    const Vec3 position = from_millimetres(row.position);
    const Vec3 size = from_millimetres(row.size);
    const Vec2 velocity = Vec2(row.velocity[0], row.velocity[1]) / speed_units;
    const double degrees = row.angle / angle_units;
    const bool first_flag = row.flags % 2 == 1;
    const bool second_flag = row.flags >= 2;
    if (row.kind == MotionRow::Kind::frame) {
        if (first_flag) frame.marker = position;
    } else if (row.kind == MotionRow::Kind::agent) {
        frame.agents.push_back({{.id = row.id,
                                 .position = position,
                                 .facing = {std::cos(glm::radians(degrees)), std::sin(glm::radians(degrees))},
                                 .velocity = velocity,
                                 .desired_velocity = velocity,
                                 .avoidance_radius = size.x,
                                 .collider_radius = size.y,
                                 .state = state_codes[row.state],
                                 .goal = first_flag ? std::optional(from_millimetres(row.goal)) : std::nullopt,
                                 .status = status_codes[row.status],
                                 .reason = reason_codes[row.reason],
                                 .top_speed = row.top_speed < 0 ? infinity : row.top_speed / speed_units,
                                 .follows_ground = second_flag}});
    } else {
        Obstacle obstacle{
            .shape = shape_codes[row.state], .centre = position, .yaw_degrees = degrees, .carve = second_flag};
        if (obstacle.shape == Obstacle::Shape::box) {
            obstacle.size = size;
        } else {
            obstacle.radius = size.x;
            obstacle.height = size.y;
        }
        frame.obstacles.push_back({{row.id, std::move(obstacle), velocity, first_flag}});
    }
}

void MotionRecorder::add(const Frame& frame) {
    if (!wants(frame.tick)) return;
    std::vector<MotionRow>& rows = motion_.rows;
    const auto tick = static_cast<std::int32_t>(frame.tick);
    rows.push_back(
        {.tick = tick, .position = in_millimetres(frame.marker.value_or(Vec3{0})), .flags = frame.marker ? 1 : 0});
    for (const FrameAgent& agent : frame.agents) rows.push_back(row_of(tick, agent));
    for (const FrameObstacle& obstacle : frame.obstacles) rows.push_back(row_of(tick, obstacle));
    while (rows.size() > most_rows_ && interval_ < last_tick_) {
        interval_ *= 2;
        std::erase_if(rows, [&](const MotionRow& row) { return !wants(static_cast<std::uint32_t>(row.tick)); });
    }
}

RecordedMotion MotionRecorder::finish() {
    return motion_.rows.size() > most_rows_ ? RecordedMotion{} : std::move(motion_);
}

}  // namespace navscope
