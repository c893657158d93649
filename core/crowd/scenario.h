#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/carve/obstacle.h"

namespace navscope {

inline constexpr int ticks_per_second = 30;
inline constexpr double tick_seconds = 1.0 / ticks_per_second;
inline constexpr std::size_t most_agents = 100'000;

/// A higher quality heeds more neighbours and looks further ahead. With `off` an agent walks through others.
enum class Avoidance : std::uint8_t { off, low, medium, high };

/// How an agent moves, in metres, seconds and degrees. Every number is finite and not negative.
struct Movement {
    double speed = 3.5;
    double acceleration = 8;
    double turn_rate = 720;
    /// It has arrived when it is this near its goal.
    double stopping_distance = 0;
    /// Slows down in time to stop on the goal.
    bool auto_braking = true;
    /// Slows down or stands while it turns. When off it keeps its speed and goes where it faces, like a car.
    bool turn_before_moving = true;
    /// When off it keeps the height at which it was placed.
    bool follow_ground = true;

    Avoidance avoidance = Avoidance::medium;
    /// From 0 to 99. A lower number goes first.
    int priority = 50;
    /// The room that it keeps from other agents. When absent, the radius that the mesh was baked for.
    std::optional<double> avoidance_radius;
    /// Its body. When that is wider than the mesh was baked for, it scrapes along walls. When absent, that radius.
    std::optional<double> collider_radius;
    /// Never gives way while it stands.
    bool pinned = false;
    /// Waits for its turn at narrow passages and links, and gives way to whoever has waited longer. When off, only a
    /// lower priority number goes first, as in the engines.
    bool take_turns = true;

    bool operator==(const Movement&) const = default;
};

/// Where an agent goes. Of `chase`, `patrol` and `target` the first that is given counts; with none it stands.
struct Task {
    /// Sets its destination to the marker on every tick, as a game's script would.
    bool chase = false;
    /// Visited in turn, for ever.
    std::vector<Vec3> patrol;
    std::optional<Vec3> target;

    bool operator==(const Task&) const = default;
};

struct AgentPlan {
    Vec3 position{0};
    Task task;
    Movement movement;
    /// Bit `i` closes area `i` to it, besides those that are closed to all.
    std::uint64_t excluded_areas = 0;
    /// The name of its ground. Any other name stands for the first ground.
    std::string agent_type;

    bool operator==(const AgentPlan&) const = default;
};

/// The ways of saving work on paths. Each can be switched off, to see what it is worth.
struct PlanningOptions {
    /// Requests wait in a queue, and a tick spends at most `steps_per_tick` on them. A step is a node or a portal.
    bool budget = true;
    int steps_per_tick = 10'000;
    /// Searches run on the executor's threads, beside carving. This alone never changes a run's hash.
    bool worker_threads = true;
    bool share_searches = true;
    bool cache = true;
    /// A destination that is set again unchanged starts no search.
    bool skip_unchanged = true;

    bool operator==(const PlanningOptions&) const = default;
};

struct CrowdSettings {
    /// What chasing agents go to.
    std::optional<Vec3> marker;
    PlanningOptions planning;

    bool operator==(const CrowdSettings&) const = default;
};

/// The caller's name for an agent or an obstacle. Only the order of ids affects a run.
using ActorId = std::uint32_t;

/// Everything that moves, as it stands before the first tick.
struct Scenario {
    std::map<ActorId, AgentPlan> agents;
    std::map<ActorId, Obstacle> obstacles;
    CrowdSettings settings;

    bool operator==(const Scenario&) const = default;
};

/// Adds an agent or changes one.
struct PutAgent {
    ActorId id = 0;
    AgentPlan plan;
    /// Takes an agent that is already there to `plan.position`. Otherwise it goes on from where it is.
    bool teleport = false;

    bool operator==(const PutAgent&) const = default;
};

/// Adds an obstacle or changes one. A patrol starts again when the centre or the places change.
struct PutObstacle {
    ActorId id = 0;
    Obstacle obstacle;

    bool operator==(const PutObstacle&) const = default;
};

struct RemoveAgent {
    ActorId id = 0;
    bool operator==(const RemoveAgent&) const = default;
};

struct RemoveObstacle {
    ActorId id = 0;
    bool operator==(const RemoveObstacle&) const = default;
};

using CrowdInput = std::variant<PutAgent, PutObstacle, RemoveAgent, RemoveObstacle, CrowdSettings>;

/// What an edit of a scenario means for a crowd that is under way.
[[nodiscard]] std::vector<CrowdInput> changes_between(const Scenario& before, const Scenario& after);

}  // namespace navscope
