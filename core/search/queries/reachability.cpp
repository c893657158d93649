#include "core/search/queries/reachability.h"

namespace navscope {

void Reachability::spread_over_islands(const NavMesh& mesh, PolygonId start, bool takes_links) {
    mesh_ = &mesh;
    by_islands_ = true;
    reached_.assign(mesh.island_count(), false);
    reached_[mesh.island(start)] = true;
    for (bool grew = takes_links; grew;) {
        grew = false;
        for (const Lane& lane : mesh.link_table().lanes) {
            if (!includes(lane.from) || includes(lane.to)) continue;
            reached_[mesh.island(lane.to)] = true;
            grew = true;
        }
    }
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
