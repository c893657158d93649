#include "core/io/unity/unity_sources.h"

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <utility>

#include <fmt/format.h>

#include "core/io/unity/unity_fields.h"
#include "core/io/unity/unity_meshes.h"
#include "core/project/blocks.h"

namespace navscope {
namespace {

constexpr std::int64_t unity_navigation_static = 8;

bool is_unit_ramp(const UnityObject& object) {
    if (object.kind != UnityKind::mesh || object.document == nullptr || object["m_Name"].text != "Ramp") return false;
    const Scene ramp = block_scene(std::array{Block{.shape = Block::Shape::ramp}});
    const Scene mesh = decode_unity_mesh(*object.document).value_or(Scene{});
    return std::ranges::equal(ramp.triangles, mesh.triangles,
                              [&](const SceneTriangle& ours, const SceneTriangle& theirs) {
                                  return ramp.corners(ours) == mesh.corners(theirs);
                              });
}

bool is_navigation_static(const UnityNode& node) {
    return (unity_integer((*node.game_object)["m_StaticEditorFlags"]) & unity_navigation_static) != 0;
}

std::int64_t agent_type_id_of(const UnitySurface& surface) {
    return unity_integer(surface.object["m_AgentTypeID"]);
}

std::vector<UnitySurface> find_unity_surfaces(const UnityObjects& file, const UnityHierarchy& hierarchy) {
    std::vector<UnitySurface> surfaces;
    for (std::uint32_t index = 0; index < hierarchy.nodes.size(); ++index) {
        const UnityNode& node = hierarchy.nodes[index];
        for (const UnityObject* component : node.components) {
            if (!node.is_active || component->kind != UnityKind::surface) continue;
            const std::int64_t mode = std::clamp<std::int64_t>(unity_integer((*component)["m_CollectObjects"]), 0, 3);
            surfaces.push_back({static_cast<UnitySurface::Mode>(mode), index, *component, 0,
                                UnityPlacement{node.position(), node.rotation}});
        }
    }
    // Every scene has these settings, whether it uses them or not.
    const auto old = std::ranges::find(file.objects, UnityKind::scene_settings, &UnityObject::kind);
    if (old != file.objects.end() && (old->references[0].is_set() ||
                                      (surfaces.empty() && std::ranges::any_of(hierarchy.nodes, is_navigation_static))))
        surfaces.push_back({.mode = UnitySurface::Mode::navigation_static, .object = *old});
    return surfaces;
}

void assign_agent_types(UnityLevel& level) {
    constexpr std::size_t most_types = 256;
    std::vector<UnityAgentType>& types = level.settings.agent_types;
    std::map<std::int64_t, std::size_t> used;
    for (const UnitySurface& surface : level.surfaces) {
        const std::int64_t id = agent_type_id_of(surface);
        used[id] = 0;
        if (types.size() >= most_types || std::ranges::count(types, id, &UnityAgentType::id) > 0) continue;
        types.push_back({id, fmt::format("Agent type {}", id)});
        level.warnings.push_back(
            fmt::format("A NavMeshSurface is for agent type {}, which is not in the project's settings. It has "
                        "Humanoid's size here.",
                        id));
    }
    std::ranges::stable_partition(types, [&](const UnityAgentType& type) { return used.contains(type.id); });
    for (std::size_t i = 0; i < types.size(); ++i) used[types[i].id] = i;
    for (UnitySurface& surface : level.surfaces) surface.agent_type = used[agent_type_id_of(surface)];
    std::ranges::stable_sort(level.surfaces, {}, &UnitySurface::agent_type);
}

/// Finds what one surface collects.
class UnityCollector {
public:
    using Sources = std::map<std::pair<std::uint32_t, const UnityObject*>, std::vector<std::optional<int>>>;

    UnityCollector(const UnityLevel& level, const UnitySurface& surface, Sources& sources)
        : level_(level),
          surface_(surface),
          sources_(sources),
          is_old_(surface.mode == UnitySurface::Mode::navigation_static),
          layers_(unity_integer(surface.object["m_LayerMask"]["m_Bits"], -1)),
          uses_colliders_(unity_flag(surface.object["m_UseGeometry"])) {}

