// Cui, Harabor and Grastien, "Compromise-free pathfinding on a navigation mesh", 2017.
#pragma once

#include <cstdint>
#include <vector>

#include "core/base/flatten.h"
#include "core/mesh/touching.h"
#include "core/search/query_filter.h"
#include "core/search/steppers/decision.h"
#include "core/search/steppers/node_table.h"
#include "core/search/steppers/open_list.h"

namespace navscope {

/// The shortest path seen from above. A node is an interval of a portal with a root that sees all of it: the start,
/// or a corner that the path turns around. Floors may be stacked, since the search moves only through portals.
///
/// An interval is kept as two rays from its root through vertices of the mesh, never as rounded points, so every test
/// of a vertex against it is exact.
template <class Observer>
class Polyanya {
public:
    /// Excluded areas are walls; costs and links play no part. The observer must outlast the search.
    void begin(const QueryFilter& filter, const MeshPoint& start, const MeshPoint& goal, Observer& observer);

    /// Takes one entry from the open list. False when there is no more to do.
    NAVSCOPE_FLATTEN bool step();

    /// From the goal back to the start; nothing when the search did not reach it.
    void append_hops_backwards(std::vector<Hop>& hops) const;
    [[nodiscard]] const SearchEffort& effort() const { return open_.effort(); }
    [[nodiscard]] double last_f() const { return open_.last_popped_f(); }

private:
    struct Root {
        Vec2 point{0};
        double g = 0;
        /// Twice the number of the wall edge at the corner, and one more for a left turn; `no_index` for the start.
        std::uint32_t id = no_index;
    };
    struct Node {
        Root root;
        /// Directions from the root. Both are zero for a root that lies on the polygon.
        Vec2 right{0};
        Vec2 left{0};
        /// The polygon beyond the interval.
        PolygonId polygon;
        std::uint32_t parent = no_index;
    };
    /// A vertex, as the edge of a polygon that leaves it on the hand to which the path turns: `hand` is 1 for the
    /// right, where the vertex is the edge's first, and −1 for the left.
    struct Pivot {
        PolygonId polygon;
        std::size_t edge = 0;
        int hand = 1;
    };
    struct Turn {
        Pivot pivot;
        std::uint32_t node = 0;
        Root from;
        Vec2 heading{0};
    };

    void expand(std::uint32_t number);
    void look_through(std::uint32_t parent, const Root& root, std::size_t edge, Vec2 right, Vec2 left);
    void push(const Node& node, Vec2 right_end, Vec2 left_end);
    [[nodiscard]] std::uint32_t stand_on(PolygonId polygon, const Root& root, std::uint32_t parent);
    void take_turns();
    void turn_round(const Turn& corner);
    [[nodiscard]] Pivot across(const Pivot& pivot) const;
    [[nodiscard]] std::uint32_t corner_id(const Pivot& pivot) const;

    QueryFilter filter_;
    const NavMesh* mesh_ = nullptr;
    Observer* observer_ = nullptr;
    Vec2 goal_{0};
    PolygonId goal_polygon_;
    TouchingPolygons at_start_;
    TouchingPolygons at_goal_;
    std::vector<Node> nodes_;
    std::vector<Turn> turns_;
    /// By root: the least g with which the search has turned there.
    NodeTable<double> best_g_;
    OpenList open_;
    std::uint32_t last_ = no_index;
};

}  // namespace navscope
