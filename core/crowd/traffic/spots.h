#pragma once

#include <cstdint>
#include <functional>
#include <unordered_map>
#include <vector>

#include "core/crowd/motion/surface_mover.h"
#include "core/mesh/area.h"
#include "core/search/steppers/open_list.h"

namespace navscope {

struct Spot {
    MeshPoint place;
    /// Over the mesh, from the origin.
    double distance = 0;
    /// It is the origin itself when this is 0.
    std::uint32_t node = 0;
};

/// Lists spots to stand on round a point, in the order of their distance over the mesh. They lie on a triangular
/// lattice, or on a wall where that cuts the lattice off. Keeps its memory.
///
/// It is Dijkstra's search over the pieces into which the polygons cut the lattice's cells, so it finds its way through
/// an opening of any width, and never through a wall.
class SpotFinder {
public:
    struct Query {
        Terrain terrain;
        const AreaCosts* costs = nullptr;
        MeshPoint origin;
        double spacing = 1;
        std::size_t most_nodes = 0;
        /// The penalty for a short step, in metres. A way pays only the highest that it meets. Infinity bars the step.
        std::function<double(const MeshPoint& from, const MeshPoint& to)> toll;
        /// The penalty for standing on a spot. Infinity leaves it out.
        std::function<double(const Spot&)> penalty;
        /// Gets each spot in turn, and returns whether that is enough.
        std::function<bool(const Spot&)> take;
    };

    /// Returns whether `take` had enough.
    bool search(const Query& query);

    /// These two are of the last search. The way starts with the origin's polygon.
    [[nodiscard]] std::vector<PolygonId> way_to(const Spot& spot) const;
    [[nodiscard]] std::size_t nodes_used() const { return nodes_.size(); }

private:
    struct Node {
        /// The point of the polygon that is nearest to the middle of the cell.
        MeshPoint place;
        glm::ivec2 cell{0};
        std::uint32_t parent = no_index;
        double walked = infinity;
        double toll = infinity;
        /// The middle is in the polygon.
        bool is_whole = false;
        bool is_on_wall = false;
        bool is_closed = false;
    };

    [[nodiscard]] Vec2 middle_of(glm::ivec2 cell) const;
    [[nodiscard]] double distance_of(const Node& node) const;
    [[nodiscard]] Node piece_of(PolygonId polygon, glm::ivec2 cell) const;
    void offer(std::uint32_t parent, PolygonId polygon, glm::ivec2 cell, double length);
    void expand(std::uint32_t number);

    const Query* query_ = nullptr;
    std::vector<Node> nodes_;
    std::unordered_map<std::uint64_t, std::uint32_t> numbers_;
    /// An entry is twice a node's number, plus 1 when it stands for the node's spot.
    OpenList open_;
};

}  // namespace navscope
