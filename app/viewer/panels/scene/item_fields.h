#pragma once

#include <string>
#include <vector>

#include "app/viewer/model/items/item_shapes.h"
#include "app/viewer/widgets/controls.h"
#include "app/viewer/workspace.h"

namespace navscope::viewer {

/// The Inspector's rows for what only this kind of item has. Each changes its copy, and gives the label of the change
/// or else null.
/// The template gives a row to each point, and serves a kind that has no overload.
template <IsItem Item>
[[nodiscard]] const char* edit_fields(Workspace& workspace, Item& item) {
    const char* changed = nullptr;
    for_each_point(item, [&](const char* key, Vec3& point) {
        const std::string label = as_label(key);
        workspace.controls.row(label);
        if (workspace.controls.point(label.c_str(), "A position in the level.", point)) changed = "Move";
    });
    return changed;
}
[[nodiscard]] const char* edit_fields(Workspace& workspace, Block& block);
[[nodiscard]] const char* edit_fields(Workspace& workspace, Volume& volume);
[[nodiscard]] const char* edit_fields(Workspace& workspace, NamedLink& link);
[[nodiscard]] const char* edit_fields(Workspace& workspace, NamedRoute& route);
[[nodiscard]] const char* edit_fields(Workspace& workspace, Probe& probe);
[[nodiscard]] const char* edit_fields(Workspace& workspace, NamedObstacle& named);
[[nodiscard]] const char* edit_fields(Workspace& workspace, NamedAgent& agent);

/// Rows whose changes go to all the selected agents, and others for all the selected obstacles.
void edit_selected_actors(Workspace& workspace);

/// Rows that move and turn these items as one.
void edit_placement(Workspace& workspace, const std::vector<ItemId>& items);

}  // namespace navscope::viewer
