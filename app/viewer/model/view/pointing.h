#pragma once

#include <optional>
#include <span>

#include "app/viewer/model/jobs/level.h"
#include "app/viewer/model/view/view_state.h"
#include "core/mesh/nav_mesh.h"

namespace navscope::viewer {

/// What the user sees along a ray.
struct Pointed {
    /// On the level, or on a block.
    std::optional<SceneHit> level;
    std::optional<ItemId> block;
    /// Absent when the level hides the mesh there.
    std::optional<MeshPoint> mesh;

    [[nodiscard]] std::optional<Vec3> point() const {
        if (mesh) return mesh->point;
        return level ? std::optional(level->point) : std::nullopt;
    }
};

struct BlockSolids {
    /// Null when there are none. Object `i` is block `i`.
    const Level* level = nullptr;
    std::span<const Block> blocks;
};

/// Passes through whatever is cut away, hidden or seen from behind, and in x-ray through the level to the mesh.
/// `mesh` may be null. It counts as seen where it lies up to `sunk` metres under the level's surface.
[[nodiscard]] Pointed point_at(const Level& level, const NavMesh* mesh, const Visibility& visibility, const Ray& ray,
                               double sunk, const BlockSolids& solids = {});

/// How far a mesh baked with these settings may lie under the ground, stairs included.
[[nodiscard]] double sunk_depth(const AgentType& agent, const BakeSettings& settings);

}  // namespace navscope::viewer
