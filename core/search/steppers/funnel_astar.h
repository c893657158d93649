// A* in which each node carries the funnel of its corridor. The folder's README has the argument for its bound.
#pragma once

#include <cstdint>
#include <vector>

#include "core/base/flatten.h"
#include "core/search/query_filter.h"
#include "core/search/steppers/decision.h"
#include "core/search/steppers/funnel_tree.h"
#include "core/search/steppers/node_table.h"
#include "core/search/steppers/open_list.h"

namespace navscope {

/// A node is a corridor into a polygon. Its f is the cost of the taut path that passes through its last portal and
/// then goes straight to the goal, and its position is where that path crosses the portal. Lengths are seen from above.
template <class Observer>
class FunnelAStar {
public:
    /// The observer must outlast the search.
    void begin(const QueryFilter& filter, const MeshPoint& start, const MeshPoint& goal, const SearchOptions& options,
               Observer& observer);

    /// Takes one entry from the open list. False when there is no more to do.
    bool step();

    /// From the goal back to the start; nothing when the search did not reach it.
    void append_hops_backwards(std::vector<Hop>& hops) const;
    /// Whether the search has found the path's corners, and no change of its corridor can shorten it.
    [[nodiscard]] bool has_final_corners() const { return has_final_corners_; }
    /// Gives those corners to a path that has its corridor.
    void read_corners(Path& path) const;

    [[nodiscard]] const SearchEffort& effort() const { return open_.effort(); }
    [[nodiscard]] double last_f() const { return open_.last_popped_f(); }

private:
    struct Node {
        /// Its entry on the open list. A lazy list also holds the entries that it had before.
        OpenList::Entry entry;
        PolygonId polygon;
        /// Of the polygon before. Null at the start, after a link, and for the goal's own node.
        const Edge* portal = nullptr;
        FunnelTree::Sides funnel;
        std::uint32_t parent = no_index;
        /// The polygon's node before this one.
        std::uint32_t sibling = no_index;
        /// In `restarts_`, for a node whose funnel begins on a cost border or at a link's end.
        std::uint32_t restart = no_index;
        /// A funnel whose apex is this corner or a later one covers neither the goal nor the start of a link.
        std::uint32_t clear_from = 0;
        bool closed = false;
    };
    struct Estimate {
        Vec2 position{0};
        double f = 0;
        double h = 0;

        /// Makes g + h equal to f to the bit, so that a trace gives the order of the open list.
        void round_h() { h = f - (f - h); }
    };

    // GCC ignores such an attribute on the definition once the class has been instantiated.
    [[nodiscard]] NAVSCOPE_FLATTEN bool take_next_simply();
    // `Simple` stands for `is_simple_`, so that the usual search is compiled without the tests that it does not need.
    template <bool Simple>
    [[nodiscard]] bool take_next();
    template <bool Simple>
    void cross(std::uint32_t parent, const Edge& portal, double cost);
    void cross_cost_border(std::uint32_t parent, const Edge& portal);
    void take_exits(std::uint32_t parent);
    NAVSCOPE_OUT_OF_LINE void restart(std::uint32_t parent, const Hop& hop, Vec2 point, double g);
    template <bool Simple>
    void offer_last(std::uint32_t site);
    template <bool Simple>
    [[nodiscard]] bool settles_among_siblings(Node& fresh);
    template <bool Simple>
    [[nodiscard]] bool covers(const Node& node, const Node& other, double tolerance) const;
    template <bool Simple>
    [[nodiscard]] Estimate estimate_for(const Node& node) const;
    template <bool Simple>
    [[nodiscard]] double cost_of(PolygonId polygon) const {
        return Simple ? filter_.cheapest() : filter_.cost(polygon);
    }
    [[nodiscard]] bool has_exit(PolygonId polygon) const;
    void report(Decision::Kind kind, std::uint32_t id, const Node& node) const;

    QueryFilter filter_;
    SearchOptions options_;
    Observer* observer_ = nullptr;
    MeshPoint start_;
    MeshPoint goal_;
    /// That of the nodes which end the search. Where something is cheaper than the goal's ground, being in its polygon
    /// does not, and the goal has a node of its own with no valid polygon.
    PolygonId last_polygon_;
    /// There is one cost, no link, and the Euclidean heuristic with no weight.
    bool is_simple_ = false;
    bool has_final_corners_ = false;
    FunnelTree corners_;
    std::vector<Node> nodes_;
    std::vector<Hop> restarts_;
    /// By polygon, and one more for the goal's own node.
    NodeTable<std::uint32_t> latest_;
    OpenList open_;
    std::uint32_t last_ = no_index;
};

}  // namespace navscope
