#pragma once

#include <vector>

#include "tests/support/level_builder.h"

namespace navscope {

/// Flat ground as convex, counter-clockwise pieces, with no two parts that meet at a point alone.
struct FlatGround {
    std::vector<std::vector<Vec2>> pieces;

    /// Whether every point of the segment is on some piece.
    [[nodiscard]] bool covers(Vec2 from, Vec2 to) const;
    /// The pieces as faces, half of them wound the other way.
    [[nodiscard]] Scene faces(const Placement& placement = {}) const;
};

/// Ground on a small integer grid, where collinear vertices are the rule: rectangles that meet at T-junctions, half
/// squares and holes.
[[nodiscard]] FlatGround random_flat_ground(Random& random, int size);

/// The slow oracle for exact searches, which knows nothing of portals: Dijkstra's algorithm over every pair of
/// vertices that see each other.
class VisibilityGraph {
public:
    explicit VisibilityGraph(FlatGround ground);

    /// Infinity when there is no way.
    [[nodiscard]] double shortest(Vec2 from, Vec2 to) const;

private:
    FlatGround ground_;
    std::vector<Vec2> vertices_;
    std::vector<std::vector<double>> lengths_;
};

/// The same on any mesh, stacked or not, with rays along the surface to say which vertices see each other.
[[nodiscard]] double shortest_by_rays(const NavMesh& mesh, const MeshPoint& from, const MeshPoint& to);

/// A vertex, a point on an edge or a point within a polygon.
[[nodiscard]] MeshPoint random_end(const NavMesh& mesh, Random& random);

}  // namespace navscope
