#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/executor.h"
#include "core/carve/carver.h"
#include "core/crowd/report.h"
#include "core/mesh/area.h"

namespace navscope {

/// What a crowd walks on. It stays the same throughout a run.
struct Ground {
    /// With no obstacles carved.
    std::shared_ptr<const NavMesh> mesh;
    AgentType agent;
    AreaCosts costs;
    /// How far an agent's place or goal may be from the mesh, in metres.
    double snap = 1;

    bool operator==(const Ground&) const = default;
};

struct CrowdState;

/// Agents and obstacles in motion. The same inputs on the same ticks give the same bits with any executor.
class Crowd {
public:
    Crowd(const Ground& ground, const Scenario& scenario);
    Crowd(Crowd&&) noexcept;
    Crowd& operator=(Crowd&&) noexcept;
    ~Crowd();

    /// Takes effect at once, holes included.
    void apply(std::span<const CrowdInput> inputs);
    /// Its mesh must descend from the present one, by `with_tiles` and `with_links`. Earlier snapshots no longer fit.
    void change_ground(const Ground& ground);
    void step(Executor& executor);

    /// Steps taken so far.
    [[nodiscard]] std::uint32_t tick() const;
    [[nodiscard]] const Ground& ground() const;
    [[nodiscard]] const Carved& carved() const;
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

    [[nodiscard]] const PlanningCounters& counters() const;
    [[nodiscard]] const TickTimes& last_times() const;
    /// Of the mesh, and of every agent and obstacle on every tick so far.
    [[nodiscard]] std::uint64_t hash() const;

    struct Snapshot {
        std::shared_ptr<const CrowdState> state;
        std::size_t bytes = 0;
    };
    [[nodiscard]] Snapshot save() const;
    /// Takes a snapshot of this same crowd.
    void restore(const Snapshot& snapshot);

private:
    struct Work;
    std::unique_ptr<Work> work_;
};

}  // namespace navscope
