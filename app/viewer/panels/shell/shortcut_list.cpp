#include "app/viewer/panels/shell/shortcut_list.h"

#include <algorithm>

#include "app/viewer/platform/imgui_values.h"
#include "app/viewer/widgets/controls.h"

namespace navscope::viewer {
namespace {

struct ShortcutGroup {
    std::string heading;
    /// The keys, and what they do.
    std::vector<std::pair<std::string, std::string>> rows;
};

void gather_shortcuts(const Command& menu, std::vector<ShortcutGroup>& groups) {
    ShortcutGroup group{menu.label};
    for (const Command& command : menu.items) {
        if (command.shortcut) group.rows.emplace_back(words_for(command.shortcut), command.label);
    }
    if (!group.rows.empty()) groups.push_back(std::move(group));
    for (const Command& command : menu.items) gather_shortcuts(command, groups);
}

std::vector<ShortcutGroup> shortcut_groups(const Commands& menus) {
    std::vector<ShortcutGroup> groups{
        {"Camera",
         {{"Right-drag", "Look around"},
          {"+ W A S D", "Fly; Shift is faster"},
          {"+ Q E", "Down and up"},
          {"Right-click", "Menu for that place"},
          {"Alt-drag", "Orbit"},
          {"Middle-drag", "Pan"},
          {"Wheel", "Zoom to the cursor"},
          {"C", "Cut away at the cursor"}}},
        {"Search and Crowd tabs",
         {{"Space", "Play or pause"},
          {"Left, Right", "One step"},
          {"+ Shift", "A larger step"},
          {"Home, End", "First and last step"}}},
        {"Sliders and handles",
         {{"Ctrl-click", "Type a slider's value"}, {"Ctrl-drag", "Snap to a grid"}, {"Esc", "Cancel a drag"}}}};
    for (const Command& menu : menus) gather_shortcuts(menu, groups);
    return groups;
}

void draw_shortcut_group(Controls& controls, const ShortcutGroup& group) {
    controls.bold(group.heading, theme::accent);
    for (const auto& [keys, effect] : group.rows) {
        controls.fact(keys, effect);
        controls.describe("Shortcut/" + effect, {});
    }
    ImGui::Dummy({0, controls.scaled(6)});
}

/// Fills each column up to its share of all the lines.
void draw_in_columns(Controls& controls, const std::vector<ShortcutGroup>& groups, int columns) {
    if (!ImGui::BeginTable("columns", columns, ImGuiTableFlags_SizingStretchSame)) return;
    const auto lines_of = [](const ShortcutGroup& group) { return static_cast<int>(group.rows.size()) + 2; };
    int total = 0;
    for (const ShortcutGroup& group : groups) total += lines_of(group);
    int drawn = 0;
    int column = -1;
    for (const ShortcutGroup& group : groups) {
        const int wanted = (drawn + lines_of(group) / 2) * columns / total;
        if (std::exchange(column, wanted) != wanted) ImGui::TableNextColumn();
        // A row's label is measured from the left of its group.
        ImGui::BeginGroup();
        draw_shortcut_group(controls, group);
        ImGui::EndGroup();
        drawn += lines_of(group);
    }
    ImGui::EndTable();
}

}  // namespace

void draw_shortcut_list(Workspace& workspace, const Commands& menus) {
    constexpr const char* name = "Shortcuts";
    Controls& controls = workspace.controls;
    if (workspace.requests.dialogue == Requests::Dialogue::shortcuts) ImGui::OpenPopup(name);
    const Vec2 window = from_imgui(ImGui::GetIO().DisplaySize);
    const int columns = std::clamp(static_cast<int>(window.x / controls.scaled(300)), 1, 3);
    ImGui::SetNextWindowPos(to_imgui(window / 2.0), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({controls.scaled(280) * static_cast<float>(columns), 0});
    ImGui::SetNextWindowSizeConstraints({0, 0}, to_imgui(window));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {controls.scaled(22), controls.scaled(16)});
    const bool open = ImGui::BeginPopup(name, ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar();
    if (!open) return;
    ImGui::AlignTextToFramePadding();
    controls.bold(name);
    ImGui::SameLine(ImGui::GetContentRegionMax().x - controls.scaled(64));
    const bool by_key = !ImGui::IsWindowAppearing() && key_pressed(Key::f1);
    if (controls.button("Close", "Closes this list. (Esc)", false, controls.scaled(64)) || by_key) {
        ImGui::CloseCurrentPopup();
    }
    draw_in_columns(controls, shortcut_groups(menus), columns);
    ImGui::EndPopup();
}

}  // namespace navscope::viewer
