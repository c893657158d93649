#include "core/project/finished_mesh.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/project/derive.h"

namespace navscope {

Engine FinishedMesh::engine() const {
    return std::array{Engine::none, Engine::recast, Engine::godot, Engine::unity}[static_cast<std::size_t>(format)];
}

FinishedMesh finished_mesh_of(std::shared_ptr<const NavMesh> mesh, const Project& project, std::size_t agent_type) {
    const AgentType& agent = project.agent_types[agent_type].agent;
    FinishedMesh finished{.mesh = std::move(mesh), .agent = agent};
    if (project.bake.engine != Engine::none && project.navmesh.empty()) {
        const EffectiveSettings cells = effective_settings(agent, bake_of(project, agent_type));
        finished.baked_as = project.bake.engine;
        finished.cell_size = cells.cell_size;
        finished.cell_height = cells.cell_height;
    }
    const std::vector<std::string> names = area_names(project);
    for (std::size_t id = 1; id < std::min(names.size(), area_count); ++id) {
        const auto listed = std::ranges::find(project.areas, names[id], &Area::name);
        finished.areas.push_back({names[id], listed != project.areas.end() ? listed->cost : 1});
    }
    return finished;
}

void adopt_areas(const FinishedMesh& finished, Project& project) {
    std::vector<std::string> names = area_names(project);
    for (const Area& area : finished.areas) {
        if (names.size() >= area_count || std::ranges::find(names, area.name) != names.end()) continue;
        project.areas.push_back(area);
        names.push_back(area.name);
        if (area.name != filtered_area_name) continue;
        for (NamedAgentType& type : project.agent_types) {
            if (std::ranges::count(type.excluded_areas, area.name) == 0) type.excluded_areas.push_back(area.name);
        }
    }
}

void use_finished_mesh(const FinishedMesh& finished, const Project& project, BakeRequest& request) {
    const std::vector<std::string> names = area_names(project);
    request.settings.as_navmesh = true;
    request.given = {.mesh = finished.mesh,
                     .baked_with = {.engine = finished.engine(),
                                    .cell_size = finished.cell_size,
                                    .cell_height = finished.cell_height,
                                    .tile_size = finished.tile_size,
                                    .min_region_area = finished.min_region_area},
                     .baked_for = finished.agent,
                     .coverage = finished.coverage};
    for (std::size_t i = 0; i < finished.areas.size(); ++i)
        request.given.areas[i + 1] = area_id_of(names, finished.areas[i].name);
    const AreaCosts costs = area_costs(project, 0).value_or(AreaCosts{});
    for (const AreaId area : finished.link_areas)
        request.given.link_costs.push_back(costs.costs[request.given.areas[area]]);
}

}  // namespace navscope
