#include "core/io/export/engine_project.h"

#include <algorithm>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "core/io/export/entry_fields.h"
#include "core/io/export/export_file.h"
#include "core/io/open.h"
#include "core/io/unity/unity_project.h"
#include "core/io/unity/unity_scene.h"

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
    return open_project(project.scenes.front().file);
}

Result<Project> own_markup(const Project& project) {
    return project_in_unity(project).map([&](const std::optional<Project>& in_unity) {
        Project own = project;
        if (!in_unity) return own;
        remove_known_items(in_unity->links, own.links);
        remove_known_items(in_unity->volumes, own.volumes);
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

Mirror handedness_mirror(const Project& project) {
    return source_transform(project).mirror == Mirror::z ? Mirror::z : Mirror::x;
}

Project in_file_space(Project project, const FileSpace& space) {
    if (space == FileSpace{}) return project;
    const double scale = space.units_per_metre;
    const auto move = [&](Vec3& point) { point = space.point(point); };
    for (NamedLink& named : project.links) {
        move(named.link.from);
        move(named.link.to);
        named.link.width *= scale;
    }
    for (Volume& volume : project.volumes) {
        for (Vec2& point : volume.points) point = plan(space.point({point.x, 0, point.y}));
        volume.y_min *= scale;
        volume.y_max *= scale;
    }
    for (Block& block : project.blocks) {
        move(block.centre);
        block.size *= scale;
        // A box is the same after half a turn.
        block.yaw_degrees =
            block.shape == Block::Shape::box && space.mirrors() ? -block.yaw_degrees : space.yaw(block.yaw_degrees);
    }
    for (NamedObstacle& named : project.obstacles) {
        Obstacle& obstacle = named.obstacle;
        move(obstacle.centre);
        obstacle.size *= scale;
        obstacle.radius *= scale;
        obstacle.height *= scale;
        if (space.mirrors()) obstacle.yaw_degrees *= -1;
    }
    for (NamedAgent& agent : project.agents) move(agent.position);
    return project;
}

}  // namespace navscope
