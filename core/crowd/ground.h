#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/carve/carver.h"
#include "core/crowd/mover.h"
#include "core/mesh/area.h"

namespace navscope {

/// What the agents of one type walk on.
struct Ground {
    /// With no obstacles carved.
    std::shared_ptr<const NavMesh> mesh;
    AgentType agent;
    AreaCosts costs;
    /// How far an agent's place or goal may be from the mesh, in metres.
    double snap = 1;
    /// What `AgentPlan::agent_type` calls it.
    std::string agent_type;

    bool operator==(const Ground&) const = default;
};

/// The first is for every agent that names no other.
using Grounds = std::vector<Ground>;

/// A ground with the obstacles of a run. Each agent type has its own, since a hole grows with the agent's radius.
class CarvedGround {
public:
    explicit CarvedGround(Ground ground) : ground_(std::move(ground)), carver_(ground_.mesh) {}

    [[nodiscard]] const Ground& ground() const { return ground_; }
    [[nodiscard]] const Carved& carved() const { return carver_.carved(); }
    [[nodiscard]] const NavMesh& mesh() const { return *carved().mesh; }
    /// Sorted by id.
    [[nodiscard]] std::span<const Mover> movers() const { return movers_; }
    [[nodiscard]] std::size_t bytes() const;

    /// Each of these two tells whether the holes have changed, so that `carve` is due.
    bool apply(std::span<const CrowdInput> inputs);
    bool move_obstacles();
    void carve();
    /// Keeps the obstacles, and carves them again.
    void change(Ground ground);

private:
    Ground ground_;
    Carver carver_;
    std::vector<Mover> movers_;
};

}  // namespace navscope
