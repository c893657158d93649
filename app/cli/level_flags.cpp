#include "app/cli/level_flags.h"

#include <algorithm>
#include <iterator>
#include <utility>
#include <variant>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/cli/flag_values.h"
#include "core/bake/setting_table.h"
#include "core/io/file.h"
#include "core/io/open.h"
#include "core/io/project/project_file.h"
#include "core/io/recording/run_file.h"
#include "core/io/text/text.h"
#include "core/project/derive.h"
#include "core/project/edits.h"
#include "core/project/markup_space.h"

namespace navscope {
namespace {

Flag setting_flag(const SettingInfo& info, LevelFlags& flags) {
    Flag flag{"--" + info.flag(), info.unit.placeholder, info.help};
    if (!info.choices.empty()) {
        flag.value_name = "NAME";
        flag.help += fmt::format(". One of {} (default {})", fmt::join(info.choices, ", "), info.choices.front());
    } else if (info.needs_engine) {
        flag.help += " (default the engine's)";
    } else if (*info.automatic_help != 0) {
        flag.help += fmt::format(" (default {}; or the engine's)", info.automatic_help);
    } else if (info.slider) {
        flag.help += fmt::format(" (default {})", value_of(info.setting, AgentType{}, BakeSettings{}));
    }
    flag.accept = [setting = info.setting, &flags](std::string_view text) -> Result<void> {
        if (const auto* member = std::get_if<std::optional<Box> BakeSettings::*>(&setting)) {
            return as_box(text).map([&](const Box& box) {
                flags.settings.emplace_back(
                    [box, bounds = *member](AgentType&, BakeSettings& bake) { bake.*bounds = box; });
            });
        }
        const auto set = [&](double value) {
            flags.settings.emplace_back(
                [setting, value](AgentType& agent, BakeSettings& bake) { set_value(setting, value, agent, bake); });
        };
        if (const auto choices = info_of(setting).choices; !choices.empty()) return as_choice(text, choices).map(set);
        if (std::holds_alternative<std::optional<int> BakeSettings::*>(setting)) return as_count(text).map(set);
        return (std::holds_alternative<bool BakeSettings::*>(setting) ? Result<double>(1) : as_number(text)).map(set);
    };
    return flag;
}

Result<std::size_t> find_agent_type(const Project& project, const std::string& name) {
    std::vector<std::string> names;
    for (const NamedAgentType& type : project.agent_types) {
        if (type.name == name) return names.size();
        names.push_back(excerpt(type.name));
    }
    return fail(fmt::format("--agent-type is {}, but the project has only {}", excerpt(name), fmt::join(names, ", ")));
}

Result<void> set_area_cost(const std::string& name, double cost, Project& project) {
    const std::vector<std::string> names = area_names(project);
    if (area_id_of(names, name) == 0) {
        const std::string known = fmt::format(R"(only "{}")", fmt::join(names.begin() + 1, names.end(), R"(", ")"));
        return fail(fmt::format("--area-cost names {}, but the project has {}", excerpt(name),
                                names.size() == 1 ? "no areas" : known));
    }
    listed_area(project, name).cost = cost;
    return {};
}

void apply_import_flags(const LevelFlags& flags, Project& project) {
    // The markup of a project is in metres whatever the flags are. That of a level's file is in the file's units.
    const bool is_saved = has_extension(flags.file, project_extension) || has_extension(flags.file, run_extension);
    for (std::size_t scene = 0; scene < project.scenes.size(); ++scene) {
        ImportTransform& present = project.scenes[scene].transform;
        ImportTransform wanted = present;
        wanted.scale = flags.scale.value_or(present.scale);
        wanted.up = flags.up.value_or(present.up);
        wanted.mirror = flags.mirror.value_or(present.mirror);
        wanted.flip_faces = flags.flip_faces || present.flip_faces;
        if (!is_saved && wanted != present) change_import(project, scene, wanted);
        present = wanted;
    }
}

}  // namespace

bool LevelFlags::has_overrides() const {
    return agent_type || !settings.empty() || !excluded_areas.empty() || navmesh || scale || up || mirror ||
           flip_faces || !area_costs.empty() || game_mesh != GameMeshFlags{} || snap != LevelFlags{}.snap;
}

std::vector<Flag> with_level_flags(std::vector<Flag> own, LevelFlags& flags) {
    own.push_back({"--agent-type", "NAME", "Which of the project's agent types to use (default the first)",
                   into(flags.agent_type, as_name)});
    for (const SettingInfo& info : setting_table()) own.push_back(setting_flag(info, flags));
    const std::vector<Flag> shared{
        {"--exclude-area", "NAME", "Paths may not enter this area; may be repeated",
         [&flags](std::string_view text) {
             return as_name(text).map([&](const std::string& name) { flags.excluded_areas.push_back(name); });
         },
         false, true},
        {"--area-cost", "NAME=COST", "What a metre of this area costs, in place of the project's cost; may be repeated",
         [&flags](std::string_view text) {
             return as_area_cost(text).map([&](const auto& cost) { flags.area_costs.push_back(cost); });
         },
         false, true},
        {"--navmesh", "FILE|none",
         "Use this finished navmesh instead of baking; with none, bake even if the project names one",
         into(flags.navmesh, as_path)},
        {"--scale", "FACTOR", "The length of one unit of the file in metres, such as 0.01 for centimetres (default 1)",
         into(flags.scale, as_number)},
        {"--up", "y|z", "The file's up axis (default y)", into(flags.up, as_up_axis)},
        {"--mirror", "x|z", "Mirror the level along this axis; faces still point outward",
         into(flags.mirror, as_mirror)},
        {"--flip-faces", "", "Reverse every face, for a level whose normals point inward", turn_on(flags.flip_faces)},
        {"--snap", "METRES",
         fmt::format("How far a path's start or goal may be from the mesh (default {})", flags.snap),
         into(flags.snap, as_distance)},
        {"--threads", "COUNT", "The maximum number of threads (default all)", into(flags.threads, as_count)},
        {"--json", "", "Print one JSON object instead of text", turn_on(flags.json)},
    };
    own.insert(own.end(), shared.begin(), shared.end());
    const std::vector<Flag> of_mesh = game_mesh_flags(flags.game_mesh);
    own.insert(std::ranges::find(own, "--navmesh", &Flag::name) + 1, of_mesh.begin(), of_mesh.end());
    return own;
}

Flag file_argument(LevelFlags& flags) {
    return {"FILE", "",
            "A level (.obj, .gltf, .glb, .fbx), a Unity scene (.unity, .prefab), a project (*.navscope.json, .gset) or "
            "a navmesh (.navmesh, .bin, .tres, .tscn)",
            into(flags.file, as_path), true};
}

Result<std::size_t> apply_flags(const LevelFlags& flags, Project& project) {
    Result<std::size_t> chosen = flags.agent_type ? find_agent_type(project, *flags.agent_type) : std::size_t{0};
    if (!chosen) return chosen;
    if (flags.navmesh == "none") {
        project.navmesh.clear();
    } else if (flags.navmesh) {
        set_game_mesh(*flags.navmesh, project);
        // With a scale, the sizes in the file may be in either unit.
        if (!has_extension(flags.file, project_extension) && !flags.scale && !flags.game_mesh.scale)
            adopt_game_mesh_agent(project);
    }

    apply_game_mesh_flags(flags.game_mesh, project);
    apply_import_flags(flags, project);
    for (const auto& [name, cost] : flags.area_costs) {
        if (const Result<void> set = set_area_cost(name, cost, project); !set) return tl::unexpected(set.error());
    }
    AgentType& agent = project.agent_types[*chosen].agent;
    const std::optional<double> shared_cell_size = project.bake.cell_size;
    BakeSettings given;
    for (const auto& set : flags.settings) {
        set(agent, project.bake);
        set(agent, given);
    }
    if (given.cell_size && flags.agent_type && project.agent_types.size() > 1) {
        project.agent_types[*chosen].cell_size = std::exchange(project.bake.cell_size, shared_cell_size);
    } else if (given.cell_size) {
        for (NamedAgentType& type : project.agent_types) type.cell_size.reset();
    }
    if (const Result<AreaCosts> known = area_costs(project, *chosen, flags.excluded_areas); !known)
        return tl::unexpected(known.error());
    std::ranges::copy(flags.excluded_areas, std::back_inserter(project.agent_types[*chosen].excluded_areas));

    return check_settings(agent, bake_of(project, *chosen)).map([&] { return *chosen; });
}

}  // namespace navscope
