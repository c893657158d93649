#pragma once

#include "app/viewer/model/items/item_shapes.h"
#include "app/viewer/tools/tool.h"
#include "core/project/edits.h"

namespace navscope::viewer {

/// Adds the one item of a draft to the project, with any area that it lists. Selects it and takes up the Select tool.
inline void place_draft(Workspace& workspace, Project draft) {
    ViewState& view = workspace.view;
    view.selection = {};
    view.take_tool(select_tool);
    for_each_item(draft, [&](auto& item) {
        item.id = next_item_id(workspace.project());
        item.name = next_item_name(workspace.project(), kind_name(item));
        view.selection.entities.insert(Entity::item(item.id));
        workspace.requests.edits.push_back({"Add " + item.name, [item, areas = draft.areas](Project& project) {
                                                project.areas.insert(project.areas.end(), areas.begin(), areas.end());
                                                put_item(project, item);
                                            }});
    });
}

}  // namespace navscope::viewer
