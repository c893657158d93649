#include "core/io/export/engine_words.h"

#include <array>

#include "core/bake/setting_table.h"

namespace navscope {
namespace {

struct EngineWord {
    std::string_view noun;
    /// Empty in the row of the noun itself.
    std::string_view key;
    SettingInfo::EngineNames names;
};

/// Unity's words are the Inspector's. The names of the bake's settings are in the setting table.
constexpr auto engine_words = std::to_array<EngineWord>({
    {"agent type", "", {"Navigation > Agents", "NavigationMesh", "RecastNavMesh", "Recast"}},
    {"agent type", "excluded_areas", {"Areas off in its agents' Area Mask"}},
    {"bake", "", {"NavMeshSurface", "NavigationMesh", "RecastNavMesh", "Recast"}},

    {"area", "", {"Navigation > Areas", "NavigationRegion3D", "NavArea", "query filter area"}},
    {"area", "cost", {"Cost", "travel_cost", "DefaultCost", "cost"}},
    {"rule", "", {"NavMeshModifier", "", "NavModifierComponent"}},
    {"rule", "role", {"Mode", "", "role"}},
    {"rule", "agent_types", {"Affected Agents"}},
    {"rule", "area", {"Area Type", "", "AreaClass"}},

    {"link", "", {"NavMeshLink", "NavigationLink3D", "NavLinkProxy", "Detour off-mesh connection"}},
    {"link", "from", {"Start (world position)", "start_position", "Left", "start"}},
    {"link", "to", {"End (world position)", "end_position", "Right", "end"}},
    {"link", "two_way", {"Bidirectional", "bidirectional", "Direction is BothWays", "offMeshConDir is bidirectional"}},
    {"link", "agent_types", {"Agent Type"}},
    {"link", "enabled", {"Activated", "enabled"}},
    {"link", "width", {"Width"}},
    {"link", "cost", {"Cost Override", "travel_cost"}},

    {"volume", "", {"NavMeshModifierVolume", "NavigationRegion3D", "NavModifierVolume", "convex volume"}},
    {"volume", "area", {"Area Type", "area", "AreaClass", "area"}},
    {"volume", "points", {"outline", "outline", "outline", "verts"}},
    {"volume", "y_min", {"bottom", "bottom", "bottom", "hmin"}},
    {"volume", "y_max", {"top", "top", "top", "hmax"}},
    {"volume", "hole", {"", "no mesh inside", "NavArea_Null", "null area"}},
    {"volume", "agent_types", {"Affected Agents"}},
    {"volume", "center", {"Position"}},
    {"volume", "size", {"Size"}},
    {"volume", "yaw", {"Rotation Y"}},

    {"block", "", {"GameObject", "StaticBody3D", "StaticMeshActor", "solid"}},
    {"block", "shape", {"Mesh", "shape", "shape", "shape"}},
    {"block", "center", {"Position", "position", "Location", "center"}},
    {"block", "size", {"Scale", "size", "size", "size"}},
    {"block", "yaw", {"Rotation Y", "rotation_degrees.y", "yaw", "yaw"}},
    {"block", "role", {"NavMeshModifier > Mode", "role", "role", "role"}},
    {"block", "area", {"NavMeshModifier > Area Type", "area", "AreaClass", "area"}},

    {"obstacle", "", {"NavMeshObstacle", "NavigationObstacle3D", "", "tile cache obstacle"}},
    {"obstacle", "shape", {"Shape", "shape", "", "type"}},
    {"obstacle", "center", {"Center (world position)", "position", "", "center"}},
    {"obstacle", "size", {"Size", "size", "", "size"}},
    {"obstacle", "yaw", {"Rotation Y", "rotation_degrees.y", "", "yaw"}},
    {"obstacle", "radius", {"Radius", "radius", "", "radius"}},
    {"obstacle", "height", {"Height", "height", "", "height"}},
    {"obstacle", "carve", {"Carve", "carve_navigation_mesh"}},
    {"obstacle", "only_when_stationary", {"Carve Only Stationary"}},
    {"obstacle", "move_threshold", {"Move Threshold"}},
    {"obstacle", "settling_time", {"Time To Stationary"}},

    {"agent", "", {"NavMeshAgent", "NavigationAgent3D", "", "crowd agent"}},
    {"agent", "position", {"Position", "position", "", "position"}},
    {"agent", "agent_type", {"Agent Type"}},
    {"agent", "speed", {"Speed", "max_speed", "", "maxSpeed"}},
    {"agent", "acceleration", {"Acceleration", "", "", "maxAcceleration"}},
    {"agent", "turn_rate", {"Angular Speed"}},
    {"agent", "stopping_distance", {"Stopping Distance", "target_desired_distance"}},
    {"agent", "auto_braking", {"Auto Braking"}},
    {"agent", "avoidance", {"Quality"}},
    {"agent", "priority", {"Priority"}},
    {"agent", "avoidance_radius", {"Radius", "radius", "", "radius"}},
    {"agent", "excluded_areas", {"Areas off in Area Mask"}},
});

}  // namespace

std::string_view engine_noun(Engine engine, std::string_view noun) {
    return engine_field(engine, noun, "");
}

std::string_view engine_field(Engine engine, std::string_view noun, std::string_view key) {
    for (const EngineWord& word : engine_words) {
        if (word.noun == noun && word.key == key) return word.names.in(engine);
    }
    return {};
}

}  // namespace navscope
