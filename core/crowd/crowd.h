#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/crowd/ground.h"
#include "core/crowd/locomotion.h"

namespace navscope {

/// Agents and obstacles in motion. The same inputs on the same ticks give the same bits with any executor.
class Crowd {
public:
    /// There must be at least one ground.
    Crowd(const Grounds& grounds, const Scenario& scenario, MakeLocomotion make_locomotion = make_own_locomotion);
    Crowd(Crowd&&) noexcept;
    Crowd& operator=(Crowd&&) noexcept;
    ~Crowd();

    /// Takes effect at once, holes included.
    void apply(std::span<const CrowdInput> inputs);
    /// Replaces the ground of this number, or adds one after the last. A new mesh must descend from the present one, by
    /// `with_tiles` and `with_links`, unless no agent has stood on that. Earlier snapshots no longer fit.
    void set_ground(std::size_t type, const Ground& ground);
    void step(Executor& executor);

    /// Steps taken so far.
    [[nodiscard]] std::uint32_t tick() const;
    [[nodiscard]] std::span<const CarvedGround> grounds() const;
    /// Of the first ground.
    [[nodiscard]] const Carved& carved() const { return grounds().front().carved(); }
    [[nodiscard]] const CrowdSettings& settings() const;

    /// Agents are numbered from 0 in the order of their ids.
    [[nodiscard]] std::size_t agent_count() const;
    [[nodiscard]] std::optional<std::size_t> find_agent(ActorId id) const;
    [[nodiscard]] AgentPose pose(std::size_t agent) const;
    [[nodiscard]] AgentPath way(std::size_t agent) const;
    /// Costs a pass over all agents, so ask for many at once.
    [[nodiscard]] std::vector<AvoidanceDetail> avoidance_details(std::span<const std::size_t> agents) const;
    /// Its state in words, such as "blocked by agents 12 and 14".
    [[nodiscard]] std::string describe(std::size_t agent, const NameActor& name) const;
    [[nodiscard]] std::vector<ObstaclePose> obstacles() const;
    [[nodiscard]] std::vector<HeldWay> held_ways() const;

    [[nodiscard]] const PlanningCounters& counters() const;
    [[nodiscard]] const TickTimes& last_times() const;
    /// Of the first mesh, and of every agent and obstacle on every tick so far.
    [[nodiscard]] std::uint64_t hash() const;

    struct Snapshot {
        std::shared_ptr<const CrowdState> state;
        std::size_t bytes = 0;
    };
    [[nodiscard]] Snapshot save() const;
    /// Whether a snapshot of any tick can be restored. Otherwise only those of tick 0 and of the present tick can.
    [[nodiscard]] bool can_rewind() const;
    /// Takes a snapshot of this same crowd.
    void restore(const Snapshot& snapshot);

private:
    struct Work;
    std::unique_ptr<Work> work_;
};

}  // namespace navscope
