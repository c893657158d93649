#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/executor.h"
#include "core/crowd/pilot.h"
#include "core/crowd/watch.h"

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
    [[nodiscard]] static std::vector<AgentSight> sights(std::span<const Agent> agents,
                                                        std::span<const std::size_t> chosen, const Scene& scene);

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
        Pilot pilot;
        Footing footing;
        std::vector<Contact> contacts;
        std::vector<std::uint32_t> touched;
        std::uint64_t hash = 0;
    };

    void walk(Batch& batch, Agent& agent, std::uint32_t index, const Street& street);
    void separate(Batch& batch, std::span<Agent> agents, const NavMesh& mesh, std::size_t pass);

    Bodies bodies_;
    std::vector<Batch> batches_;
    /// By body. A pass reads one and writes the other.
    std::array<std::vector<Vec2>, 2> positions_;
    /// By agent.
    std::vector<Stride> strides_;
};

}  // namespace navscope
