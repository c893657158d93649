#pragma once

// From a file to a mesh and its answers:
//
//     project = open_project(file)                                   core/io/open.h
//     warnings = project_warnings(project)                           core/project/warnings.h
//     scene = load_scene(project)                                    core/io/open.h
//     request = bake_request(project, agent_type, scene)             core/project/derive.h
//     costs = area_costs(project, agent_type, more_excluded_names)   core/project/derive.h
//     verdicts = check_routes(project, agent_type, backend, ...)     core/project/routes.h

#include <filesystem>
#include <optional>
#include <vector>

#include "core/project/entries.h"
#include "core/project/items/agent.h"
#include "core/project/items/block.h"
#include "core/project/items/link.h"
#include "core/project/items/obstacle.h"
#include "core/project/items/probe.h"
#include "core/project/items/route.h"
#include "core/project/items/spawn.h"
#include "core/project/items/volume.h"

namespace navscope {

/// The document: everything that the user chose, and nothing that can be derived from it. A bare scene file opens as
/// a project of that one scene.
struct Project {
    std::vector<SceneSource> scenes;
    /// The game's own finished mesh, shown over the scenes. It is resolved like their files, and may be empty.
    std::filesystem::path navmesh;
    GameMeshImport game_mesh;
    OtherKeys other_game_mesh_keys;
    std::vector<ObjectRule> rules;
    /// Never empty.
    std::vector<NamedAgentType> agent_types{NamedAgentType{}};
    BakeSettings bake;
    OtherKeys other_bake_keys;
    /// An area that is named elsewhere but not listed here costs 1.
    std::vector<Area> areas;

    // Each list of items is sorted by id.
    std::vector<Block> blocks;
    std::vector<Volume> volumes;
    std::vector<NamedLink> links;
    std::vector<NamedRoute> routes;
    std::vector<Probe> probes;
    std::vector<NamedObstacle> obstacles;
    std::vector<NamedAgent> agents;
    std::vector<Spawn> spawns;
    CrowdSettings crowd;
    OtherKeys other_crowd_keys;

    std::vector<Bookmark> bookmarks;
    std::vector<DismissedFinding> dismissed;
    OtherKeys other_keys;

    bool operator==(const Project&) const = default;
};

/// A new kind of item is registered here, with one line for its vector.
void for_each_field(MaybeConst<Project> auto& project, auto&& visit) {
    visit(ListField{}, project.scenes);
    visit(Field{"navmesh"}, project.navmesh);
    visit(ObjectField{"game_mesh"}, project.game_mesh, project.other_game_mesh_keys);
    visit(ListField{}, project.rules);
    visit(ListField{}, project.agent_types);
    visit(ObjectField{"bake"}, project.bake, project.other_bake_keys);
    visit(ListField{}, project.areas);
    visit(ListField{}, project.blocks);
    visit(ListField{}, project.volumes);
    visit(ListField{}, project.links);
    visit(ListField{}, project.routes);
    visit(ListField{}, project.probes);
    visit(ListField{}, project.dismissed);
    visit(ListField{}, project.obstacles);
    // Saved runs know obstacles by ids that follow from this order, so later kinds come after them.
    visit(ListField{}, project.spawns);
    visit(ListField{}, project.bookmarks);
    visit(ObjectField{"crowd"}, project.crowd, project.other_crowd_keys);
    visit(ListField{}, project.agents);
}

/// Calls `visit` with the member of each field of the type `Wanted`, in every entry of every list.
template <class Wanted, class AnyProject, class Visit>
void for_each_entry_field(AnyProject& project, Visit visit) {
    for_each_field(project, only_fields<ListField>([&](auto& entries) {
                       for (auto& entry : entries) for_each_field(entry, only_fields<Wanted>(visit));
                   }));
}

/// Calls `visit` with the project's vector of each kind of item.
template <class AnyProject, class Visit>
void for_each_item_list(AnyProject& project, Visit visit) {
    for_each_field(project, only_fields<ListField>([&]<class Entries>(Entries& entries) {
                       if constexpr (IsItem<typename Entries::value_type>) visit(entries);
                   }));
}

template <class AnyProject, class Visit>
void for_each_item(AnyProject& project, Visit visit) {
    for_each_item_list(project, [&](auto& items) {
        for (auto& item : items) visit(item);
    });
}

}  // namespace navscope
