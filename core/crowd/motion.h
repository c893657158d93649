#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/executor.h"
#include "core/crowd/motion_history.h"
#include "core/crowd/velocity_chooser.h"

namespace navscope {

/// Moves a crowd by one tick. In each phase an agent writes only to itself and reads only what others wrote in an
/// earlier phase, so the way that agents are shared among threads changes nothing. Keeps its memory.
class Motion {
public:
    struct Scene {
        const Ground& ground;
        const NavMesh& mesh;
        std::span<const Mover> movers;
        std::uint32_t tick = 0;
    };

    /// Gives a hash of where the agents then are.
    std::uint64_t step(std::span<Agent> agents, const Scene& scene, Executor& executor);

    /// What the chosen agents would see on the next step.
    [[nodiscard]] static std::vector<AvoidanceDetail> avoidance_details(std::span<const Agent> agents,
                                                                        std::span<const std::size_t> chosen,
                                                                        const Scene& scene);

private:
    /// An agent that may overlap others after its move, and the bodies that it may overlap.
    struct Contact {
        std::uint32_t agent = 0;
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };
    /// A run of agents, and the memory of the job that works on it.
    struct Batch {
        std::size_t first = 0;
        std::size_t end = 0;
        VelocityChooser chooser;
        SurfaceMover surface;
        std::vector<Contact> contacts;
        std::vector<std::uint32_t> touched;
        std::uint64_t hash = 0;
    };

    void walk(Batch& batch, Agent& agent, std::uint32_t index, const TickView& tick_view);
    void separate(Batch& batch, std::span<Agent> agents, const NavMesh& mesh, std::size_t pass);

    Bodies bodies_;
    std::vector<Batch> batches_;
    /// By body. A pass reads one and writes the other.
    std::array<std::vector<Vec2>, 2> positions_;
    /// By agent.
    std::vector<TickMotion> strides_;
};

}  // namespace navscope
