#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/crowd/motion/passing.h"

namespace navscope {

/// Chooses agents' velocities, one agent after another, and holds what the last one saw. Use one for each thread.
///
/// An agent that walks freely shares the avoiding with its neighbours, by ORCA. One that is held up makes a claim
/// instead: it heeds only those with a better right of way, and all others make room for it.
class VelocityChooser {
public:
    /// Changes the agent alone, and gives the velocity that it would like to have now.
    Vec2 choose(Agent& agent, std::uint32_t index, const Bodies& bodies, const TickView& view);

    [[nodiscard]] const Course& course() const { return course_; }
    [[nodiscard]] const Neighbourhood& around() const { return around_; }
    [[nodiscard]] std::span<const HalfPlane> half_planes() const { return planes_; }
    /// The ground that the agent should keep to on this tick.
    [[nodiscard]] const Terrain& terrain() const { return terrain_; }

private:
    void note_who_is_ahead(Traffic& traffic) const;
    void note_whose_way_it_crosses(Traffic& traffic) const;
    void keep_off_high_costs(const Agent& agent, const TickView& view);
    void add_obstacles(const Agent& agent);
    /// Gives the velocity that it wishes for then.
    [[nodiscard]] Vec2 make_room(Agent& agent, RightOfWay own, Vec2 wished);
    [[nodiscard]] Vec2 step_aside(const Agent& agent, const Neighbour& neighbour);
    void share_avoiding(const Agent& agent, RightOfWay own);
    [[nodiscard]] Vec2 parting_velocity() const;
    [[nodiscard]] Vec2 nearest_within_walls(const Agent& agent, Vec2 wished);

    Course course_;
    Terrain terrain_;
    Neighbourhood around_;
    Passing passing_;
    /// Of the neighbours whose right of way it heeds, the best that changes its course.
    std::optional<ActorId> heeded_;
    /// The least velocity that makes room for the claim that it has inherited.
    Vec2 push_{0};
    std::vector<HalfPlane> planes_;
    std::vector<HalfPlane> kept_;
    SurfaceMover surface_;
    RayCaster rays_;
};

/// The wall that stopped a slide from `from` to `target` at `end`, as the velocities that keep off it for `seconds`.
[[nodiscard]] std::optional<HalfPlane> wall_met(Vec2 from, Vec2 target, Vec2 end, double seconds);

}  // namespace navscope
