#include "core/bake/setting_table.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <string_view>
#include <type_traits>
#include <utility>

#include <fmt/format.h>

namespace navscope {
namespace {

using SliderRange = SettingInfo::SliderRange;

constexpr SettingInfo::Unit metres_unit{" m", "METRES"};
constexpr auto engine_choices = std::to_array<std::string_view>({"none", "recast", "unity", "godot", "unreal"});
constexpr auto partitioning_choices = std::to_array<std::string_view>({"auto", "watershed", "monotone", "layers"});
constexpr auto filter_choices = std::to_array<std::string_view>({"auto", "on", "off"});

constexpr auto all_settings = std::to_array<SettingInfo>({
    {.setting = &AgentType::radius,
     .key = "radius",
     .label = "Radius",
     .unit = metres_unit,
     .most = 100,
     .slider = SliderRange{0, 2},
     .help = "How far the agent's centre stays from walls and ledges; 0 is allowed",
     .effect = "A larger radius closes narrow doors. A smaller one lets the mesh reach closer to walls.",
     .engines = {"Radius", "agent_radius", "AgentRadius", "agentRadius"},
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
     .engines = {"Height", "agent_height", "AgentHeight", "agentHeight"},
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
     .engines = {"Max Slope", "agent_max_slope", "AgentMaxSlope", "agentMaxSlope"},
     .always_saved = true},
    {.setting = &AgentType::step_height,
     .key = "step_height",
     .label = "Step height",
     .unit = metres_unit,
     .most = 1000,
     .slider = SliderRange{0, 1.5},
     .help = "The highest step that the agent can walk up or down",
     .effect = "A larger value connects stairs to the floor. A step that is higher than this is a wall.",
     .engines = {"Step Height", "agent_max_climb", "AgentMaxStepHeight", "agentMaxClimb"},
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
     .engines = {.unity = "Drop Height"}},
    {.setting = &AgentType::jump_distance,
     .key = "jump_distance",
     .label = "Jump distance",
     .unit = metres_unit,
     .most = 100,
     .slider = SliderRange{0, 10, 1},
     .help = "Gaps up to this width get a link across; 0 generates no links",
     .effect = "A larger value lets the agent jump across wider gaps.",
     .engines = {.unity = "Jump Distance"}},
    {.setting = &BakeSettings::engine,
     .key = "engine",
     .label = "Engine",
     .choices = engine_choices,
     .help = "Bake and search with Recast and Detour, set up as this engine does; none is navscope's own bake",
     .effect = "The presets for Unity and Unreal are close and not exact, because those engines have changed Recast.",
     .used_without_bake = true},
    {.setting = &BakeSettings::cell_size,
     .key = "cell_size",
     .label = "Cell size",
     .unit = metres_unit,
     .least = 0.005,
     .most = 40,
     .slider = SliderRange{0.03, 1, 3, true},
     .help = "The width of the cells (voxels) that the level is sampled with",
     .effect = "In an engine, smaller cells keep narrower doors open. In navscope's own bake, any size up to half the "
               "radius gives the same borders. With half the size a bake takes about four times as long.",
     .engines = {"Voxel Size", "cell_size", "CellSize", "cellSize"},
     .automatic = &EffectiveSettings::cell_size,
     .automatic_help = "radius / 3, at least 0.02"},
    {.setting = &BakeSettings::cell_height,
     .key = "cell_height",
     .label = "Cell height",
     .unit = metres_unit,
     .least = 0.001,
     .most = 40,
     .slider = SliderRange{0.01, 1, 3, true},
     .help = "The height of the engine's cells, to which it rounds floors, ceilings and steps",
     .effect = "A smaller value keeps lower lintels and higher steps open, and costs little time.",
     .engines = {"", "cell_height", "CellHeight", "cellHeight"},
     .automatic = &EffectiveSettings::cell_height,
     .needs_engine = true},
    {.setting = &BakeSettings::tile_size,
     .key = "tile_size",
     .label = "Tile size",
     .unit = {" cells", "CELLS"},
     .least = 8,
     .most = 1024,
     .slider = SliderRange{16, 256, 0, true},
     .help = "The width, in cells, of the square tiles that are baked separately",
     .effect = "Larger tiles give fewer polygons. Smaller tiles are faster to bake again after an edit.",
     .engines = {"Tile Size", "", "TileSizeUU", "tileSize"},
     .automatic = &EffectiveSettings::tile_size,
     .automatic_help = "64"},
    {.setting = &BakeSettings::min_region_area,
     .key = "min_region_area",
     .label = "Min region area",
     .unit = {" m²", "M2"},
     .most = 1e9,
     .slider = SliderRange{0, 50, 1},
     .help = "Islands of mesh that are smaller than this are removed",
     .effect = "A larger value removes the mesh on top of crates and walls. A smaller one keeps small platforms.",
     .engines = {"Minimum Region Area", "region_min_size", "MinRegionArea", "regionMinSize"},
     .automatic = &EffectiveSettings::min_region_area,
     .automatic_help = "2"},
    {.setting = &BakeSettings::height_error,
     .key = "height_error",
     .label = "Height error",
     .unit = metres_unit,
     .least = 0.005,
     .most = 1000,
     .slider = SliderRange{0.01, 0.5},
     .help = "How far the mesh may be above or below smooth ground",
     .effect = "A smaller value follows hills more closely. A larger one needs fewer triangles.",
     .engines = {.godot = "detail_sample_max_error", .recast = "detailSampleMaxError"},
     .automatic = &EffectiveSettings::height_error,
     .automatic_help = "0.08"},
    {.setting = &BakeSettings::max_edge_error,
     .key = "max_edge_error",
     .label = "Max edge error",
     .unit = {" cells", "CELLS"},
     .least = 0.1,
     .most = 100,
     .slider = SliderRange{0.1, 3, 1},
     .help = "How far the engine's simplified border may be from the outline of its cells",
     .effect = "A smaller value cuts fewer corners. A larger one gives fewer polygons.",
     .engines = {"", "edge_max_error", "MaxSimplificationError", "edgeMaxError"},
     .automatic = &EffectiveSettings::max_edge_error,
     .needs_engine = true},
    {.setting = &BakeSettings::max_edge_length,
     .key = "max_edge_length",
     .label = "Max edge length",
     .unit = metres_unit,
     .most = 10000,
     .slider = SliderRange{0, 50, 1},
     .help = "The engine splits border edges that are longer than this; 0 splits none",
     .effect = "A smaller value gives fewer long, thin polygons.",
     .engines = {.godot = "edge_max_length", .recast = "edgeMaxLen"},
     .automatic = &EffectiveSettings::max_edge_length,
     .needs_engine = true},
    {.setting = &BakeSettings::partitioning,
     .key = "partitioning",
     .label = "Partitioning",
     .choices = partitioning_choices,
     .help = "How the engine divides the ground into regions",
     .effect = "Watershed gives the best polygons. Monotone is the fastest, and layers is between the two.",
     .engines = {"", "sample_partition_type", "RegionPartitioning", "partitionType"},
     .needs_engine = true},
    {.setting = &BakeSettings::filter_low_obstacles,
     .key = "filter_low_obstacles",
     .label = "Low obstacles",
     .choices = filter_choices,
     .help = "The engine walks over steep faces that are within a step of the ground",
     .effect = "Without it, kerbs and the edges of stairs may leave holes.",
     .engines = {.godot = "filter_low_hanging_obstacles", .recast = "filterLowHangingObstacles"},
     .needs_engine = true},
    {.setting = &BakeSettings::filter_ledges,
     .key = "filter_ledges",
     .label = "Ledges",
     .choices = filter_choices,
     .help = "The engine removes the cells that hang over a drop",
     .effect = "Without it, the mesh may reach up to a cell nearer to a ledge than the radius.",
     .engines = {.godot = "filter_ledge_spans", .recast = "filterLedgeSpans"},
     .needs_engine = true},
    {.setting = &BakeSettings::filter_low_ceilings,
     .key = "filter_low_ceilings",
     .label = "Low ceilings",
     .choices = filter_choices,
     .help = "The engine removes the cells that have too little headroom",
     .effect = "Without it, those cells are cut off from the rest, and erosion removes them.",
     .engines = {.godot = "filter_walkable_low_height_spans", .recast = "filterWalkableLowHeightSpans"},
     .needs_engine = true},
    {.setting = &BakeSettings::bounds,
     .key = "bounds",
     .label = "Bounds",
     .unit = {"", "X,Y,Z,X,Y,Z"},
     .help = "Bake only what is inside a box, given by its minimum corner and its maximum corner",
     .effect = "This is faster than baking the whole level.",
     .engines = {.unity = "Volume", .godot = "filter_baking_aabb", .recast = "bmin"}},
    {.setting = &BakeSettings::prune_unreachable,
     .key = "prune_unreachable",
     .label = "Prune",
     .help = "Remove the mesh that cannot be reached from any of the project's spawns",
     .effect = "That removes roofs and sealed rooms, so that no goal snaps to them. Without a spawn it has no effect."},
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

/// Engines differ in their units: Unreal counts centimetres, and Recast and Godot count cells for several settings.
double in_engine_units(Setting setting, double value, const EffectiveSettings& effective, Engine engine) {
    const bool is_unreal = engine == Engine::unreal;
    if (setting == Setting(&BakeSettings::min_region_area)) {
        if (is_unreal) return 100 * std::sqrt(value);
        return engine == Engine::unity ? value : std::sqrt(value) / effective.cell_size;
    }
    if (setting == Setting(&BakeSettings::tile_size) && is_unreal) return 100 * value * effective.cell_size;
    if (setting == Setting(&BakeSettings::height_error)) return value / effective.cell_height;
    return is_unreal && std::string_view(info_of(setting).unit.suffix) == metres_unit.suffix ? 100 * value : value;
}

}  // namespace

std::string_view SettingInfo::EngineNames::in(Engine engine) const {
    return std::array{"", recast, unity, godot, unreal}[static_cast<std::size_t>(engine)];
}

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
    const auto automatic = [&]<class Member>(Member member) {
        if constexpr (std::is_member_pointer_v<Member>) {
            return static_cast<double>(effective_settings(agent, bake).*member);
        } else {
            return 0.0;
        }
    };
    const auto number = [&]<class Value>(const Value& value) {
        if constexpr (std::is_arithmetic_v<Value> || std::is_enum_v<Value>) {
            return static_cast<double>(value);
        } else {
            return std::visit(automatic, info_of(setting).automatic);
        }
    };
    return std::visit([&](auto member) { return number(member_of(agent, bake, member)); }, setting);
}

void set_value(Setting setting, double value, AgentType& agent, BakeSettings& bake) {
    const auto assign = [&]<class Value>(Value& member) {
        if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
            member = static_cast<Value>(std::clamp(value, 0.0, 255.0));
        } else if constexpr (std::is_same_v<Value, std::optional<int>>) {
            member = static_cast<int>(std::clamp(value, -1e9, 1e9));
        } else if constexpr (std::is_assignable_v<Value&, double>) {
            member = value;
        }
    };
    std::visit([&](auto member) { assign(member_of(agent, bake, member)); }, setting);
}

bool is_given(Setting setting, const AgentType& agent, const BakeSettings& bake) {
    const AgentType plain_agent;
    const BakeSettings plain_bake;
    return std::visit(
        [&](auto member) { return member_of(agent, bake, member) != member_of(plain_agent, plain_bake, member); },
        setting);
}

void reset_value(Setting setting, AgentType& agent, BakeSettings& bake) {
    const AgentType plain_agent;
    const BakeSettings plain_bake;
    std::visit([&](auto member) { member_of(agent, bake, member) = member_of(plain_agent, plain_bake, member); },
               setting);
}

std::string as_typed_in_engine(Setting setting, const AgentType& agent, const BakeSettings& bake) {
    const SettingInfo& info = info_of(setting);
    const std::string_view name = info.engines.in(bake.engine);
    if (name.empty() || !info.slider) return "";
    const double value = value_of(setting, agent, bake);
    return fmt::format("{} = {:.4g}", name,
                       in_engine_units(setting, value, effective_settings(agent, bake), bake.engine));
}

}  // namespace navscope
