#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/executor.h"
#include "core/crowd/motion/velocity_chooser.h"
#include "core/crowd/motion_history.h"

namespace navscope {

/// Moves a crowd by one tick. An agent writes only to itself and sees the others as they were when the tick began, so
/// the way that agents are shared among threads changes nothing. Keeps its memory.
class Motion {
public:
    void step(std::span<Agent> agents, const TickView& view, Executor& executor);

    /// What the chosen agents would see on the next step.
    [[nodiscard]] static std::vector<AvoidanceDetail> avoidance_details(std::span<const Agent> agents,
                                                                        std::span<const std::size_t> chosen,
                                                                        const TickView& view);

private:
    /// The memory of one job.
    struct Walker {
        void walk(Agent& agent, std::uint32_t index, const Bodies& bodies, const TickView& view);
        void limit_closing_speeds(double speed);
        [[nodiscard]] MeshPoint step_without_overlap(Agent& agent, Vec2 velocity);
        void move_to(Agent& agent, const MeshPoint& end) const;

        VelocityChooser chooser;
        SurfaceMover surface;
        std::vector<HalfPlane> contacts;
        std::vector<HalfPlane> kept;
    };

    Bodies bodies_;
    std::vector<Walker> walkers_;
};

}  // namespace navscope
