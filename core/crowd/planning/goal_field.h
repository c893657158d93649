#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/search/query_filter.h"
#include "core/search/steppers/open_list.h"

namespace navscope {

/// One search for everybody with the same goal: Dijkstra's, backwards from the goal, which goes only as far as it is
/// asked to. A plain value, so that a snapshot can hold one half done.
class GoalField {
public:
    GoalField(std::shared_ptr<const NavMesh> mesh, const AreaCosts& costs, const MeshPoint& goal);

    [[nodiscard]] const MeshPoint& goal() const { return goal_; }
    [[nodiscard]] bool has_reached(PolygonId polygon) const { return nodes_[mesh_->number(polygon)].is_closed; }
    [[nodiscard]] bool is_exhausted() const { return open_.empty(); }
    [[nodiscard]] std::size_t bytes() const { return bytes_of(nodes_) + bytes_of(lanes_by_landing_); }

    /// Reaches one more polygon.
    void step();
    /// From a polygon that it has reached to the goal's.
    void trace(PolygonId start, std::vector<Hop>& hops) const;

private:
    struct Node {
        PolygonId polygon;
        /// The step from here towards the goal.
        Hop next;
        /// From `exit`, where the way leaves this polygon.
        double cost = infinity;
        Vec2 exit{0};
        bool is_closed = false;
    };

    void offer(const Node& node);

    std::shared_ptr<const NavMesh> mesh_;
    AreaCosts costs_;
    MeshPoint goal_;
    std::vector<const Lane*> lanes_by_landing_;
    std::vector<Node> nodes_;
    OpenList open_;
};

}  // namespace navscope
