#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "core/bake/setting_table.h"
#include "core/crowd/scenario.h"
#include "core/project/items/block.h"
#include "core/project/items/fields.h"
#include "core/project/items/link.h"
#include "core/scene/import_transform.h"

namespace navscope {

// The parts of a project that are not items, each with its keys.

struct SceneSource {
    static constexpr ListInfo list{"scenes", "scene"};
    static constexpr std::array<std::string_view, 2> up_names{"y", "z"};
    static constexpr std::array<std::string_view, 3> mirror_names{"none", "x", "z"};

    /// Ready to open: the reader has resolved it against the project's folder.
    std::filesystem::path file;
    ImportTransform transform;
    OtherKeys other_keys;

    bool operator==(const SceneSource&) const = default;
};

void for_each_field(MaybeConst<SceneSource> auto& scene, auto&& visit) {
    visit(Field{"file", Presence::saved}, scene.file);
    visit(FieldCheck{!scene.file.empty(), "file", "is missing; it names the level's file, relative to the project"});
    visit(Field{"scale"}, scene.transform.scale);
    visit(ChoiceField{"up", SceneSource::up_names}, scene.transform.up);
    visit(ChoiceField{"mirror", SceneSource::mirror_names}, scene.transform.mirror);
    visit(Field{"flip_faces"}, scene.transform.flip_faces);
}

/// Which polygons and links of a game's mesh a query may use: by Detour's flags, or by Godot's navigation layers.
struct FlagFilter {
    /// Nothing means the engine's default: every flag in Detour, and layer 1 in Godot.
    std::optional<std::uint32_t> include;
    std::uint32_t exclude = 0;

    [[nodiscard]] bool passes(std::uint32_t flags, std::uint32_t default_include) const {
        return (flags & include.value_or(default_include)) != 0 && (flags & exclude) == 0;
    }
    bool operator==(const FlagFilter&) const = default;
};

/// How the game's mesh is read, whether it is the project's `navmesh` or its only scene.
struct GameMeshImport {
    static constexpr double least_scale = 1e-6;
    static constexpr double most_scale = 1e6;

    /// With none of these three, the mesh follows the level.
    std::optional<double> scale;
    UpAxis up = UpAxis::y;
    Mirror mirror = Mirror::none;
    FlagFilter filter;

    [[nodiscard]] std::optional<ImportTransform> own_transform() const {
        if (!scale && up == UpAxis::y && mirror == Mirror::none) return std::nullopt;
        return ImportTransform{scale.value_or(1), up, mirror};
    }
    bool operator==(const GameMeshImport&) const = default;
};

void for_each_field(MaybeConst<GameMeshImport> auto& mesh, auto&& visit) {
    visit(ranged("scale", GameMeshImport::least_scale, GameMeshImport::most_scale), mesh.scale);
    visit(ChoiceField{"up", SceneSource::up_names}, mesh.up);
    visit(ChoiceField{"mirror", SceneSource::mirror_names}, mesh.mirror);
    visit(Field{"include_flags"}, mesh.filter.include);
    visit(Field{"exclude_flags"}, mesh.filter.exclude);
}

/// The last rule that matches a part of the scene gives it both its role and its area.
struct ObjectRule {
    static constexpr ListInfo list{"objects", "rule"};

    /// A glob on object, group or material names.
    std::string match;
    Role role = Role::walkable;
    std::string area;
    /// Empty for all of them.
    std::vector<std::string> agent_types;
    OtherKeys other_keys;

    bool operator==(const ObjectRule&) const = default;
};

void for_each_field(MaybeConst<ObjectRule> auto& rule, auto&& visit) {
    visit(Field{"match", Presence::required}, rule.match);
    visit(ChoiceField{"role", role_names, saved_if(rule.area.empty())}, rule.role);
    visit(AreaField{{"area"}}, rule.area);
    visit(AgentTypesField{{"agent_types"}}, rule.agent_types);
}

inline constexpr double least_area_cost = 1e-6;

struct Area {
    static constexpr ListInfo list{"areas", "area"};

    std::string name;
    /// Multiplies length.
    double cost = 1;
    /// Only the window interprets it. It may be empty.
    std::string colour;
    OtherKeys other_keys;

