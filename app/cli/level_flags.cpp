#include "app/cli/level_flags.h"

#include <algorithm>
#include <iterator>

#include <fmt/format.h>

#include "app/cli/flag_values.h"
#include "core/io/open.h"
#include "core/io/text/text.h"
#include "core/project/derive.h"

namespace navscope {
namespace {

template <class Value>
std::string with_default(std::string_view help, Value value) {
    return fmt::format("{} (default {})", help, value);
}

Result<std::size_t> find_agent_type(const Project& project, const std::string& name) {
    std::vector<std::string> names;
    for (const NamedAgentType& type : project.agent_types) {
        if (type.name == name) return names.size();
        names.push_back(excerpt(type.name));
    }
    return fail(fmt::format("--agent-type is {}, but the project has only {}", excerpt(name), fmt::join(names, ", ")));
}

}  // namespace

std::vector<Flag> with_level_flags(std::vector<Flag> own, LevelFlags& flags) {
    const AgentType agent;
    const BakeSettings bake;
    const std::vector<Flag> shared{
        {"--agent-type", "NAME", "Which of the project's agent types (default the first)",
         into(flags.agent_type, as_name)},
        {"--radius", "METRES", with_default("The agent's radius; 0 is allowed", agent.radius),
         into(flags.radius, as_number)},
        {"--height", "METRES", with_default("The headroom that the agent needs", agent.height),
         into(flags.height, as_number)},
        {"--max-slope", "DEGREES", with_default("The steepest ground that it walks", agent.max_slope_degrees),
         into(flags.max_slope, as_number)},
        {"--step-height", "METRES", with_default("The highest step that it climbs", agent.step_height),
         into(flags.step_height, as_number)},
        {"--drop-height", "METRES", "Generate links down drops up to this high (default 0: none)",
         into(flags.drop_height, as_number)},
        {"--jump-distance", "METRES", "Generate links over gaps up to this wide (default 0: none)",
         into(flags.jump_distance, as_number)},
        {"--exclude-area", "NAME", "Keep paths off this area; may be repeated",
         [&flags](std::string_view text) {
             return as_name(text).map([&](const std::string& name) { flags.excluded_areas.push_back(name); });
         },
         false, true},
        {"--cell-size", "METRES", "The bake's resolution (default radius / 3, at least 0.02)",
         into(flags.cell_size, as_number)},
        {"--tile-size", "CELLS", with_default("The side of a tile", bake.tile_size), into(flags.tile_size, as_count)},
        {"--min-region-area", "M2", with_default("Smaller islands are left out", bake.min_region_area),
         into(flags.min_region_area, as_number)},
        {"--height-error", "METRES", with_default("How far the mesh may be from smooth ground", bake.height_error),
         into(flags.height_error, as_number)},
        {"--bounds", "X,Y,Z,X,Y,Z", "Bake only this box: its lowest corner, then its highest",
         into(flags.bounds, as_box)},
        {"--as-navmesh", "", "Take the file's faces as the finished mesh", turn_on(flags.as_navmesh)},
        {"--navmesh", "FILE|none",
         "Lay this finished mesh over the level and use it; none: bake, whatever the project lays",
         into(flags.navmesh, as_path)},
        {"--scale", "FACTOR", "Metres to one unit of the file, such as 0.01 for centimetres (default 1)",
         into(flags.scale, as_number)},
        {"--up", "y|z", "The file's up axis (default y)", into(flags.up, as_up_axis)},
        {"--mirror", "x|z", "Mirror the level along this axis, keeping faces outward", into(flags.mirror, as_mirror)},
        {"--flip-faces", "", "Turn every face round, for a level that is inside out", turn_on(flags.flip_faces)},
        {"--snap", "METRES", with_default("How far a path's end may be from the mesh", flags.snap),
         into(flags.snap, as_distance)},
        {"--threads", "COUNT", "The most threads to use (default all)", into(flags.threads, as_count)},
        {"--json", "", "Print one JSON object in place of words", turn_on(flags.json)},
    };
    own.insert(own.end(), shared.begin(), shared.end());
    return own;
}

Flag file_argument(LevelFlags& flags) {
    return {
        "FILE", "",
        "A level (.obj, .gltf, .glb), a project (*.navscope.json, .gset) or a navmesh (.navmesh, .bin, .tres, .tscn)",
        into(flags.file, as_path), true};
}

Result<std::size_t> apply_flags(const LevelFlags& flags, Project& project) {
    Result<std::size_t> chosen = flags.agent_type ? find_agent_type(project, *flags.agent_type) : std::size_t{0};
    if (!chosen) return chosen;
    if (flags.navmesh == "none") {
        project.navmesh.clear();
    } else if (flags.navmesh) {
        set_game_mesh(*flags.navmesh, project);
    }

    AgentType& agent = project.agent_types[*chosen].agent;
    agent.radius = flags.radius.value_or(agent.radius);
    agent.height = flags.height.value_or(agent.height);
    agent.max_slope_degrees = flags.max_slope.value_or(agent.max_slope_degrees);
    agent.step_height = flags.step_height.value_or(agent.step_height);
    agent.drop_height = flags.drop_height.value_or(agent.drop_height);
    agent.jump_distance = flags.jump_distance.value_or(agent.jump_distance);
    if (const Result<AreaCosts> known = area_costs(project, *chosen, flags.excluded_areas); !known)
        return tl::unexpected(known.error());
    std::ranges::copy(flags.excluded_areas, std::back_inserter(project.agent_types[*chosen].excluded_areas));

    BakeSettings& bake = project.bake;
    if (flags.cell_size) bake.cell_size = flags.cell_size;
    bake.tile_size = flags.tile_size.value_or(bake.tile_size);
    bake.min_region_area = flags.min_region_area.value_or(bake.min_region_area);
    bake.height_error = flags.height_error.value_or(bake.height_error);
    if (flags.bounds) bake.bounds = flags.bounds;
    bake.as_navmesh = flags.as_navmesh || bake.as_navmesh;

    for (SceneSource& scene : project.scenes) {
        ImportTransform& transform = scene.transform;
        transform.scale = flags.scale.value_or(transform.scale);
        transform.up = flags.up.value_or(transform.up);
        transform.mirror = flags.mirror.value_or(transform.mirror);
        transform.flip_faces = flags.flip_faces || transform.flip_faces;
    }
    return check_settings(agent, bake).map([&] { return *chosen; });
}

}  // namespace navscope
