#pragma once

#include <string_view>

#include "app/viewer/workspace.h"

namespace navscope::viewer {

/// The rows that `draw_export_choices` takes.
inline constexpr int export_choice_rows = 4;

/// The export dialogue's own rows, for the format with this extension.
void draw_export_choices(Workspace& workspace, std::string_view extension, ExportChoices& choices);

}  // namespace navscope::viewer
