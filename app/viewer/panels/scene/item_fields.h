#pragma once

#include <vector>

#include "app/viewer/workspace.h"

namespace navscope::viewer {

/// The Inspector's rows for what only this kind of item has. Each changes its copy, and gives the label of the change
/// or else null.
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