    bool operator==(const Area&) const = default;
};

void for_each_field(MaybeConst<Area> auto& area, auto&& visit) {
    visit(Field{"name", Presence::saved}, area.name);
    visit(FieldCheck{!area.name.empty(), "name", "is missing"});
    visit(Field{"cost", Presence::saved, least_area_cost, most_cost}, area.cost);
    visit(Field{"color"}, area.colour);
}

/// The fields have no range. The bake checks that, because a flag may still override a value.
template <class Owner>
    requires MaybeConst<Owner, AgentType> || MaybeConst<Owner, BakeSettings>
void for_each_field(Owner& settings, auto&& visit) {
    for_each_setting(settings, [&](const SettingInfo& info, auto& member) {
        if constexpr (std::is_enum_v<std::remove_cvref_t<decltype(member)>>) {
            visit(ChoiceField{info.key, info.choices}, member);
        } else {
            visit(Field{info.key, saved_if(info.always_saved)}, member);
        }
    });
}

struct NamedAgentType {
    static constexpr ListInfo list{"agent_types", "agent type"};

    std::string name = "human";
    AgentType agent;
    std::vector<std::string> excluded_areas;
    /// In place of the bake's, for this type alone.
    std::optional<double> cell_size;
    OtherKeys other_keys;

    bool operator==(const NamedAgentType&) const = default;
};

void for_each_field(MaybeConst<NamedAgentType> auto& type, auto&& visit) {
    visit(Field{"name", Presence::saved}, type.name);
    for_each_field(type.agent, visit);
    visit(Field{"cell_size"}, type.cell_size);
    visit(ExcludedAreasField{{"excluded_areas"}}, type.excluded_areas);
}

/// A finding that the user has accepted. With no `at`, it stands for every finding of its kind.
struct DismissedFinding {
    static constexpr ListInfo list{"dismissed", "dismissed finding"};

    std::string kind;
    std::optional<Vec3> at;
    /// Empty for all of them.
    std::string agent_type;
    OtherKeys other_keys;

    bool operator==(const DismissedFinding&) const = default;
};

void for_each_field(MaybeConst<DismissedFinding> auto& finding, auto&& visit) {
    visit(Field{"kind", Presence::required}, finding.kind);
    visit(Field{"at"}, finding.at);
    visit(AgentTypeField{{"agent_type"}}, finding.agent_type);
}

/// A view of the level. Only the window interprets it.
struct Bookmark {
    static constexpr ListInfo list{"bookmarks", "bookmark"};

    std::string name;
    /// The camera looks at this point from `distance` metres away.
    Vec3 at{0};
    double distance = 30;
    double yaw_degrees = 0;
    double pitch_degrees = 45;
    bool top_view = false;
    /// The heights between which the level is shown.
    std::optional<double> cut_above;
    std::optional<double> cut_below;
    OtherKeys other_keys;

    bool operator==(const Bookmark&) const = default;
};

void for_each_field(MaybeConst<Bookmark> auto& bookmark, auto&& visit) {
    visit(Field{"name", Presence::saved}, bookmark.name);
    visit(Field{"at", Presence::required}, bookmark.at);
    visit(Field{"distance", Presence::saved, 0.001, 10 * world_limit}, bookmark.distance);
    visit(Field{"yaw", Presence::saved, -3600, 3600}, bookmark.yaw_degrees);
    visit(Field{"pitch", Presence::saved, -90, 90}, bookmark.pitch_degrees);
    visit(Field{"top_view"}, bookmark.top_view);
    visit(Field{"cut_above"}, bookmark.cut_above);
    visit(Field{"cut_below"}, bookmark.cut_below);
}

void for_each_field(MaybeConst<CrowdSettings> auto& crowd, auto&& visit) {
    visit(Field{"marker"}, crowd.marker);
    visit(Field{"budget"}, crowd.planning.budget);
    visit(ranged("steps_per_tick", 1, 1e8), crowd.planning.steps_per_tick);
    visit(Field{"worker_threads"}, crowd.planning.worker_threads);
    visit(Field{"share_searches"}, crowd.planning.share_searches);
    visit(Field{"cache"}, crowd.planning.cache);
    visit(Field{"skip_unchanged"}, crowd.planning.skip_unchanged);
}

}  // namespace navscope
