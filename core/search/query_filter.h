#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "core/mesh/nav_mesh.h"

namespace navscope {

/// Which polygons one query may enter and what they cost, like Detour's dtQueryFilter. The mesh and the costs must
/// outlast this.
class QueryFilter {
public:
    QueryFilter() = default;
    QueryFilter(const NavMesh& mesh, const AreaCosts& areas) : mesh_(&mesh), areas_(&areas) {
        excludes_ = (mesh.areas_used() & areas.excluded) != 0;
        double highest = 0;
        for (std::uint64_t open = mesh.areas_used() & ~areas.excluded; open != 0; open &= open - 1) {
            cheapest_ground_ = std::min(cheapest_ground_, areas.costs[std::countr_zero(open)]);
            highest = std::max(highest, areas.costs[std::countr_zero(open)]);
        }
        has_several_costs_ = highest > cheapest_ground_;
        cheapest_ = std::min(cheapest_ground_, mesh.link_table().cheapest_metre);
        is_plain_ = !has_several_costs_ && mesh.link_table().lanes.empty();
    }

    [[nodiscard]] const NavMesh& mesh() const { return *mesh_; }
    /// Whether any of the mesh is closed to the query.
    [[nodiscard]] bool excludes() const { return excludes_; }
    /// Whether the ground that is open has more than one cost.
    [[nodiscard]] bool has_several_costs() const { return has_several_costs_; }
    /// Whether there is one cost and no link, so that the shortest path also has the lowest cost.
    [[nodiscard]] bool is_plain() const { return is_plain_; }
    [[nodiscard]] double cheapest_ground() const { return cheapest_ground_; }
    /// The least that a metre seen from above costs anywhere, links included: what a heuristic may count on.
    [[nodiscard]] double cheapest() const { return cheapest_; }

    [[nodiscard]] bool allows(PolygonId polygon) const { return !excludes_ || areas_->allows(mesh_->area_id(polygon)); }
    /// A portal into an excluded area counts as a wall.
    [[nodiscard]] bool blocks(const Edge& edge) const { return edge.is_wall() || !allows(edge.neighbour); }
    /// Whether a portal of `polygon` leads into a dead end that cannot be on the way to `goal`.
    [[nodiscard]] bool is_dead_end(PolygonId polygon, const Edge& portal, PolygonId goal) const {
        if (!is_plain_ || portal.neighbour.tile != polygon.tile) return false;
        const std::vector<TileShape::DeadEndPlace>& dead_ends = mesh_->tile(polygon).shape->dead_ends;
        const TileShape::DeadEndPlace beyond = dead_ends[portal.neighbour.index];
        if (beyond.number <= dead_ends[polygon.index].number) return false;
        return goal.tile != polygon.tile || dead_ends[goal.index].number - beyond.number >= beyond.end - beyond.number;
    }
    /// Calls `visit(portal)` for those of the polygon that are open and are no dead end.
    template <class Visit>
    void for_each_way_on(PolygonId polygon, PolygonId goal, Visit&& visit) const {
        const Tile& tile = mesh_->tile(polygon);
        const bool may_enter_dead_ends = !is_plain_ || polygon.tile == goal.tile;
        for (const std::uint32_t place : tile.portals_of(polygon.index, may_enter_dead_ends)) {
            const Edge& portal = tile.edges[place];
            if (allows(portal.neighbour) && !(may_enter_dead_ends && is_dead_end(polygon, portal, goal))) visit(portal);
        }
    }
    /// For a metre of a polygon that is allowed.
    [[nodiscard]] double cost(PolygonId polygon) const {
        if (!has_several_costs_) [[likely]]
            return cheapest_ground_;
        return areas_->costs[mesh_->area_id(polygon)];
    }

private:
    const NavMesh* mesh_ = nullptr;
    const AreaCosts* areas_ = nullptr;
    double cheapest_ground_ = infinity;
    double cheapest_ = infinity;
    bool excludes_ = false;
    bool has_several_costs_ = false;
    bool is_plain_ = true;
};

/// A step of a corridor: the polygon that it leads to, and the lane that it takes there, if any.
struct Hop {
    PolygonId polygon;
    const Lane* lane = nullptr;
    /// Where the search crossed the portal or the lane, as a share of the way from its first end.
    double share = 0.5;
    /// Of the polygon before. Null for a lane, and where the search did not note it.
    const Edge* portal = nullptr;
};

}  // namespace navscope
