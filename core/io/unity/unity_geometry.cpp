#include "core/io/unity/unity_geometry.h"

#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>

#include <fmt/format.h>
#include <glm/gtc/matrix_transform.hpp>

#include "core/geometry/grid.h"
#include "core/io/placed_mesh.h"
#include "core/io/text/text.h"
#include "core/io/unity/unity_fields.h"
#include "core/io/unity/unity_meshes.h"
#include "core/io/unity/unity_terrain.h"

namespace navscope {
namespace {

class UnitySceneBuilder {
public:
    UnitySceneBuilder(const UnityLevel& level, UnityFiles& files) : level_(level), files_(files) {}

    Result<Scene> build() && {
        if (const std::uint32_t node = level_.surfaces.front().node; node != no_index) {
            const Vec2 origin = plan(level_.hierarchy.nodes[node].position());
            if (glm::length(origin) < world_limit) scene_.cell_origin = origin;
        }
        std::set<const UnityObject*> collected_prefabs;
        for (const UnitySource& source : level_.sources) {
            if (is_cancelled(files_.project.progress())) return fail("cancelled");
            if (source.component->kind == UnityKind::unread_prefab) {
                collected_prefabs.insert(source.component);
            } else if (const Result<void> added = add(source); !added) {
                return fail(fmt::format("object {}: {}", excerpt(source.name), added.error().message));
            }
        }
        // One that no surface collects may still hold links, obstacles or agents.
        for (const UnityNode& node : level_.hierarchy.nodes) {
            const UnityObject* prefab = node.is_active ? node.component(UnityKind::unread_prefab) : nullptr;
            if (prefab != nullptr)
                note_unread("prefab", node.path, prefab->fields->text, collected_prefabs.contains(prefab));
        }
        for (const UnitySurface& surface : level_.surfaces) note_other_sources(surface);
        for (const auto& [cause, unread] : unread_) {
            const std::string others = unread.count > 1 ? fmt::format(" (and {} more)", unread.count - 1) : "";
            scene_.unread.push_back(
                {unread.first,
                 fmt::format(R"(The {} of "{}"{} was not read: {}.)", cause.first, unread.first, others, cause.second),
                 unread.affects_ground});
        }
        return std::move(scene_);
    }

private:
    using Mesh = Result<std::shared_ptr<const Scene>>;

    /// The objects that have one cause in common.
    struct Unread {
        std::string first;
        std::size_t count = 0;
        bool affects_ground = false;
    };

    void note_unread(std::string what, const std::string& name, const std::string& why, bool affects_ground = true) {
        Unread& unread = unread_.try_emplace({std::move(what), why}, Unread{name}).first->second;
        ++unread.count;
        unread.affects_ground |= affects_ground;
    }

    /// Scripts can add to what a surface bakes.
    void note_other_sources(const UnitySurface& surface) {
        if (surface.node == no_index) return;
        const UnityNode& node = level_.hierarchy.nodes[surface.node];
        const auto is_collected = [&](const UnitySource& source) {
            return source.areas[surface.agent_type] && source.component->kind != UnityKind::modifier_volume;
        };
        if (node.component(UnityKind::sprite_collector) != nullptr || surface.object["m_OverrideByGrid"].is_set()) {
            note_unread("2D geometry", node.path, "navscope does not read sprites, tilemaps and 2D colliders");
        } else if (surface.object.references[0].is_set() && std::ranges::none_of(level_.sources, is_collected)) {
            note_unread("ground", node.path,
                        "its NavMeshSurface is baked, but collects nothing in this file; if the ground is in another "
                        "scene, list both in a project");
        }
    }

    static Mesh shared(Result<Scene> mesh) {
        return std::move(mesh).map([](Scene&& read) { return std::make_shared<const Scene>(std::move(read)); });
    }

    Mesh decoded(const UnityObject& object) {
        if (object.geometry) return object.geometry;
        const auto [entry, is_new] = decoded_.try_emplace(object.document);
        if (is_new) {
            entry->second = shared(object.kind == UnityKind::mesh ? decode_unity_mesh(*object.document)
                                                                  : decode_probuilder_mesh(*object.document));
        }
        return entry->second;
    }

    Mesh mesh_in_other_file(const UnityReference& reference) {
        if (reference.guid == unity_built_in_guid) {
            std::optional<Scene> mesh = unity_built_in_mesh(reference.file_id);
            if (!mesh)
                return fail(fmt::format("built-in mesh {} is not known; replace it with a model", reference.file_id));
            return shared(std::move(*mesh));
        }
        return files_.load(reference.guid).and_then([&](const UnityObjects* file) -> Mesh {
            const auto is_mesh = [](const UnityObject& object) { return object.kind == UnityKind::mesh; };
            const std::uint32_t index = file->find(reference.file_id);
            if (index != no_index && is_mesh(file->objects[index])) return decoded(file->objects[index]);
            // Unity may name a model's mesh otherwise than we do, but a model with only one leaves no doubt.
            if (std::ranges::count_if(file->objects, is_mesh) == 1)
                return decoded(*std::ranges::find_if(file->objects, is_mesh));
            return fail(fmt::format("{} has no mesh with the id {}; assign the mesh again in Unity",
                                    files_.project.name_of(files_.project.find(reference.guid).value_or("")),
                                    reference.file_id));
        });
    }