    void collect(const Progress* progress) {
        const std::vector<UnityNode>& nodes = level_.hierarchy.nodes;
        const bool is_subtree = surface_.mode == UnitySurface::Mode::children;
        const std::uint32_t first = is_subtree ? surface_.node : 0;
        const std::uint32_t end = is_subtree ? nodes[first].end : count_of(nodes);
        const Marking unmarked{surface_.mode != UnitySurface::Mode::with_modifier,
                               unity_area(surface_.object["m_DefaultArea"])};
        std::vector<Marking> for_children(end - first);
        for (std::uint32_t index = first; index < end && !is_cancelled(progress); ++index) {
            const UnityNode& node = nodes[index];
            if (!node.is_active) continue;
            Marking marking = index == first || node.parent == no_index ? unmarked : for_children[node.parent - first];
            for_children[index - first] = marking;
            if (const UnityObject* modifier = modifier_of(node)) {
                marking.is_included = !unity_flag((*modifier)["m_IgnoreFromBuild"]);
                if (unity_flag((*modifier)["m_OverrideArea"])) marking.area = unity_area((*modifier)["m_Area"]);
                if (unity_flag((*modifier)["m_ApplyToChildren"], true)) for_children[index - first] = marking;
            }
            if (is_old_) marking = {is_navigation_static(node), unity_area((*node.game_object)["m_NavMeshLayer"])};
            if (!unity_block_shape(level_, node)) add_components(index, marking);
        }
    }

private:
    struct Marking {
        bool is_included = true;
        int area = 0;
    };

    [[nodiscard]] bool is_in_layers(const UnityNode& node) const {
        return ((layers_ >> (unity_integer((*node.game_object)["m_Layer"]) & 31)) & 1) != 0;
    }

    [[nodiscard]] bool is_for_us(const UnityNode& node, const UnityObject& modifier) const {
        return !is_old_ && is_in_layers(node) && affects_agent_type(modifier, agent_type_id_of(surface_));
    }

    [[nodiscard]] const UnityObject* modifier_of(const UnityNode& node) const {
        for (const UnityObject* component : node.components) {
            if (component->kind == UnityKind::modifier && is_for_us(node, *component)) return component;
        }
        return nullptr;
    }

    [[nodiscard]] bool is_geometry(const UnityNode& node, const UnityObject& component) const {
        switch (component.kind) {
            case UnityKind::mesh_filter:
                return !uses_colliders_ && node.component(UnityKind::mesh_renderer) != nullptr &&
                       has_mesh(node, component);
            case UnityKind::terrain:
                return !uses_colliders_;
            case UnityKind::mesh_collider:
                return uses_colliders_ && !unity_flag(component["m_IsTrigger"]) && has_mesh(node, component);
            case UnityKind::box_collider:
            case UnityKind::sphere_collider:
            case UnityKind::capsule_collider:
            case UnityKind::terrain_collider:
                return uses_colliders_ && !unity_flag(component["m_IsTrigger"]);
            default:
                return false;
        }
    }

    static bool has_mesh(const UnityNode& node, const UnityObject& component) {
        const UnityReference& mesh = component.references[0];
        return mesh.is_set() || mesh.file_id != 0 || node.component(UnityKind::probuilder_mesh) != nullptr;
    }

    [[nodiscard]] bool is_ignored_actor(const UnityNode& node) const {
        const auto ignores = [&](UnityKind kind, std::string_view key) {
            return node.component(kind) != nullptr && unity_flag(surface_.object[key], !is_old_);
        };
        return ignores(UnityKind::agent, "m_IgnoreNavMeshAgent") ||
               ignores(UnityKind::obstacle, "m_IgnoreNavMeshObstacle");
    }

    void add_components(std::uint32_t index, const Marking& marking) {
        const UnityNode& node = level_.hierarchy.nodes[index];
        const bool is_collected = marking.is_included && is_in_layers(node) && !is_ignored_actor(node);
        for (const UnityObject* component : node.components) {
            bool is_wanted = is_collected && is_geometry(node, *component);
            if (component->kind == UnityKind::modifier_volume) is_wanted = is_for_us(node, *component);
            // Its own layers, flags and modifiers are not known.
            if (component->kind == UnityKind::unread_prefab)
                is_wanted = marking.is_included || is_old_ || surface_.mode == UnitySurface::Mode::with_modifier;
            if (!is_wanted) continue;
            std::vector<std::optional<int>>& areas = sources_[{index, component}];
            areas.resize(level_.settings.agent_types.size());
            areas[surface_.agent_type] = marking.area;
        }
    }

