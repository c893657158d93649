#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "core/mesh/nav_mesh.h"

namespace navscope {

/// A point worked out to be on an edge is off it by rounding alone, which is far less than this many metres.
inline constexpr double on_edge = 1e-8;

/// The polygons that a point is on: one, or more when it is on a portal or a vertex. Keeps its memory.
class TouchingPolygons {
public:
    struct Entry {
        PolygonId polygon;
        /// The earlier entry that it adjoins at the point; `no_index` for the first.
        std::uint32_t by_way_of = no_index;
    };

    void find(const NavMesh& mesh, PolygonId polygon, Vec2 point) {
        find(mesh, polygon, point, [](PolygonId) { return true; });
    }

    /// Passes only through the polygons that it accepts.
    template <class Accept>
    void find(const NavMesh& mesh, PolygonId polygon, Vec2 point, Accept accept) {
        entries_.assign(1, {polygon});
        for (std::uint32_t index = 0; index < entries_.size(); ++index) {
            for (const Edge& edge : mesh.edges(entries_[index].polygon)) {
                // No edge is so long that a point on it gives this much.
                if (std::abs(side(edge.from.plan(), edge.to.plan(), point)) > 0.01) continue;
                if (edge.is_wall() || !is_near_segment(edge.from.plan(), edge.to.plan(), point, on_edge)) continue;
                if (accept(edge.neighbour) && !includes(edge.neighbour)) entries_.push_back({edge.neighbour, index});
            }
        }
    }

    [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
    [[nodiscard]] bool includes(PolygonId polygon) const {
        return std::ranges::find(entries_, polygon, &Entry::polygon) != entries_.end();
    }

private:
    std::vector<Entry> entries_;
};

}  // namespace navscope
