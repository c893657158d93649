#pragma once

#include <cstdint>

#include "core/mesh/tile.h"
#include "core/search/options.h"

namespace navscope {

/// One thing that a search did with one node.
struct Decision {
    enum class Kind : std::uint8_t {
        /// Put on the open list for the first time.
        pushed,
        /// Already open, and now reached a better way.
        improved,
        /// Already closed, and opened again for a better way.
        reopened,
        /// Taken from the open list to be expanded.
        popped,
        /// Taken from the open list, and it holds the goal.
        reached,
        /// Taken from the open list and thrown away: a better way has been found since it was put there.
        discarded,
        /// A neighbour that is closed.
        skipped_closed,
        /// A neighbour that is known by a way at least as good.
        skipped_no_better,
    };

    Kind kind = Kind::pushed;
    /// The search's own name for the node, counted in the order in which nodes were made.
    std::uint32_t id = 0;
    /// What users see: a polygon's number, a cell's number, or for `shortest` the number of an interval.
    std::uint32_t node = 0;
    /// Not valid for a cell.
    PolygonId polygon;
    /// Where the node is; for `shortest`, the interval's root. The height counts only for a cell.
    Vec3 position{0};
    /// The cost from the start to `position`, and the estimate from there to the goal.
    double g = 0;
    double h = 0;
    /// For `shortest`: the ends of the interval.
    Vec2 left{0};
    Vec2 right{0};
    /// The link by which it was reached, if any.
    std::uint32_t link = no_index;
    /// Its polygon already has a node, for another way in.
    bool has_sibling = false;
};

/// One look of the funnel through one portal.
struct FunnelStep {
    enum class Kind : std::uint8_t {
        /// The apex is on the portal, which therefore hides nothing.
        passed,
        /// The portal's ends become the funnel's sides.
        opened,
        tightened_left,
        tightened_right,
        tightened_both,
        /// The portal is wider than the funnel.
        unchanged,
        /// The portal lies wholly beyond the left side, whose end becomes a corner.
        corner_left,
        corner_right,
        finished,
        /// The path must pass through the portal's one point, to take a link or to bend where the cost changes.
        waypoint,
    };

    Kind kind = Kind::passed;
    /// Portal i leads out of polygon i of the corridor. The last is the end of the path.
    std::uint32_t portal = 0;
    /// After the step; for a corner, just before the apex moves. A funnel with no sides has both at its apex.
    Vec3 apex{0};
    Vec3 left{0};
    Vec3 right{0};
};

/// Looking through it along the corridor.
struct Portal {
    Vec3 left{0};
    Vec3 right{0};
};

/// The observer of a search that nobody watches. Steppers hand over functions that make their records, so with this
/// one no record is ever made.
struct NoObserver {
    void search_begun(Algorithm /*algorithm*/) {}
    void funnel_begun() {}
    template <class MakeDecision>
    void decided(MakeDecision /*make*/) {}
    template <class MakeStep>
    void funnelled(MakeStep /*make*/) {}
};

}  // namespace navscope
