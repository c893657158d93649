#include "app/viewer/overlays/state_looks.h"

#include <array>

#include "app/viewer/theme.h"

namespace navscope::viewer {

const StateLook& look_of(AgentState state) {
    static constexpr std::array<StateLook, agent_state_count> looks{{
        {"Standing", theme::standing, "It has no destination."},
        {"Waiting for a path", theme::waiting, "Its path request is in the queue."},
        {"Walking", theme::walking, "It is following its path."},
        {"Crossing a link", theme::crossing, "It is off the ground, between a link's ends."},
        {"Giving way", theme::giving_way, "It has moved aside for an agent that has right of way."},
        {"Arrived", theme::good, "It is at its destination, or at its own place near it."},
        {"No path", theme::no_path, "It or its destination is off the mesh, or the destination is unreachable.", true},
        {"Blocked", theme::blocked, "Other agents or obstacles stop it from moving forward.", true},
        {"Circling", theme::circling, "It turns too slowly for its speed, so it circles its destination.", true},
        {"Jittering", theme::jittering, "It moves back and forth, and makes no progress.", true},
        {"Scraping a wall", theme::scraping, "Its collider is wider than the radius that the mesh was baked for.",
         true},
        {"Queuing", theme::queuing, "It waits for its turn at a narrow passage or a link, or behind another agent."},
    }};
    return looks[static_cast<std::size_t>(state)];
}

}  // namespace navscope::viewer
