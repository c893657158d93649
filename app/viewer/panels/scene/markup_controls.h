// Widgets that the panels for markup share. Each takes the width set for ImGui's next item.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>

#include "app/viewer/workspace.h"

namespace navscope::viewer {

/// These give what the user chose. `current` is absent when the things being edited differ.
[[nodiscard]] std::optional<Role> choose_role(Controls& controls, const char* label, std::optional<Role> current);
/// Offers a new area too, and asks for it to be added under `edit_label`, so that one undo takes back both.
[[nodiscard]] std::optional<std::string> choose_area(Workspace& workspace, const char* label,
                                                     const std::optional<std::string>& current, const char* edit_label);

/// A square button with a cross, at the end of a row.
[[nodiscard]] bool remove_button(Controls& controls, const std::string& name, const char* tooltip);

struct Column {
    const char* heading;
    /// Before the interface scale; 0 takes what is left.
    float width;
};

/// A table that fills a bottom panel, with headings that stay in sight. End it with `ImGui::EndTable` if it begins.
[[nodiscard]] bool begin_list(Controls& controls, const char* name, std::initializer_list<Column> columns);

/// Moves to the next cell, and sizes the next widget to it.
void next_cell();

}  // namespace navscope::viewer
