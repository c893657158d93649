#include "core/bake/setting_table.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <string_view>
#include <type_traits>
#include <utility>

#include <fmt/core.h>

namespace navscope {
namespace {

using SliderRange = SettingInfo::SliderRange;

constexpr SettingInfo::Unit metres_unit{" m", "METRES"};

constexpr auto all_settings = std::to_array<SettingInfo>({
    {.setting = &AgentType::radius,
     .key = "radius",
     .label = "Radius",
     .unit = metres_unit,
     .most = 100,
     .slider = SliderRange{0, 2},
     .help = "How far the agent's centre stays from walls and ledges; 0 is allowed",
     .effect = "A larger radius closes narrow doors. A smaller one lets the mesh reach closer to walls.",
     .engines = {"agentRadius", "agent_radius", "AgentRadius", "walkableRadius"},
     .always_saved = true,
     .used_without_bake = true},
    {.setting = &AgentType::height,
     .key = "height",
     .label = "Height",
     .unit = metres_unit,
     .least = 0.05,
     .most = 1000,
     .slider = SliderRange{0.2, 5},
     .help = "The free height that the agent needs above the ground",
     .effect = "A larger height removes the mesh under low ceilings. A smaller one adds mesh there.",
     .engines = {"agentHeight", "agent_height", "AgentHeight", "walkableHeight"},
     .always_saved = true,
     .used_without_bake = true},
    {.setting = &AgentType::max_slope_degrees,
     .key = "max_slope",
     .label = "Max slope",
     .unit = {"°", "DEGREES"},
     .most = 89,
     .slider = SliderRange{0, 85, 0},
     .help = "The steepest ground that the agent can walk on",
     .effect = "A larger angle makes steeper ramps and hills walkable.",
     .engines = {"agentSlope", "agent_max_slope", "AgentMaxSlope", "walkableSlopeAngle"},
     .always_saved = true},
    {.setting = &AgentType::step_height,
     .key = "step_height",
     .label = "Step height",
     .unit = metres_unit,
     .most = 1000,
     .slider = SliderRange{0, 1.5},
     .help = "The highest step that the agent can walk up or down",
     .effect = "A larger value connects stairs to the floor. A step that is higher than this is a wall.",
     .engines = {"agentClimb", "agent_max_climb", "AgentMaxStepHeight", "walkableClimb"},
     .always_saved = true,
     .used_without_bake = true},
    {.setting = &AgentType::drop_height,
     .key = "drop_height",
     .label = "Drop height",
     .unit = metres_unit,
     .most = 1000,
     .slider = SliderRange{0, 10, 1},
     .help = "Ledges up to this height get a one-way link down; 0 generates no links",
     .effect = "A larger value lets the agent jump down from higher ledges.",
     .engines = {.unity = "ledgeDropHeight"}},
    {.setting = &AgentType::jump_distance,
     .key = "jump_distance",
     .label = "Jump distance",
     .unit = metres_unit,
     .most = 100,
     .slider = SliderRange{0, 10, 1},
     .help = "Gaps up to this width get a link across; 0 generates no links",
     .effect = "A larger value lets the agent jump across wider gaps.",
     .engines = {.unity = "maxJumpAcrossDistance"}},
    {.setting = &BakeSettings::cell_size,
     .key = "cell_size",
     .label = "Cell size",
     .unit = metres_unit,
     .least = 0.005,
     .most = 40,
     .slider = SliderRange{0.03, 1, 3, true},
     .help = "The width of the cells (voxels) that the level is sampled with",
     .effect =
         "Any size up to half the radius gives the same borders. Smaller cells find smaller islands, and with half "
         "the size a bake takes up to four times as long.",
     .engines = {"voxelSize", "cell_size", "CellSize", "cs"},
     .automatic = cell_size_for,
     .automatic_help = "radius / 3, at least 0.02"},
    {.setting = &BakeSettings::tile_size,
     .key = "tile_size",
     .label = "Tile size",
     .unit = {" cells", "CELLS"},
     .least = 8,
     .most = 1024,
     .slider = SliderRange{16, 256, 0, true},
     .help = "The width, in cells, of the square tiles that are baked separately",
     .effect = "Larger tiles give fewer polygons. Smaller tiles are faster to bake again after an edit.",
     .engines = {"tileSize", "", "TileSizeUU", "tileSize"}},
    {.setting = &BakeSettings::min_region_area,
     .key = "min_region_area",
     .label = "Min region area",
     .unit = {" m²", "M2"},
     .most = 1e9,
     .slider = SliderRange{0, 50, 1},
     .help = "Islands of mesh that are smaller than this are removed",
     .effect = "A larger value removes the mesh on top of crates and walls. A smaller one keeps small platforms.",
     .engines = {"minRegionArea", "region_min_size", "MinRegionArea", "minRegionArea"}},
    {.setting = &BakeSettings::height_error,
     .key = "height_error",
     .label = "Height error",
     .unit = metres_unit,
     .least = 0.005,
     .most = 1000,
     .slider = SliderRange{0.01, 0.5},
     .help = "How far the mesh may be above or below smooth ground",
     .effect = "A smaller value follows hills more closely. A larger one needs fewer triangles.",
     .engines = {.godot = "detail_sample_max_error", .recast = "detailSampleMaxError"}},
    {.setting = &BakeSettings::bounds,
     .key = "bounds",
     .label = "Bounds",
     .unit = {"", "X,Y,Z,X,Y,Z"},
     .help = "Bake only what is inside a box, given by its minimum corner and its maximum corner",
     .effect = "This is faster than baking the whole level.",
     .engines = {.godot = "filter_baking_aabb", .recast = "bmin"}},
    {.setting = &BakeSettings::as_navmesh,
     .key = "as_navmesh",
     .label = "File contains",
     .help = "Use the file's faces as a finished navmesh, and bake nothing",
     .effect = "Choose Navmesh for a navmesh that an engine has exported, and Geometry for a level to bake.",
     .used_without_bake = true},
});

/// The member of whichever of the two has it.
template <class Agent, class Bake, class Member>
auto& member_of(Agent& agent, Bake& bake, Member member) {
    if constexpr (requires { agent.*member; }) {
        return agent.*member;
    } else {
        return bake.*member;
    }
}

}  // namespace

std::string SettingInfo::flag() const {
    std::string name = key;
    std::ranges::replace(name, '_', '-');
    return name;
}

std::string SettingInfo::tooltip() const {
    std::string names;
    for (const auto& [engine, name] : {std::pair{"Unity", engines.unity}, std::pair{"Godot", engines.godot},
                                       std::pair{"Unreal", engines.unreal}, std::pair{"Recast", engines.recast}}) {
        if (*name != 0) names += fmt::format("\n{}: {}", engine, name);
    }
    const std::string range =
        slider ? fmt::format(" It may be from {:.10g} to {:.10g}{}.", least, most, unit.suffix) : "";
    return fmt::format("{}. {}{}{}{}", help, effect, range, names.empty() ? "" : "\n", names);
}

std::span<const SettingInfo> setting_table() {
    return all_settings;
}

const SettingInfo& info_of(Setting setting) {
    const auto table = setting_table();
    const auto row = std::ranges::find(table, setting, &SettingInfo::setting);
    assert(row != table.end() && "every setting needs a row in the table");
    return *row;
}

double value_of(Setting setting, const AgentType& agent, const BakeSettings& bake) {
    const auto number = [&]<class Value>(const Value& value) {
        if constexpr (std::is_arithmetic_v<Value>) {
            return static_cast<double>(value);
        } else if constexpr (std::is_same_v<Value, std::optional<double>>) {
            return value ? *value : info_of(setting).automatic(agent, bake);
        } else {
            return 0.0;
        }
    };
    return std::visit([&](auto member) { return number(member_of(agent, bake, member)); }, setting);
}

void set_value(Setting setting, double value, AgentType& agent, BakeSettings& bake) {
    const auto assign = [&]<class Value>(Value& member) {
        if constexpr (std::is_integral_v<Value>) {
            member = static_cast<Value>(std::clamp(value, -1e9, 1e9));
        } else if constexpr (std::is_assignable_v<Value&, double>) {
            member = value;
        }
    };
    std::visit([&](auto member) { assign(member_of(agent, bake, member)); }, setting);
}

}  // namespace navscope
