#pragma once

// From a file to a mesh and its answers:
//
//     project = open_project(file)                                   core/io/open.h
//     warnings = project_warnings(project)                           core/project/warnings.h
//     scene = load_scene(project)                                    core/io/open.h
//     request = bake_request(project, agent_type, scene)             core/project/derive.h
//     costs = area_costs(project, agent_type, more_excluded_names)   core/project/derive.h
//     verdicts = check_routes(project, agent_type, mesh, query)      core/project/routes.h

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/bake/settings.h"
#include "core/project/items.h"
#include "core/scene/import_transform.h"

namespace navscope {

struct SceneSource {
    /// Usable as it is: a reader has resolved it against the project's folder.
    std::filesystem::path file;
    ImportTransform transform;
    OtherKeys other_keys;

    bool operator==(const SceneSource&) const = default;
};

/// Of the rules that match a part of the scene, the last gives it both its role and its area.
struct ObjectRule {
    /// A glob on object, group or material names.
    std::string match;
    Role role = Role::walkable;
    std::string area;
    OtherKeys other_keys;

    bool operator==(const ObjectRule&) const = default;
};

inline constexpr double least_area_cost = 1e-6;
/// Of an area or a link.
inline constexpr double most_cost = 1e9;

struct Area {
    std::string name;
    /// Multiplies length.
    double cost = 1;
    /// Whatever a front end makes of it; may be empty.
    std::string colour;
    OtherKeys other_keys;

    bool operator==(const Area&) const = default;
};

struct NamedAgentType {
    std::string name = "human";
    AgentType agent;
    std::vector<std::string> excluded_areas;
    OtherKeys other_keys;

    bool operator==(const NamedAgentType&) const = default;
};

/// A finding that the user has accepted. With no `at`, every finding of its kind.
struct DismissedFinding {
    std::string kind;
    std::optional<Vec3> at;
    OtherKeys other_keys;

    bool operator==(const DismissedFinding&) const = default;
};

/// The document: everything that the user chose, and nothing that can be derived from it. A bare scene file opens as
/// a project of that one scene.
struct Project {
    std::vector<SceneSource> scenes;
    /// The game's own finished mesh, to be laid over the scenes. Resolved like their files, and empty when absent.
    std::filesystem::path navmesh;
    std::vector<ObjectRule> rules;
    /// Never empty.
    std::vector<NamedAgentType> agent_types{NamedAgentType{}};
    BakeSettings bake;
    OtherKeys other_bake_keys;
    /// An area that is named elsewhere but not listed here costs 1.
    std::vector<Area> areas;

    std::vector<Block> blocks;
    std::vector<Volume> volumes;
    std::vector<NamedLink> links;
    std::vector<NamedRoute> routes;
    std::vector<Probe> probes;
    std::vector<NamedObstacle> obstacles;
    /// At most `most_agents`.
    std::vector<NamedAgent> agents;
    CrowdSettings crowd;
    OtherKeys other_crowd_keys;

    /// Where agents begin. Mesh that cannot be reached from here is cut off.
    std::optional<Vec3> start;
    std::vector<DismissedFinding> dismissed;
    OtherKeys other_keys;

    bool operator==(const Project&) const = default;
};

/// Calls `visit` with the project's vector of each kind of item.
template <class AnyProject, class Visit>
void for_each_item_list(AnyProject& project, Visit visit) {
    visit(project.blocks);
    visit(project.volumes);
    visit(project.links);
    visit(project.routes);
    visit(project.probes);
    visit(project.obstacles);
    visit(project.agents);
}

template <class AnyProject, class Visit>
void for_each_item(AnyProject& project, Visit visit) {
    for_each_item_list(project, [&](auto& items) {
        for (auto& item : items) visit(item);
    });
}

}  // namespace navscope
