#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/crowd/crowd.h"
#include "core/crowd/mover.h"
#include "core/crowd/yielding.h"

namespace navscope {

/// What every agent can see on one tick.
struct TickView {
    const Ground& ground;
    const NavMesh& mesh;
    std::span<const Agent> agents;
    const Bodies& bodies;
    /// The obstacles that have no hole.
    std::span<const Mover* const> loose_obstacles;
    std::uint32_t tick = 0;
};

/// Chooses agents' velocities, one agent after another, and holds what the last one saw. Use one for each thread.
class VelocityChooser {
public:
    static constexpr std::size_t most_neighbours = 16;

    /// Changes the agent alone, and gives the velocity that it would like to have now.
    Vec2 choose(Agent& agent, std::uint32_t body, const TickView& tick_view);

    [[nodiscard]] const Course& course() const { return course_; }
    [[nodiscard]] std::span<const Neighbour> neighbours() const {
        return std::span(neighbours_).first(neighbour_count_);
    }
    [[nodiscard]] std::span<const Mover* const> obstacles() const { return obstacles_; }
    [[nodiscard]] std::span<const HalfPlane> half_planes() const { return planes_; }

    /// From its own edge to its neighbours'.
    [[nodiscard]] static double neighbour_range(const Agent& agent);
    [[nodiscard]] static double wall_range(const Agent& agent);

private:
    /// The headings in which something that will not move stands.
    struct Shadow {
        Vec2 left{0};
        Vec2 right{0};
    };

    void look_round(Agent& agent, std::uint32_t body, const TickView& tick_view);
    void cast_shadows(const Agent& agent, const Neighbourhood& neighbourhood);
    [[nodiscard]] Vec2 skirt(Agent& agent, Vec2 heading) const;
    void add_walls(const Agent& agent, const TickView& tick_view, Vec2 wished);
    void add_obstacles(const Agent& agent);
    void add_neighbours(const Agent& agent, const Neighbourhood& neighbourhood);

    Course course_;
    std::array<Neighbour, most_neighbours> neighbours_;
    std::size_t neighbour_count_ = 0;
    std::vector<const Mover*> obstacles_;
    std::vector<Shadow> shadows_;
    std::vector<HalfPlane> planes_;
    std::vector<const HalfPlane*> kept_;
    SurfaceMover surface_;
    RayCaster rays_;
};

/// The point of the outline that is nearest to `point`, and the way out there.
struct Rim {
    Vec2 point{0};
    Vec2 outward{0};
    /// Negative within.
    double distance = 0;
};
[[nodiscard]] Rim nearest_rim(const Hull& hull, Vec2 point);

}  // namespace navscope
