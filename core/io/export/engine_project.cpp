#include "core/io/export/engine_project.h"

#include <algorithm>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/io/export/entry_fields.h"
#include "core/io/file.h"
#include "core/io/open.h"
#include "core/io/unity/unity_project.h"
#include "core/io/unity/unity_scene.h"
#include "core/project/markup_space.h"

namespace navscope {
namespace {

template <class Item>
void remove_known_items(const std::vector<Item>& known, std::vector<Item>& items) {
    std::set<std::string> contents;
    for (const Item& item : known) contents.insert(shown_entry(item).contents());
    std::erase_if(items, [&](const Item& item) { return contents.contains(shown_entry(item).contents()); });
}

}  // namespace

Result<std::optional<Project>> project_in_unity(const Project& project) {
    if (project.scenes.empty() || !is_unity_scene(project.scenes.front().file)) return std::nullopt;
    return open_project(project.scenes.front().file).map([&](Project in_unity) {
        return with_import(std::move(in_unity), project.scenes.front().transform);
    });
}

Result<Project> own_markup(const Project& project) {
    return project_in_unity(project).map([&](const std::optional<Project>& in_unity) {
        Project own = project;
        if (!in_unity) return own;
        remove_known_items(in_unity->links, own.links);
        remove_known_items(in_unity->volumes, own.volumes);
        remove_known_items(in_unity->blocks, own.blocks);
        return own;
    });
}

UnityNumbers unity_numbers_of(const Project& project, std::size_t agent_type) {
    const UnityNavigationSettings settings =
        UnityProject(project.scenes.empty() ? "" : project.scenes.front().file).navigation_settings();
    UnityNumbers numbers;
    for (const Area& area : settings.areas)
        numbers.areas.push_back(area.name == fmt::format("area_{}", numbers.areas.size()) ? "" : area.name);
    for (const UnityAgentType& type : settings.agent_types) {
        if (type.name == project.agent_types[agent_type].name) numbers.agent_type_id = type.id;
    }
    return numbers;
}

ImportTransform source_transform(const Project& project) {
    if (project.scenes.empty() || has_extension(project.scenes.front().file, ".navmesh")) return {};
    const SceneSource& source = project.scenes.front();
    const bool is_mesh = project.bake.as_navmesh && project.navmesh.empty();
    return is_mesh ? project.game_mesh.own_transform().value_or(source.transform) : source.transform;
}

Mirror handedness_mirror(const Project& project) {
    return source_transform(project).mirror == Mirror::z ? Mirror::z : Mirror::x;
}

Project in_file_space(Project project, const FileSpace& space) {
    transform_markup(project, {space.point({1, 0, 0}), space.point({0, 1, 0}), space.point({0, 0, 1})});
    return project;
}

}  // namespace navscope
