#include "core/project/warnings.h"

#include <algorithm>
#include <set>
#include <string_view>

#include <fmt/core.h>

#include "core/project/derive.h"
#include "core/project/names.h"

namespace navscope {
namespace {

void warn_of_keys(const OtherKeys& keys, std::string_view place, std::vector<std::string>& warnings) {
    for (const OtherKey& key : keys) {
        // Editors and people use these for a schema and for notes.
        if (key.name.starts_with('$') || key.name.starts_with('_')) continue;
        std::string warning = fmt::format(R"("{}{}" is not a known key and has no effect.)", place, key.name);
        if (!key.nearest_known.empty()) warning += fmt::format(R"( Did you mean "{}"?)", key.nearest_known);
        warnings.push_back(std::move(warning));
    }
}

/// There may be thousands, so each fault is told of once.
void warn_of_agents(const Project& project, std::vector<std::string>& warnings) {
    const std::vector<std::string> areas = area_names(project);
    std::set<std::string_view> told_keys;
    std::set<std::string_view> told_areas;
    for (std::size_t index = 0; index < project.agents.size(); ++index) {
        const NamedAgent& agent = project.agents[index];
        for (const OtherKey& key : agent.other_keys) {
            if (told_keys.insert(key.name).second) warn_of_keys({key}, fmt::format("agents[{}].", index), warnings);
        }
        for (const std::string& area : agent.excluded_areas) {
            if (area_id_of(areas, area) != 0 || !told_areas.insert(area).second) continue;
            warnings.push_back(fmt::format(R"("agents[{}]" excludes "{}", but there is no such area.)", index, area));
        }
    }
    const auto chases = [](const NamedAgent& agent) { return agent.task.chase; };
    if (!project.crowd.marker && std::ranges::any_of(project.agents, chases)) {
        warnings.emplace_back(R"(Some agents chase the marker, but "crowd" has no "marker".)");
    }
}

/// An area that is used but not listed costs 1, which hides a slip in its name.
void warn_of_misspelt_areas(const Project& project, std::vector<std::string>& warnings) {
    const std::vector<std::string> used =
        area_names({.rules = project.rules, .blocks = project.blocks, .volumes = project.volumes});
    std::vector<std::string_view> idle;
    for (const Area& area : project.areas) {
        if (std::ranges::find(used, area.name) == used.end()) idle.emplace_back(area.name);
    }
    for (const std::string& name : used) {
        if (name.empty() || std::ranges::count(project.areas, name, &Area::name) > 0) continue;
        if (const std::string_view meant = nearest_name(name, idle); !meant.empty())
            warnings.push_back(
                fmt::format(R"(The area "{}" is not listed, so it costs 1. Did you mean "{}"?)", name, meant));
    }
}

}  // namespace

std::vector<std::string> project_warnings(const Project& project) {
    std::vector<std::string> warnings;
    const auto warn_of_list = [&](std::string_view name, const auto& list) {
        for (std::size_t index = 0; index < list.size(); ++index) {
            if (list[index].other_keys.empty()) continue;
            warn_of_keys(list[index].other_keys, fmt::format("{}[{}].", name, index), warnings);
        }
    };
    warn_of_keys(project.other_keys, "", warnings);
    warn_of_list("scenes", project.scenes);
    warn_of_list("objects", project.rules);
    warn_of_list("agent_types", project.agent_types);
    warn_of_keys(project.other_bake_keys, "bake.", warnings);
    warn_of_list("areas", project.areas);
    warn_of_list("blocks", project.blocks);
    warn_of_list("volumes", project.volumes);
    warn_of_list("links", project.links);
    warn_of_list("routes", project.routes);
    warn_of_list("probes", project.probes);
    warn_of_list("dismissed", project.dismissed);
    warn_of_list("obstacles", project.obstacles);
    warn_of_keys(project.other_crowd_keys, "crowd.", warnings);
    warn_of_agents(project, warnings);

    const std::vector<std::string> areas = area_names(project);
    warn_of_misspelt_areas(project, warnings);
    for (const NamedAgentType& type : project.agent_types) {
        for (const std::string& area : type.excluded_areas) {
            if (area_id_of(areas, area) != 0) continue;
            warnings.push_back(
                fmt::format(R"(The agent type "{}" excludes "{}", but there is no such area.)", type.name, area));
        }
    }
    for (const NamedRoute& route : project.routes) {
        if (route.agent_type.empty()) continue;
        if (std::ranges::count(project.agent_types, route.agent_type, &NamedAgentType::name) > 0) continue;
        warnings.push_back(fmt::format(R"(The route "{}" is never run, since there is no agent type "{}".)", route.name,
                                       route.agent_type));
    }
    return warnings;
}

}  // namespace navscope
