#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <glm/gtc/quaternion.hpp>
#include <glm/mat4x4.hpp>

#include "core/base/executor.h"
#include "core/base/result.h"
#include "core/io/unity/unity_objects.h"

namespace navscope {

/// A GameObject in its place.
struct UnityNode {
    const UnityObject* game_object = nullptr;
    /// Such as "Level/Walls/Cube". The second sibling of one name is "Cube #2".
    std::string path;
    std::uint32_t parent = no_index;
    /// Its descendants are the nodes after it, up to this one.
    std::uint32_t end = 0;
    glm::dmat4 to_world{1};
    glm::dquat rotation{1, 0, 0, 0};
    /// It and all its ancestors are.
    bool is_active = true;
    /// Those that are enabled.
    std::vector<const UnityObject*> components;

    [[nodiscard]] Vec3 position() const { return to_world[3]; }
    /// Unity's lossy scale, without signs.
    [[nodiscard]] Vec3 scale() const;
    /// To the world with no scale, which is how Unity places surfaces and links.
    [[nodiscard]] glm::dmat4 unscaled() const;
    /// The first of its kind, or null.
    [[nodiscard]] const UnityObject* component(UnityKind kind) const;
};

struct UnityHierarchy {
    /// Each comes before its children.
    std::vector<UnityNode> nodes;
    /// By object: the node of a Transform, and otherwise `no_index`.
    std::vector<std::uint32_t> node_of;

    /// Turns everything about the origin.
    void turn(const glm::dquat& rotation);
};

/// Refuses transforms that form a cycle or are nested too deeply. The objects must outlast the result.
[[nodiscard]] Result<UnityHierarchy> unity_hierarchy_of(const UnityObjects& file, const Progress* progress);

}  // namespace navscope
