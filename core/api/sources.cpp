#include "core/api/sources.h"

#include "core/project/derive.h"
#include "core/project/names.h"

namespace navscope::api {
namespace {

navscope::Result<Scene> scene_from(const Triangles& level, std::span<const Area> areas) {
    if (level.indexes.size() % 3 != 0)
        return fail(fmt::format("{} indexes are no multiple of 3", level.indexes.size()));
    if (!level.areas.empty() && level.areas.size() != level.indexes.size() / 3)
        return fail(
            fmt::format("there are {} triangles, but areas for {}", level.indexes.size() / 3, level.areas.size()));
    Scene scene{.parts = {{}}};
    for (const Area& area : areas) scene.parts.push_back({.material = area.name});
    for (const Point& vertex : level.vertices) {
        if (!is_in_range(vertex)) {
            return fail(fmt::format("vertex {} is not a point within the limit of {:g} m from the origin",
                                    scene.vertices.size(), world_limit));
        }
        scene.vertices.push_back(to_core(vertex));
    }
    for (std::size_t i = 0; i < level.indexes.size(); i += 3) {
        const Triangle corners{level.indexes[i], level.indexes[i + 1], level.indexes[i + 2]};
        if (const std::uint32_t highest = std::ranges::max(corners); highest >= level.vertices.size())
            return fail(
                fmt::format("triangle {} uses vertex {}, but there are {}", i / 3, highest, level.vertices.size()));
        const std::uint32_t area = level.areas.empty() ? 0 : level.areas[i / 3];
        if (area > areas.size())
            return fail(fmt::format("triangle {} has area {}, but there are {}", i / 3, area, areas.size()));
        scene.triangles.push_back({corners, area, count_of(scene.triangles)});
    }
    return scene;
}

navscope::Result<void> add_areas(const BakeSettings& settings, Project& project) {
    if (settings.areas.size() > most_named_areas)
        return fail(fmt::format("there are {} areas, but a bake may have {}", settings.areas.size(), most_named_areas));
    for (const auto& [name, cost] : settings.areas) {
        if (name.empty() || std::ranges::count(settings.areas, name, &Area::name) > 1)
            return fail(fmt::format("area {} needs a name that no other has", project.areas.size()));
        if (!(cost >= least_area_cost && cost <= most_cost))
            return fail(fmt::format(R"(the cost of "{}" must be from {:g} to {:g})", name, least_area_cost, most_cost));
        project.areas.push_back({name, cost});
        project.rules.push_back({.match = glob_for(name), .area = name});
    }
    return {};
}

navscope::Result<void> add_volumes_and_links(const BakeSettings& settings, Project& project) {
    ItemId id = 0;
    for (const auto& [area, outline, y_min, y_max] : settings.volumes) {
        if (std::ranges::count(settings.areas, area, &Area::name) == 0)
            return fail(
                fmt::format(R"(volume {} has the area "{}", which is not listed)", project.volumes.size(), area));
        if (outline.size() < 3 || !std::ranges::all_of(outline, is_in_range) || !is_in_range({y_min, y_max}) ||
            y_min > y_max) {
            return fail(
                fmt::format("volume {} needs three or more points within {:g} m of the origin, and y_min up to y_max",
                            project.volumes.size(), world_limit));
        }
        project.volumes.push_back({.id = ++id, .area = area, .y_min = y_min, .y_max = y_max});
        for (const Point& point : outline) project.volumes.back().points.emplace_back(point.x, point.z);
    }
    for (const auto& [from, to, two_way, width, cost] : settings.links) {
        if (!is_in_range(from) || !is_in_range(to) || !is_up_to(width, world_limit) || !is_up_to(cost, most_cost)) {
            return fail(
                fmt::format("link {} needs ends within {:g} m of the origin, and a width and a cost of 0 or more",
                            project.links.size(), world_limit));
        }
        project.links.push_back({.id = ++id, .link = {to_core(from), to_core(to), two_way, width, cost}});
    }
    return {};
}

}  // namespace

BakeRequest LevelSource::take_request(std::size_t agent_type) {
    BakeRequest request = bake_request(project, agent_type, std::make_shared<const Scene>(std::move(files.scene)));
    use_game_mesh(files, project, agent_type, request);
    return request;
}

navscope::Result<LevelSource> source_of(const Triangles& level, const BakeSettings& settings) {
    Project project{.scenes = {SceneSource{}},
                    .bake = {.cell_size = settings.cell_size == 0 ? std::nullopt : std::optional(settings.cell_size),
                             .tile_size = settings.tile_size,
                             .min_region_area = settings.min_region_area}};
    project.agent_types.front().agent = {settings.agent_radius, settings.agent_height, settings.max_slope_degrees,
                                         settings.step_height,  settings.drop_height,  settings.jump_distance};
    return add_areas(settings, project)
        .and_then([&] { return add_volumes_and_links(settings, project); })
        .and_then([&] { return scene_from(level, settings.areas); })
        .map([&](Scene&& scene) { return LevelSource{std::move(project), {std::move(scene)}}; });
}

navscope::Result<LevelSource> source_of(const std::string& file) {
    return catching_exceptions(file, [&] {
        return open_project(path_of(file)).and_then([](Project&& project) {
            return load_files(project).map(
                [&](LevelFiles&& files) { return LevelSource{std::move(project), std::move(files)}; });
        });
    });
}

}  // namespace navscope::api