    Mesh mesh_of(const UnityReference& reference, const UnityObject* probuilder = nullptr) {
        if (!reference.guid.empty()) {
            const auto [entry, is_new] = in_other_files_.try_emplace({reference.guid, reference.file_id});
            if (is_new) entry->second = mesh_in_other_file(reference);
            return entry->second;
        }
        if (reference.object != no_index && level_.file->objects[reference.object].kind == UnityKind::mesh)
            return decoded(level_.file->objects[reference.object]);
        if (probuilder != nullptr) return decoded(*probuilder);
        return fail("it is not in the scene's file; assign the mesh again in Unity");
    }

    Result<void> place(const UnitySource& source, const Mesh& mesh, const glm::dmat4& transform) {
        scene_.parts.push_back({.object = source.name});
        if (mesh) return place_mesh(**mesh, transform, count_of(scene_.parts) - 1, scene_);
        note_unread("mesh", source.name, mesh.error().message);
        return {};
    }

    /// Spheres and capsules stay round under any scale.
    Result<void> place_round_collider(const UnitySource& source, const UnityNode& node) {
        const UnityObject& collider = *source.component;
        const bool is_sphere = collider.kind == UnityKind::sphere_collider;
        const auto along = static_cast<int>(std::clamp<std::int64_t>(unity_integer(collider["m_Direction"], 1), 0, 2));
        const Vec3 scale = node.scale();
        const double across = std::max({scale[(along + 1) % 3], scale[(along + 2) % 3], is_sphere ? scale[along] : 0});
        const double radius = std::abs(unity_number(collider["m_Radius"], 0.5)) * across;
        const double height = is_sphere ? 0 : unity_number(collider["m_Height"], 1) * scale[along];
        const glm::dmat4 axes = node.unscaled();
        const glm::dmat4 transform{axes[(along + 2) % 3], axes[along], axes[(along + 1) % 3],
                                   node.to_world * glm::dvec4(unity_vector(collider["m_Center"]), 1)};
        return place(source, shared(unity_capsule_mesh(radius, height)), transform);
    }

    /// Unity ignores a terrain's rotation and scale.
    Result<void> place_terrain(const UnitySource& source, const UnityNode& node) {
        scene_.parts.push_back({.object = source.name});
        const std::string& guid = source.component->references[0].guid;
        const Result<UnityTerrain> terrain = guid.empty() ? fail("it has no Terrain Data asset; assign one in Unity")
                                                          : files_.project.decode(guid, decode_unity_terrain);
        if (!terrain) {
            note_unread("terrain", source.name, terrain.error().message);
            return {};
        }
        if (terrain->tree_count > 0) {
            note_unread(
                "list of trees", source.name,
                "navscope does not read trees that are painted on a terrain; place those that matter as objects");
        }
        return place_mesh(terrain->ground, glm::translate(glm::dmat4(1), node.position()), count_of(scene_.parts) - 1,
                          scene_);
    }

    Result<void> add(const UnitySource& source) {
        const UnityNode& node = level_.hierarchy.nodes[source.node];
        const UnityObject& component = *source.component;
        switch (component.kind) {
            case UnityKind::mesh_filter:
            case UnityKind::mesh_collider:
                return place(source, mesh_of(component.references[0], node.component(UnityKind::probuilder_mesh)),
                             node.to_world);
            case UnityKind::box_collider:
                return place(source, mesh_of({no_index, std::string(unity_built_in_guid), unity_cube_id}),
                             glm::scale(glm::translate(node.to_world, unity_vector(component["m_Center"])),
                                        unity_vector(component["m_Size"], Vec3{1})));
            case UnityKind::sphere_collider:
            case UnityKind::capsule_collider:
                return place_round_collider(source, node);
            case UnityKind::terrain:
            case UnityKind::terrain_collider:
                return place_terrain(source, node);
            default:
                return {};
        }
    }

    const UnityLevel& level_;
    UnityFiles& files_;
    Scene scene_{.is_in_game_units = true};
    std::map<const UnityDocument*, Mesh> decoded_;
    std::map<std::pair<std::string, std::int64_t>, Mesh> in_other_files_;
    /// By what was not read, and why.
    std::map<std::pair<std::string, std::string>, Unread> unread_;
};

}  // namespace

Result<Scene> scene_of_unity_level(const UnityLevel& level, UnityFiles& files) {
    return UnitySceneBuilder(level, files).build();
}

}  // namespace navscope
