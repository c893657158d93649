#include "core/search/queries/reachability.h"

#include "core/mesh/reachable_islands.h"

namespace navscope {

void Reachability::spread_over_islands(const NavMesh& mesh, PolygonId start, bool takes_links) {
    mesh_ = &mesh;
    by_islands_ = true;
    if (takes_links && !mesh.link_table().lanes.empty()) {
        reached_ = islands_reached(mesh, {&start, 1});
        return;
    }
    reached_.assign(mesh.island_count(), false);
    reached_[mesh.island(start)] = true;
}

void Reachability::spread_over_polygons(const QueryFilter& filter, std::span<const PolygonId> starts,
                                        bool takes_links) {
    mesh_ = &filter.mesh();
    by_islands_ = false;
    reached_.assign(mesh_->polygon_count(), false);
    const auto reach = [&](PolygonId polygon) {
        if (!filter.allows(polygon) || includes(polygon)) return;
        reached_[mesh_->number(polygon)] = true;
        waiting_.push_back(polygon);
    };
    for (const PolygonId start : starts) reach(start);
    while (!waiting_.empty()) {
        const PolygonId polygon = waiting_.back();
        waiting_.pop_back();
        for (const Edge& edge : mesh_->edges(polygon)) {
            if (!edge.is_wall()) reach(edge.neighbour);
        }
        for (const Lane& lane : mesh_->lanes_from(polygon)) {
            if (takes_links) reach(lane.to);
        }
    }
}

}  // namespace navscope
