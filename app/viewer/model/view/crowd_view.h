#pragma once

#include <optional>

#include "core/geometry/vector.h"

namespace navscope::viewer {

/// What is drawn of agents and obstacles besides their bodies.
struct CrowdView {
    bool velocities = true;
    bool corners = true;
    bool corridor = false;
    bool neighbour_range = false;
    bool neighbours = false;
    bool walls = false;
    bool trails = false;
    /// Otherwise these are drawn for the selected agents only.
    bool for_all = false;
    bool rebuilt_tiles = true;
    /// These are drawn for all agents.
    bool turns = true;
    bool places = true;
    bool heat = true;
    /// When both crowds run: ours has the bodies, and the engine's the rings beside them.
    bool own_crowd_first = false;

    // These last one frame.
    struct Brush {
        Vec3 centre{0};
        double radius = 0;
    };
    std::optional<Brush> brush;
};

}  // namespace navscope::viewer
