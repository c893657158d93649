#pragma once

#include <vector>

#include "core/crowd/traffic/passages.h"

namespace navscope {

/// Keeps each agent's `Transit` true to its path. Keeps its memory.
class TransitFinder {
public:
    explicit TransitFinder(Passages& passages) : passages_(&passages) {}

    /// Drops what the agent has passed, and looks along its path again when that is due.
    void refresh(Agent& agent, const TickView& view);

private:
    void find(Agent& agent, const TickView& view);
    /// Adds the crossings of a stretch that begins after `walked` metres, up to `horizon`, which each moves on.
    void add_crossings(const Agent& agent, const Corridor::Stretch& stretch, double girth, double walked,
                       double& horizon);
    void note_end(const Agent& agent, const TickView& view, Vec2 comes_from, double walked);

    Passages* passages_;
    Transit found_;
    std::vector<Traversal> in_stretch_;
};

/// How far along its path an agent is from something that was this far when its transit was found.
[[nodiscard]] inline double distance_now(const Agent& agent, double distance_then) {
    return distance_then - glm::distance(agent.transit.found_at, agent.position());
}

/// Along its path, to the first thing for which it needs a turn. Infinity when there is none.
[[nodiscard]] double distance_to_transit(const Agent& agent);

/// From this far it asks for its turn, so that it can still stop outside the mouth.
[[nodiscard]] double asking_distance(const Agent& agent);

}  // namespace navscope
