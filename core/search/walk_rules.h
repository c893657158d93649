#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "core/mesh/nav_mesh.h"

namespace navscope {

/// A mesh as one query may walk it. The mesh and the costs must outlast this.
class WalkRules {
public:
    WalkRules() = default;
    WalkRules(const NavMesh& mesh, const AreaCosts& areas) : mesh_(&mesh), areas_(&areas) {
        excludes_ = (mesh.areas_used() & areas.excluded) != 0;
        double dearest = 0;
        for (std::uint64_t open = mesh.areas_used() & ~areas.excluded; open != 0; open &= open - 1) {
            cheapest_ground_ = std::min(cheapest_ground_, areas.costs[std::countr_zero(open)]);
            dearest = std::max(dearest, areas.costs[std::countr_zero(open)]);
        }
        uneven_ = dearest > cheapest_ground_;
    }

    [[nodiscard]] const NavMesh& mesh() const { return *mesh_; }
    /// Whether any of the mesh is closed to the query.
    [[nodiscard]] bool excludes() const { return excludes_; }
    /// Whether the ground that is open has more than one cost.
    [[nodiscard]] bool uneven() const { return uneven_; }
    [[nodiscard]] double cheapest_ground() const { return cheapest_ground_; }
    /// The least that a metre seen from above costs anywhere, links included: what a heuristic may count on.
    [[nodiscard]] double cheapest() const { return std::min(cheapest_ground_, mesh_->link_table().cheapest_metre); }

    [[nodiscard]] bool allows(PolygonId polygon) const { return !excludes_ || areas_->allows(mesh_->area_id(polygon)); }
    /// A portal into an excluded area is as good as a wall.
    [[nodiscard]] bool blocks(const Edge& edge) const { return edge.is_wall() || !allows(edge.neighbour); }
    /// For a metre of a polygon that is allowed.
    [[nodiscard]] double cost(PolygonId polygon) const {
        return uneven_ ? areas_->costs[mesh_->area_id(polygon)] : cheapest_ground_;
    }

private:
    const NavMesh* mesh_ = nullptr;
    const AreaCosts* areas_ = nullptr;
    double cheapest_ground_ = infinity;
    bool excludes_ = false;
    bool uneven_ = false;
};

/// A step of a corridor: the polygon that it leads to, and the lane that it takes there, if any.
struct Hop {
    PolygonId polygon;
    const Lane* lane = nullptr;
    /// Where the search crossed the portal or the lane, as a share of the way from its first end.
    double share = 0.5;
};

}  // namespace navscope
