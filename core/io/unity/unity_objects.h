#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "core/geometry/indexes.h"
#include "core/io/unity/unity_yaml.h"
#include "core/scene/scene.h"

namespace navscope {

/// The classes and scripts that navigation depends on.
enum class UnityKind : std::uint8_t {
    game_object,
    transform,
    mesh,
    probuilder_mesh,
    mesh_filter,
    mesh_renderer,
    lod_group,
    terrain,
    box_collider,
    sphere_collider,
    capsule_collider,
    mesh_collider,
    terrain_collider,
    scene_settings,
    surface,
    /// NavMeshPlus's component, which adds sprites, tilemaps and 2D colliders to a surface's bake.
    sprite_collector,
    modifier,
    modifier_volume,
    link,
    off_mesh_link,
    obstacle,
    agent,
    /// Stands for what could not be read of a prefab instance. The text of its fields says why.
    unread_prefab,
};

/// Points at an object of the same `UnityObjects`, at one in another file, or at nothing.
struct UnityReference {
    std::uint32_t object = no_index;
    std::string guid;
    std::int64_t file_id = 0;

    [[nodiscard]] bool is_set() const { return object != no_index || !guid.empty(); }
};

struct UnityObject {
    UnityKind kind = UnityKind::game_object;
    /// Those that we use, with overrides applied. Instances of a prefab share them. Never null.
    std::shared_ptr<const YamlValue> fields;
    /// Of a component: its GameObject.
    std::uint32_t owner = no_index;
    /// A transform's parent, a mesh, a surface's data, or the two ends of a link.
    std::array<UnityReference, 2> references;
    /// Of a mesh, which is decoded only if it is used: its text, or the mesh of a model.
    const UnityDocument* document = nullptr;
    std::shared_ptr<const Scene> geometry;
    /// An instance has removed it, or it is a renderer of a lower level of detail.
    bool removed = false;

    [[nodiscard]] const YamlValue& operator[](std::string_view key) const { return (*fields)[key]; }
};

/// What a scene, a prefab, an asset or a model holds, with its prefab instances expanded.
struct UnityObjects {
    std::vector<UnityObject> objects;
    /// By the file ids with which other files point at them.
    std::unordered_map<std::int64_t, std::uint32_t> by_id;

    std::uint32_t add(UnityKind kind, YamlValue fields, std::uint32_t owner = no_index) {
        objects.push_back({kind, std::make_shared<const YamlValue>(std::move(fields)), owner});
        return count_of(objects) - 1;
    }
    /// `no_index` when there is none.
    [[nodiscard]] std::uint32_t find(std::int64_t file_id) const {
        const auto found = by_id.find(file_id);
        return found != by_id.end() ? found->second : no_index;
    }
};

}  // namespace navscope
