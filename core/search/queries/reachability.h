#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/search/query_filter.h"

namespace navscope {

/// What can be reached from a place. Keeps its memory.
class Reachability {
public:
    /// By islands alone, which is quick and takes no account of excluded areas.
    void spread_over_islands(const NavMesh& mesh, PolygonId start, bool takes_links);
    /// Polygon by polygon.
    void spread_over_polygons(const QueryFilter& filter, std::span<const PolygonId> starts, bool takes_links);
    void spread_over_polygons(const QueryFilter& filter, PolygonId start, bool takes_links) {
        spread_over_polygons(filter, {&start, 1}, takes_links);
    }

    [[nodiscard]] bool includes(PolygonId polygon) const {
        return reached_[by_islands_ ? mesh_->island(polygon) : mesh_->number(polygon)];
    }

private:
    const NavMesh* mesh_ = nullptr;
    bool by_islands_ = true;
    std::vector<bool> reached_;
    std::vector<PolygonId> waiting_;
};

}  // namespace navscope