    const UnityLevel& level_;
    const UnitySurface& surface_;
    Sources& sources_;
    bool is_old_;
    std::int64_t layers_;
    bool uses_colliders_;
};

void collect_unity_sources(UnityLevel& level, const Progress* progress) {
    UnityCollector::Sources sources;
    for (const UnitySurface& surface : level.surfaces) UnityCollector(level, surface, sources).collect(progress);
    std::uint32_t last_node = no_index;
    int pieces = 0;
    for (auto& [key, areas] : sources) {
        const auto [node, component] = key;
        std::fill(areas.begin() + static_cast<std::ptrdiff_t>(level.surfaces.back().agent_type) + 1, areas.end(),
                  areas[0]);
        std::string name = level.hierarchy.nodes[node].path;
        if (std::exchange(last_node, node) != node) pieces = 0;
        if (component->kind != UnityKind::modifier_volume && ++pieces > 1) name += fmt::format(" (shape {})", pieces);
        level.sources.push_back({node, component, std::move(name), std::move(areas)});
    }
}

}  // namespace

Result<UnityLevel> unity_level_of(const UnityObjects& file, UnityHierarchy hierarchy, UnityNavigationSettings settings,
                                  bool is_prefab, const Progress* progress) {
    UnityLevel level{&file, std::move(hierarchy), std::move(settings)};
    level.surfaces = find_unity_surfaces(file, level.hierarchy);
    if (level.surfaces.empty()) {
        level.is_markup = is_prefab;
        for (const UnityAgentType& type : level.settings.agent_types) {
            const YamlValue fields{.items = {{"m_AgentTypeID", std::to_string(type.id)}}};
            level.surfaces.push_back({.object = {UnityKind::surface, std::make_shared<const YamlValue>(fields)}});
        }
        if (!is_prefab) {
            level.warnings.emplace_back(
                "The scene has no active NavMeshSurface and no object that is Navigation Static, so all its render "
                "meshes are taken as the level.");
        }
    }
    assign_agent_types(level);
    const auto is_on_its_side = [](const UnitySurface& surface) {
        return surface.placement && surface.placement->is_on_its_side();
    };
    if (std::ranges::all_of(level.surfaces, is_on_its_side)) {
        level.plane = level.hierarchy.nodes[level.surfaces.front().node].rotation;
        level.hierarchy.turn(glm::inverse(*level.plane));
    }
    collect_unity_sources(level, progress);
    if (is_cancelled(progress)) return fail("cancelled");
    return level;
}

bool affects_agent_type(const UnityObject& modifier, std::int64_t agent_type_id) {
    const YamlValue& affected = modifier["m_AffectedAgents"];
    return affected.key.empty() || std::ranges::any_of(affected.items, [&](const YamlValue& id) {
               return unity_integer(id) == -1 || unity_integer(id) == agent_type_id;
           });
}

std::optional<Block::Shape> unity_block_shape(const UnityLevel& level, const UnityNode& node) {
    if (!level.is_markup || (node.rotation * Vec3{0, 1, 0}).y < 1 - 1e-9) return std::nullopt;
    const UnityObject* filter = node.component(UnityKind::mesh_filter);
    const bool is_marked = node.component(UnityKind::modifier) != nullptr ||
                           unity_integer((*node.game_object)["m_StaticEditorFlags"]) == unity_navigation_static;
    if (filter == nullptr || !is_marked) return std::nullopt;
    const UnityReference& mesh = filter->references[0];
    if (mesh.guid == unity_built_in_guid && mesh.file_id == unity_cube_id) return Block::Shape::box;
    if (mesh.object != no_index && is_unit_ramp(level.file->objects[mesh.object])) return Block::Shape::ramp;
    return std::nullopt;
}

Box unity_box_bounds(const glm::dmat4& transform, const Vec3& centre, const Vec3& size) {
    const Vec3 middle = transform * glm::dvec4(centre, 1);
    Vec3 reach{0};
    for (int axis = 0; axis < 3; ++axis) reach += glm::abs(Vec3(transform[axis]) * size[axis] / 2.0);
    return {middle - reach, middle + reach};
}

}  // namespace navscope
