#include "app/viewer/model/items/entities.h"

#include <algorithm>

#include <fmt/format.h>

#include "app/viewer/model/items/item_shapes.h"
#include "core/project/derive.h"
#include "core/project/edits.h"
#include "core/project/names.h"

namespace navscope::viewer {
namespace {

template <class Value>
void agree_on(const Value& value, std::optional<Value>& agreed, bool& seen) {
    if (!std::exchange(seen, true)) agreed = value;
    if (agreed != value) agreed.reset();
}

void mark_object(const Level& level, const LevelObject& object, const std::string& agent_type, std::optional<Role> role,
                 const std::optional<std::string>& area, Project& project) {
    const ScenePart& first = level.scene.parts[object.parts.front()];
    ObjectRule own = own_rule(project, first, agent_type, first == ScenePart{} ? "" : glob_for(object.name));
    own.role = role.value_or(own.role);
    own.area = area.value_or(own.area);
    put_rule_last(project, own);

    // A rule that says only what the others already do is left out.
    const ObjectRule last = project.rules.back();
    project.rules.pop_back();
    const auto is_needed_by = [&](const NamedAgentType& type) {
        return applies_to_type(own.agent_types, type.name) &&
               std::ranges::any_of(object.parts, [&](std::uint32_t part) {
                   const ObjectRule other = own_rule(project, level.scene.parts[part], type.name, {});
                   return other.role != own.role || other.area != own.area;
               });
    };
    if (!last.other_keys.empty() || std::ranges::any_of(project.agent_types, is_needed_by))
        project.rules.push_back(last);
}

}  // namespace

std::vector<Entity> all_entities(const Project& project, const Level& level) {
    std::vector<Entity> entities;
    for_each_item(project, [&](const auto& item) { entities.push_back(Entity::item(item.id)); });
    for (std::size_t index = 0; index < level.objects.size(); ++index) entities.push_back(Entity::object(index));
    return entities;
}

std::string name_of_entity(const Project& project, const Level& level, Entity entity) {
    if (entity.kind == Entity::Kind::object) return level.objects[entity.number].name;
    std::string name;
    visit_item(project, entity.number, [&](const auto& item) { name = shown_name(item); });
    return name;
}

Box bounds_of_entity(const Project& project, const Level& level, Entity entity) {
    if (entity.kind == Entity::Kind::object) return level.objects[entity.number].bounds;
    return bounds_of_items(project, {&entity.number, 1});
}

void isolate(const Project& project, const Level& level, const std::set<Entity>& entities, Visibility& visibility) {
    const Visibility before = visibility;
    for (const Entity entity : all_entities(project, level)) visibility.set_hidden(entity, !entities.contains(entity));
    if (visibility == before) visibility.show_all();
}

Marking marking_of(const Project& project, const LiveMeshes& meshes, const std::set<Entity>& entities) {
    Marking marking;
    for (const Entity entity : entities) {
        if (entity.kind == Entity::Kind::item) {
            visit_item(project, entity.number, [&](const auto& item) {
                if constexpr (requires { item.role; }) agree_on(item.role, marking.role, marking.has_role);
                if constexpr (requires { item.area; }) agree_on(item.area, marking.area, marking.has_area);
            });
            continue;
        }
        for (const std::uint32_t part : meshes.level()->objects[entity.number].parts) {
            agree_on(meshes.surfaces()[part].role, marking.role, marking.has_role);
            agree_on(meshes.area_names()[meshes.surfaces()[part].area], marking.area, marking.has_area);
        }
    }
    return marking;
}

std::function<void(Project&)> marked(const std::shared_ptr<const Level>& level, const std::set<Entity>& entities,
                                     std::size_t agent_type, std::optional<Role> role,
                                     std::optional<std::string> area) {
    return [level, entities, agent_type, role, area = std::move(area)](Project& project) {
        for (const Entity entity : entities) {
            if (entity.kind == Entity::Kind::object) {
                mark_object(*level, level->objects[entity.number], project.agent_types[agent_type].name, role, area,
                            project);
                continue;
            }
            visit_item(project, entity.number, [&](auto& item) {
                if constexpr (requires { item.role; }) item.role = role.value_or(item.role);
                if constexpr (requires { item.area; }) item.area = area.value_or(item.area);
            });
        }
    };
}

std::vector<Entity> objects_matching(const Level& level, const ObjectRule& rule) {
    std::vector<Entity> entities;
    const auto fits = [&](std::uint32_t part) { return rule_matches(rule, level.scene.parts[part]); };
    for (std::size_t index = 0; index < level.objects.size(); ++index) {
        if (std::ranges::any_of(level.objects[index].parts, fits)) entities.push_back(Entity::object(index));
    }
    return entities;
}

const PlacedLink* placement_of(const Project& project, const NavMesh* mesh, const NamedLink& link) {
    if (mesh == nullptr) return nullptr;
    const std::vector<NamedLink>& links = project.links;
    const auto index = static_cast<std::size_t>(std::ranges::find(links, link.id, &NamedLink::id) - links.begin());
    const std::span<const PlacedLink> placed = mesh->links();
    if (index >= placed.size()) return nullptr;
    return placed[index].link.from == link.link.from && placed[index].link.to == link.link.to ? &placed[index]
                                                                                              : nullptr;
}

std::string unusable_link_message(const PlacedLink& link) {
    return fmt::format("It is not used: {}.", why_unusable(link));
}

}  // namespace navscope::viewer
