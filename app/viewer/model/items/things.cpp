#include "app/viewer/model/items/things.h"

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

void mark_object(const Level& level, const LevelObject& object, std::optional<Role> role,
                 const std::optional<std::string>& area, Project& project) {
    const auto rule_on = [&](std::uint32_t part) {
        const ObjectRule* rule = rule_for(project, level.scene.parts[part]);
        return rule != nullptr ? *rule : ObjectRule{};
    };
    const ObjectRule old = rule_on(object.parts.front());
    const bool nameless = level.scene.parts[object.parts.front()] == ScenePart{};
    const ObjectRule own{nameless ? "" : glob_for(object.name), role.value_or(old.role), area.value_or(old.area)};
    put_rule_last(project, own);

    // A rule that says only what the others already do is left out.
    const ObjectRule last = project.rules.back();
    project.rules.pop_back();
    const bool needed = !last.other_keys.empty() || std::ranges::any_of(object.parts, [&](std::uint32_t part) {
        const ObjectRule other = rule_on(part);
        return other.role != own.role || other.area != own.area;
    });
    if (needed) project.rules.push_back(last);
}

}  // namespace

std::vector<Thing> all_things(const Project& project, const Level& level) {
    std::vector<Thing> things;
    for_each_item(project, [&](const auto& item) { things.push_back(Thing::item(item.id)); });
    for (std::size_t index = 0; index < level.objects.size(); ++index) things.push_back(Thing::object(index));
    return things;
}

std::string name_of_thing(const Project& project, const Level& level, Thing thing) {
    if (thing.kind == Thing::Kind::object) return level.objects[thing.number].name;
    std::string name;
    visit_item(project, thing.number, [&](const auto& item) { name = shown_name(item); });
    return name;
}

Box bounds_of_thing(const Project& project, const Level& level, Thing thing) {
    if (thing.kind == Thing::Kind::object) return level.objects[thing.number].bounds;
    return bounds_of_items(project, {&thing.number, 1});
}

void isolate(const Project& project, const Level& level, const std::set<Thing>& things, Visibility& visibility) {
    const Visibility before = visibility;
    for (const Thing thing : all_things(project, level)) visibility.set_hidden(thing, !things.contains(thing));
    if (visibility == before) visibility.show_all();
}

Marking marking_of(const Project& project, const LiveMeshes& meshes, const std::set<Thing>& things) {
    Marking marking;
    for (const Thing thing : things) {
        if (thing.kind == Thing::Kind::item) {
            visit_item(project, thing.number, [&](const auto& item) {
                if constexpr (requires { item.role; }) agree_on(item.role, marking.role, marking.has_role);
                if constexpr (requires { item.area; }) agree_on(item.area, marking.area, marking.has_area);
            });
            continue;
        }
        for (const std::uint32_t part : meshes.level()->objects[thing.number].parts) {
            agree_on(meshes.surfaces()[part].role, marking.role, marking.has_role);
            agree_on(meshes.area_names()[meshes.surfaces()[part].area], marking.area, marking.has_area);
        }
    }
    return marking;
}

std::function<void(Project&)> marked(const std::shared_ptr<const Level>& level, const std::set<Thing>& things,
                                     std::optional<Role> role, std::optional<std::string> area) {
    return [level, things, role, area = std::move(area)](Project& project) {
        for (const Thing thing : things) {
            if (thing.kind == Thing::Kind::object) {
                mark_object(*level, level->objects[thing.number], role, area, project);
                continue;
            }
            visit_item(project, thing.number, [&](auto& item) {
                if constexpr (requires { item.role; }) item.role = role.value_or(item.role);
                if constexpr (requires { item.area; }) item.area = area.value_or(item.area);
            });
        }
    };
}

std::vector<Thing> objects_matching(const Level& level, const ObjectRule& rule) {
    std::vector<Thing> things;
    const auto fits = [&](std::uint32_t part) { return rule_matches(rule, level.scene.parts[part]); };
    for (std::size_t index = 0; index < level.objects.size(); ++index) {
        if (std::ranges::any_of(level.objects[index].parts, fits)) things.push_back(Thing::object(index));
    }
    return things;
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

std::string loose_end_words(const PlacedLink& link) {
    const LinkEnd& end = link.from.attached ? link.to : link.from;
    if (end.gap == infinity) return "There is no mesh for it to attach to.";
    return fmt::format("Its {} is {:.2f} m off the mesh, and must be within {:g} m.",
                       link.from.attached ? "end" : "start", end.gap, Link::reach);
}

}  // namespace navscope::viewer
