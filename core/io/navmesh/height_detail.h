#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/mesh/nav_mesh.h"

namespace navscope {

// The triangles that give a polygon its heights, for formats whose polygons differ from ours.

using GroundTriangle = std::array<GridVertex, 3>;

/// A vertex that was put on an edge is off it by rounding alone, which is less than this many grid units.
inline constexpr double edge_slack = 3;

[[nodiscard]] std::vector<GroundTriangle> ground_of(const NavMesh& mesh, PolygonId polygon);

/// How far inside a convex, counter-clockwise ring the point is, in grid units; negative outside.
[[nodiscard]] double depth_within(std::span<const GridVertex> ring, Vec2 units);

/// The triangles, wound either way, cut to a convex ring and made counter-clockwise.
[[nodiscard]] std::vector<GroundTriangle> ground_within(std::span<const GridVertex> ring,
                                                        std::span<const GroundTriangle> ground);

/// Whether the triangles have the ring's area, to the rounding of their vertices.
[[nodiscard]] bool covers(std::span<const GroundTriangle> ground, std::span<const GridVertex> ring);

/// The ring with a corner wherever `ground` has a vertex on or about an edge, moved onto that edge.
[[nodiscard]] std::vector<GridVertex> with_bends(std::span<const GridVertex> ring,
                                                 std::span<const GroundTriangle> ground);

/// Fills a ring that is convex to within rounding, using all of its corners and no other point on its edges. Inside
/// it the result follows `ground`, with no more than `most_inner` of its vertices. Empty when the ring is tangled.
[[nodiscard]] std::vector<GroundTriangle> refill(std::span<const GridVertex> ring,
                                                 std::span<const GroundTriangle> ground, std::size_t most_inner);

}  // namespace navscope
