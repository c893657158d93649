#pragma once

#include "app/viewer/model/items/item_shapes.h"
#include "app/viewer/model/view/preferences.h"
#include "app/viewer/tools/tool.h"
#include "core/project/edits.h"

namespace navscope::viewer {

/// Adds the items of a draft to the project, with any area that it lists. Selects them and takes up the Select tool.
inline void place_draft(Workspace& workspace, Project draft) {
    ViewState& view = workspace.view;
    view.selection = {};
    view.take_tool(select_tool);
    ItemId id = next_item_id(workspace.project());
    Project named = workspace.project();
    std::string label;
    for_each_item(draft, [&](auto& item) {
        item.id = id++;
        item.name = next_item_name(named, kind_name(item));
        put_item(named, item);
        view.selection.entities.insert(Entity::item(item.id));
        if (label.empty()) label = "Add " + item.name;
    });
    request_edit(workspace, label, [added = std::move(draft)](Project& project) {
        project.areas.insert(project.areas.end(), added.areas.begin(), added.areas.end());
        for_each_item(added, [&](const auto& item) { put_item(project, item); });
    });
}

/// With several types, an agent keeps the one for whose mesh it was placed.
[[nodiscard]] inline std::string type_for_new_agents(const Workspace& workspace) {
    const Project& project = workspace.project();
    return project.agent_types.size() > 1 ? project.agent_types[workspace.view.agent_type].name : "";
}

/// It also shows what the spawns lead to.
inline void place_spawn(Workspace& workspace, const Vec3& place) {
    place_draft(workspace, {.spawns = {{.position = place}}});
    workspace.view.colouring = MeshColouring::reach;
    workspace.preferences.layout.show(reach_tab);
}

/// For a tool that stays in hand.
inline void place_and_keep_tool(Workspace& workspace, Project draft) {
    const std::size_t tool = workspace.view.tool;
    place_draft(workspace, std::move(draft));
    workspace.view.take_tool(tool);
}

}  // namespace navscope::viewer
