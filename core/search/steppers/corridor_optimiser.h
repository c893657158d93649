#pragma once

#include <vector>

#include "core/search/steppers/funnel.h"

namespace navscope {

/// A corridor and the places within it that a path must pass, which can be improved once the funnel has shown where
/// the path runs.
class CorridorOptimiser {
public:
    /// From the start's polygon to the goal's.
    std::vector<Hop> hops;
    std::vector<Waypoint> waypoints;

    /// Gives the path its corridor, and makes a waypoint of each link and, if asked, of each change of cost.
    void initialise(const QueryFilter& filter, bool bends_at_cost_borders, Path& path);

    /// Slides each waypoint to where the corners on either side of it make cheapest, by Snell's law. False when none
    /// moved by a millimetre.
    bool slide_waypoints(const QueryFilter& filter, const Path& path);

    /// Where the path turns around a vertex that has equally good ground on its other side, such as the corner of a
    /// tile, takes the corridor around that side. False when there is no such corner.
    bool round_open_corners(const QueryFilter& filter, const Path& path);

    /// Gives a path that the funnel has finished its links and its cost, and drops the corners that add nothing.
    void finish(const QueryFilter& filter, Path& path) const;

private:
    [[nodiscard]] bool go_other_way_round(const QueryFilter& filter, std::size_t first, std::size_t last, Vec2 vertex);

    std::vector<Hop> detour_;
};

}  // namespace navscope
