#include "core/io/unity/unity_hierarchy.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <unordered_map>
#include <utility>

#include <fmt/format.h>
#include <glm/gtc/matrix_transform.hpp>

#include "core/io/limits.h"
#include "core/io/text/text.h"
#include "core/io/unity/unity_fields.h"

namespace navscope {
namespace {

glm::dquat unity_rotation(const YamlValue& value) {
    const glm::dquat rotation(unity_number(value["w"], 1), unity_vector(value));
    const double length = glm::length(rotation);
    return length > 0 && std::isfinite(length) ? rotation / length : glm::dquat(1, 0, 0, 0);
}

class UnityHierarchyBuilder {
public:
    UnityHierarchyBuilder(const UnityObjects& file, const Progress* progress)
        : objects_(file.objects), progress_(progress), members_(objects_.size()) {}

    Result<UnityHierarchy> build() && {
        std::vector<std::uint32_t> roots;
        for (std::uint32_t i = 0; i < objects_.size(); ++i) {
            const UnityObject& object = objects_[i];
            if (is_placed(i)) {
                const std::uint32_t parent = object.references[0].object;
                (is_placed(parent) ? members_[parent] : roots).push_back(i);
            } else if (is_game_object(object.owner) && !object.removed && unity_flag(object["m_Enabled"], true)) {
                members_[object.owner].push_back(i);
            }
        }
        made_.node_of.assign(objects_.size(), no_index);
        if (const Result<void> added = add(roots, no_index, 1); !added) return tl::unexpected(added.error());
        for (std::uint32_t i = 0; i < objects_.size(); ++i) {
            if (!is_placed(i) || made_.node_of[i] != no_index) continue;
            return fail(
                fmt::format("the parents of {} form a cycle", excerpt(objects_[objects_[i].owner]["m_Name"].text)));
        }
        return std::move(made_);
    }

private:
    [[nodiscard]] bool is_game_object(std::uint32_t index) const {
        return index != no_index && objects_[index].kind == UnityKind::game_object;
    }

    [[nodiscard]] bool is_placed(std::uint32_t index) const {
        return index != no_index && objects_[index].kind == UnityKind::transform &&
               is_game_object(objects_[index].owner);
    }

    [[nodiscard]] UnityNode node_under(const UnityNode& parent, const UnityObject& transform) const {
        const UnityObject& game_object = objects_[transform.owner];
        const glm::dquat rotation = unity_rotation(transform["m_LocalRotation"]);
        const glm::dmat4 moved = glm::translate(parent.to_world, unity_vector(transform["m_LocalPosition"]));
        return {
            .game_object = &game_object,
            .to_world = glm::scale(moved * glm::mat4_cast(rotation), unity_vector(transform["m_LocalScale"], Vec3{1})),
            .rotation = parent.rotation * rotation,
            .is_active = parent.is_active && !game_object.removed && unity_flag(game_object["m_IsActive"], true)};
    }

    Result<void> add(std::span<const std::uint32_t> siblings, std::uint32_t parent, std::size_t depth) {
        constexpr std::size_t longest_name = 256;
        if (!siblings.empty() && depth > hierarchy_depth_limit)
            return fail(fmt::format("its objects are nested more than {} deep", hierarchy_depth_limit));
        const UnityNode world;
        std::unordered_map<std::string, int> repeats;
        for (const std::uint32_t transform : siblings) {
            if (is_cancelled(progress_)) return fail("cancelled");
            const UnityNode& above = parent != no_index ? made_.nodes[parent] : world;
            UnityNode node = node_under(above, objects_[transform]);
            node.parent = parent;
            std::string name = (*node.game_object)["m_Name"].text;
            if (name.size() > longest_name) name = excerpt(name);
            if (name.empty()) name = "GameObject";
            for (int count = ++repeats[name]; count > 1; count = ++repeats[name]) name += fmt::format(" #{}", count);
            node.path = parent != no_index ? above.path + '/' + name : name;
            // Only a damaged file gives a GameObject a second Transform.
            for (const std::uint32_t component : std::exchange(members_[objects_[transform].owner], {}))
                node.components.push_back(&objects_[component]);
            const std::uint32_t index = made_.node_of[transform] = count_of(made_.nodes);
            made_.nodes.push_back(std::move(node));
            if (Result<void> added = add(members_[transform], index, depth + 1); !added) return added;
            made_.nodes[index].end = count_of(made_.nodes);
        }
        return {};
    }

    const std::vector<UnityObject>& objects_;
    const Progress* progress_;
    /// By object: the children of a Transform, and the components of a GameObject.
    std::vector<std::vector<std::uint32_t>> members_;
    UnityHierarchy made_;
};

}  // namespace

Vec3 UnityNode::scale() const {
    return {glm::length(to_world[0]), glm::length(to_world[1]), glm::length(to_world[2])};
}

glm::dmat4 UnityNode::unscaled() const {
    glm::dmat4 matrix = glm::mat4_cast(rotation);
    matrix[3] = to_world[3];
    return matrix;
}

const UnityObject* UnityNode::component(UnityKind kind) const {
    const auto found = std::ranges::find(components, kind, &UnityObject::kind);
    return found != components.end() ? *found : nullptr;
}

void UnityHierarchy::turn(const glm::dquat& rotation) {
    for (UnityNode& node : nodes) {
        node.to_world = glm::mat4_cast(rotation) * node.to_world;
        node.rotation = rotation * node.rotation;
    }
}

Result<UnityHierarchy> unity_hierarchy_of(const UnityObjects& file, const Progress* progress) {
    return UnityHierarchyBuilder(file, progress).build();
}

}  // namespace navscope
