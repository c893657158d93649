#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/carve/carver.h"
#include "core/crowd/report.h"

namespace navscope {

/// What users know an actor by, which a crowd does not.
struct ActorLabel {
    /// Either may be empty.
    std::string name;
    std::string type;
    /// Of an agent, in metres.
    double height = AgentType{}.height;
};

struct FrameAgent : AgentPose, ActorLabel {};

struct FrameObstacle : ObstaclePose {
    std::string name;
};

/// What a simulation knows of its own work.
struct SimulationStats {
    static constexpr std::size_t most_recent_ticks = 5 * std::size_t{ticks_per_second};

    PlanningOptions planning;
    PlanningCounters counters;
    /// The most search steps that one tick has taken so far.
    std::uint64_t most_steps_in_a_tick = 0;
    /// Of the last ticks up to this one, oldest first.
    std::vector<TickTimes> recent_times;
    /// Of the mesh, and of every agent and obstacle on every tick so far.
    std::uint64_t hash = 0;
    /// In bytes, of the snapshots that make rewinding quick.
    std::size_t memory_used = 0;
    std::size_t memory_budget = 0;
};

/// The agents and obstacles at one time. It is plain data that never changes once a timeline has given it, and it is
/// all that overlays, panels and findings know of a run.
struct Frame {
    /// In steps of `tick_seconds`, whatever the rate of the source.
    std::uint32_t tick = 0;
    /// The source's own time on tick 0, in seconds.
    double start_time = 0;
    /// Both are in the order of their ids.
    std::vector<FrameAgent> agents;
    std::vector<FrameObstacle> obstacles;
    /// What chasing agents go to.
    std::optional<Vec3> marker;

    // The rest is optional: a source gives what it knows.

    /// The mesh of the agent type in use, with the obstacles' holes. Its mesh may be null.
    Carved carved;
    /// For the agents that a `DetailRequest` named.
    std::map<ActorId, AgentPath> paths;
    std::map<ActorId, AvoidanceDetail> avoidance;
    std::vector<HeldWay> held_ways;
    std::optional<SimulationStats> stats;
    /// DetourCrowd has moved the agents, and not our own crowd.
    bool is_from_engine = false;
    /// They are a game's own agents.
    bool is_recorded = false;
    /// For those whose avoidance was asked for: the other columns of a recording, by name.
    std::map<ActorId, std::vector<std::pair<std::string, std::string>>> columns;
    /// When both crowds run: the same agents in the other one.
    std::vector<AgentPose> beside;

    [[nodiscard]] double seconds() const { return start_time + tick * tick_seconds; }
    /// These are null when the frame has none.
    [[nodiscard]] const FrameAgent* agent(ActorId id) const;
    [[nodiscard]] const FrameObstacle* obstacle(ActorId id) const;
    /// These are empty when the frame has none.
    [[nodiscard]] const AgentPath& path_of(ActorId id) const;
    [[nodiscard]] const AvoidanceDetail& avoidance_of(ActorId id) const;
};

/// An actor's name, or else its id, to follow the word "agent" or "obstacle".
[[nodiscard]] std::string short_name(const Frame& frame, ActorId id);

/// What users call an agent everywhere: its name, or else "agent" and its id.
[[nodiscard]] std::string agent_name(const FrameAgent& agent);

/// Such as "blocked by agents 12 and 14". It names the others when the frame has the agent's avoidance detail.
[[nodiscard]] std::string describe_state(const Frame& frame, const FrameAgent& agent);

}  // namespace navscope
