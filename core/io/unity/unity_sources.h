#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/executor.h"
#include "core/base/result.h"
#include "core/io/unity/unity_hierarchy.h"
#include "core/io/unity/unity_navmesh.h"
#include "core/io/unity/unity_project.h"
#include "core/project/items/block.h"

// What Unity collects for its bakes.

namespace navscope {

/// A NavMeshSurface, or the bake of a whole scene in the old Navigation window.
struct UnitySurface {
    /// The first four are the values of Collect Objects.
    enum class Mode : std::uint8_t { all, volume, children, with_modifier, navigation_static };

    Mode mode = Mode::all;
    /// `no_index` for the old bake, and for the surface that is assumed in a file that has none.
    std::uint32_t node = no_index;
    /// The component or the scene's settings. The assumed surface has one with no fields.
    UnityObject object;
    /// Among the level's agent types.
    std::size_t agent_type = 0;
    /// Nothing when its data says where it lies.
    std::optional<UnityPlacement> placement;

    [[nodiscard]] bool is_baked() const { return object.references[0].file_id != 0; }
};

/// A renderer's mesh, a collider, a terrain, a modifier volume or an unread prefab that some surface collects.
struct UnitySource {
    std::uint32_t node = 0;
    const UnityObject* component = nullptr;
    /// The node's path, with a suffix for all but its first piece of geometry.
    std::string name;
    /// By agent type: Unity's area, or nothing when it is not in that type's bake.
    std::vector<std::optional<int>> areas;
};

/// A scene or a prefab as navigation sees it.
struct UnityLevel {
    const UnityObjects* file = nullptr;
    UnityHierarchy hierarchy;
    /// The agent types that have a surface come first. The others bake what the first one does.
    UnityNavigationSettings settings;
    /// Never empty, and sorted by agent type.
    std::vector<UnitySurface> surfaces;
    std::vector<UnitySource> sources;
    /// When all its surfaces lie on their side: the rotation of the first, which the hierarchy has been turned out of.
    std::optional<glm::dquat> plane;
    /// It is a prefab with no surface, so its marked cubes are our blocks.
    bool is_markup = false;
    std::vector<std::string> warnings;
};

/// Finds the surfaces and what they collect. A level whose surfaces all lie on their side is turned into their plane.
/// It fails only when it is cancelled.
[[nodiscard]] Result<UnityLevel> unity_level_of(const UnityObjects& file, UnityHierarchy hierarchy,
                                                UnityNavigationSettings settings, bool is_prefab,
                                                const Progress* progress);

/// Whether a modifier or a modifier volume affects an agent type.
[[nodiscard]] bool affects_agent_type(const UnityObject& modifier, std::int64_t agent_type_id);

/// The shape of an upright cube or ramp of the kind that our export writes, in a level that is markup.
[[nodiscard]] std::optional<Block::Shape> unity_block_shape(const UnityLevel& level, const UnityNode& node);

/// Around a transformed box.
[[nodiscard]] Box unity_box_bounds(const glm::dmat4& transform, const Vec3& centre, const Vec3& size);

}  // namespace navscope
