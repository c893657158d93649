#pragma once

#include <array>
#include <memory>
#include <vector>

#include "core/diagnose/engine/mesh_comparison.h"

namespace navscope::viewer {

/// An engine's or the game's mesh beside where the body fits, ready to be drawn.
struct ShownComparison : MeshComparison {
    using Triangles = std::vector<std::array<Vec3, 3>>;

    explicit ShownComparison(MeshComparison comparison);

    /// Whether just one of the two meshes has this point of the level.
    [[nodiscard]] bool differs_at(const Vec3& point) const;

    Triangles lost_triangles;
    Triangles unfit_triangles;
};

/// They follow the ground. Where there are too many to draw, the smallest are left out.
[[nodiscard]] ShownComparison::Triangles laid_on_ground(const NavMesh& mesh,
                                                        std::span<const MeshComparison::Piece> pieces);

/// Whether the mesh lies over or under the point, within about `height_reach` metres.
[[nodiscard]] bool covers(const NavMesh& mesh, const Vec3& point, double height_reach);

}  // namespace navscope::viewer
