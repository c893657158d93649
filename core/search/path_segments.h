#pragma once

#include <cstdint>

#include "core/search/path.h"
#include "core/search/portal.h"

namespace navscope {

/// A straight part of a path that lies within one polygon, or is a link.
struct PathSegment {
    PolygonId polygon;
    Vec2 from{0};
    Vec2 to{0};
    /// The corner that it leads towards.
    std::uint32_t corner = 0;
    std::uint32_t link = no_index;
};

/// Calls `visit(segment)` along a path that has a corridor.
template <class Visit>
void for_each_path_segment(const NavMesh& mesh, const Path& path, Visit visit) {
    auto link = path.links.begin();
    for (std::uint32_t corner = 1; corner < path.corners.size(); ++corner) {
        const Vec2 to = plan(path.corners[corner]);
        const std::uint32_t last = path.corner_polygons[corner];
        Vec2 from = plan(path.corners[corner - 1]);
        if (link != path.links.end() && link->corner + 1 == corner) {
            visit(PathSegment{path.corridor[last], from, to, corner, link++->link});
            continue;
        }
        for (std::uint32_t i = path.corner_polygons[corner - 1]; i < last; ++i) {
            const Edge& portal = portal_between(mesh, path.corridor[i], path.corridor[i + 1]);
            const Vec2 exit = best_crossing(portal.from.plan(), portal.to.plan(), from, to);
            visit(PathSegment{path.corridor[i], from, exit, corner});
            from = exit;
        }
        visit(PathSegment{path.corridor[last], from, to, corner});
    }
}

}  // namespace navscope
