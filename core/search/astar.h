// Hart, Nilsson and Raphael, "A formal basis for the heuristic determination of minimum cost paths", 1968.
#pragma once

#include <cstdint>
#include <vector>

#include "core/mesh/nav_mesh.h"
#include "core/search/open_list.h"

namespace navscope {

/// A* with a node for each polygon, placed on the portal that leads into it where the way from its parent to the goal
/// is shortest. Lengths are seen from above.
class AStar {
public:
    /// The mesh must outlast the search, and the two ends be on one island.
    void begin(const NavMesh& mesh, const MeshPoint& start, const MeshPoint& goal);

    /// Expands one node. False when there is no more to do.
    bool step();

    /// From the start to the goal, once the search has ended.
    void corridor(std::vector<PolygonId>& polygons) const;
    [[nodiscard]] std::uint32_t expanded() const { return expanded_; }

private:
    struct Node {
        Vec2 position{0};
        double g = 0;
        double f = 0;
        PolygonId polygon;
        std::uint32_t parent = no_index;
        /// Nodes left over from earlier searches have older numbers, so none needs clearing.
        std::uint32_t search = 0;
        bool closed = false;
    };

    const NavMesh* mesh_ = nullptr;
    Vec2 goal_{0};
    std::uint32_t goal_node_ = 0;
    std::uint32_t search_ = 0;
    std::uint32_t expanded_ = 0;
    /// By polygon number.
    std::vector<Node> nodes_;
    OpenList open_;
};

}  // namespace navscope
