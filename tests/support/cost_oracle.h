#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/mesh/nav_mesh.h"

namespace navscope {

/// The slow oracle for area costs, after Lanthier, Maheshwari and Sack, "Approximating shortest paths on weighted
/// polyhedral surfaces", 2001: Dijkstra's algorithm over points that are spread along every portal and link. Its cost
/// is that of a real path, and falls to the least as the spacing shrinks.
class CostOracle {
public:
    /// The mesh must outlast it.
    CostOracle(const NavMesh& mesh, const AreaCosts& costs, double spacing);

    /// Infinity when there is no way.
    [[nodiscard]] double cheapest(const MeshPoint& from, const MeshPoint& to) const;

private:
    struct Point {
        Vec2 place{0};
        /// Where a path goes on from here: two polygons at a portal, and one at a link's other end.
        std::array<PolygonId, 2> polygons;
        Vec2 onward = place;
        double link_cost = 0;
    };

    const NavMesh& mesh_;
    AreaCosts costs_;
    std::vector<Point> points_;
    /// By the polygon's number.
    std::vector<std::vector<std::uint32_t>> points_around_;
};

/// By how many percent `astar` costs more than the oracle's path, for each of some queries on a seeded level with walls
/// and areas that cost from 0.5 to 8. It is negative where `astar` does better than the oracle's spacing allows.
[[nodiscard]] std::vector<double> excess_with_area_costs(int seed);

}  // namespace navscope
