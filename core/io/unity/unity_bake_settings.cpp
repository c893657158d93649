#include "core/io/unity/unity_bake_settings.h"

#include <algorithm>
#include <optional>
#include <ranges>

#include <fmt/format.h>

#include "core/io/unity/unity_fields.h"

namespace navscope {
namespace {

bool is_old_unity_bake(const UnitySurface& surface) {
    return surface.mode == UnitySurface::Mode::navigation_static;
}

bool generates_unity_links(const UnityLevel& level, const UnitySurface& surface) {
    constexpr std::int64_t link_generation = 32;
    if (!is_old_unity_bake(surface)) return unity_flag(surface.object["m_GenerateLinks"]);
    return std::ranges::any_of(level.sources, [&](const UnitySource& source) {
        const UnityObject& game_object = *level.hierarchy.nodes[source.node].game_object;
        return (unity_integer(game_object["m_StaticEditorFlags"]) & link_generation) != 0;
    });
}

AgentType unity_agent_of(const UnityLevel& level, std::size_t type) {
    const auto surface = std::ranges::find(level.surfaces, type, &UnitySurface::agent_type);
    const bool has_surface = surface != level.surfaces.end();
    // The old bake has an agent of its own.
    const YamlValue& fields = has_surface && is_old_unity_bake(*surface) ? surface->object["m_BuildSettings"]
                                                                         : level.settings.agent_types[type].settings;
    AgentType agent{unity_number(fields["agentRadius"], 0.5), unity_number(fields["agentHeight"], 2),
                    unity_number(fields["agentSlope"], 45), unity_number(fields["agentClimb"], 0.75)};
    if (has_surface && generates_unity_links(level, *surface)) {
        agent.drop_height = unity_number(fields["ledgeDropHeight"]);
        agent.jump_distance = unity_number(fields["maxJumpAcrossDistance"]);
    }
    return agent;
}

BakeSettings unity_settings_of(const UnitySurface& surface) {
    const bool is_old = is_old_unity_bake(surface);
    const YamlValue& fields = is_old ? surface.object["m_BuildSettings"] : *surface.object.fields;
    const auto field = [&](std::string_view key, std::string_view old_key) -> const YamlValue& {
        return fields[is_old ? old_key : key];
    };
    BakeSettings settings{.engine = Engine::unity};
    if (unity_flag(field("m_OverrideVoxelSize", "manualCellSize")))
        settings.cell_size = field("m_VoxelSize", "cellSize").number();
    if (unity_flag(field("m_OverrideTileSize", "manualTileSize")))
        settings.tile_size =
            static_cast<int>(std::clamp(unity_number(field("m_TileSize", "tileSize"), 256), 16.0, 1024.0));
    if (const double area = unity_number(field("m_MinRegionArea", "minRegionArea"), 2); area != 2)
        settings.min_region_area = area;
    return settings;
}

/// When the surfaces differ in it, each agent type gets that of its first surface.
void adopt_voxel_sizes(const UnityLevel& level, Project& project) {
    const auto has_shared_size = [&](const UnitySurface& surface) {
        return unity_settings_of(surface).cell_size == project.bake.cell_size;
    };
    if (std::ranges::all_of(level.surfaces, has_shared_size)) return;
    project.bake.cell_size.reset();
    for (const UnitySurface& surface : std::views::reverse(level.surfaces)) {
        NamedAgentType& type = project.agent_types[surface.agent_type];
        type.cell_size = unity_settings_of(surface).cell_size;
        if (!check_settings(type.agent, {.cell_size = type.cell_size})) type.cell_size.reset();
    }
}

/// Nothing unless every surface collects a volume.
std::optional<Box> unity_bake_bounds(const UnityLevel& level) {
    Box bounds;
    for (const UnitySurface& surface : level.surfaces) {
        if (surface.mode != UnitySurface::Mode::volume) return std::nullopt;
        bounds.include(unity_box_bounds(level.hierarchy.nodes[surface.node].unscaled(),
                                        unity_vector(surface.object["m_Center"]),
                                        unity_vector(surface.object["m_Size"])));
    }
    return Box{glm::max(bounds.min, -world_limit), glm::min(bounds.max, world_limit)};
}

}  // namespace

void adopt_unity_bake_settings(const UnityLevel& level, Project& project, std::vector<std::string>& warnings) {
    project.agent_types.clear();
    for (const UnityAgentType& type : level.settings.agent_types) {
        AgentType agent = unity_agent_of(level, project.agent_types.size());
        if (const Result<void> usable = check_settings(agent, {}); !usable) {
            warnings.push_back(fmt::format(R"(The agent type "{}" has the default size here, because in Unity its {}.)",
                                           type.name, usable.error().message));
            agent = {};
        }
        project.agent_types.push_back({type.name, agent});
    }

    project.bake = unity_settings_of(level.surfaces.front());
    const auto differs = [&](const UnitySurface& surface) {
        BakeSettings settings = unity_settings_of(surface);
        settings.cell_size = project.bake.cell_size;
        return settings != project.bake;
    };
    if (std::ranges::any_of(level.surfaces, differs)) {
        warnings.emplace_back(
            "The surfaces differ in tile size or minimum region area. A bake in navscope uses the first surface's "
            "settings for all of them.");
    }
    adopt_voxel_sizes(level, project);
    project.bake.bounds = unity_bake_bounds(level);
    if (const Result<void> usable = check_settings(project.agent_types.front().agent, project.bake); !usable) {
        warnings.push_back(fmt::format("The bake settings are Unity's defaults here, because the scene's {}.",
                                       usable.error().message));
        project.bake = {.engine = Engine::unity};
    }
}

}  // namespace navscope
