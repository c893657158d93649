#include <algorithm>

#include <fmt/format.h>

#include "app/viewer/panels/shell/bars.h"
#include "app/viewer/platform/imgui_values.h"
#include "app/viewer/platform/imgui_versions.h"
#include "app/viewer/widgets/controls.h"
#include "app/viewer/widgets/screen_areas.h"

namespace navscope::viewer {
namespace {

void draw_agent_types(Workspace& workspace, float width) {
    const std::vector<NamedAgentType>& types = workspace.project().agent_types;
    std::vector<const char*> names(types.size());
    std::ranges::transform(types, names.begin(), [](const NamedAgentType& type) { return type.name.c_str(); });
    ImGui::SetNextItemWidth(width);
    const std::optional<std::size_t> chosen = workspace.controls.drop_down(
        "Agent type", "The agent type whose mesh is shown. Its size is in the Agent panel.", names,
        workspace.view.agent_type);
    if (chosen) workspace.requests.agent_type = chosen;
}

/// A small picture of the window, in which the part from `from` to `to` is the dock.
void draw_dock_switch(Controls& controls, const char* side_name, Vec2 from, Vec2 to, DockLayout& dock) {
    const Vec2 size = Vec2{controls.scaled(16), controls.scaled(13)};
    const Vec2 button{controls.scaled(24), ImGui::GetFrameHeight()};
    const Vec2 corner = glm::round(from_imgui(ImGui::GetCursorScreenPos()) + (button - size) / 2.0);
    if (ImGui::InvisibleButton(side_name, to_imgui(button))) dock.open = !dock.open;
    const ImU32 colour = packed(ImGui::IsItemHovered() ? theme::text : theme::muted);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRect(to_imgui(corner), to_imgui(corner + size), colour, controls.scaled(2), 0, controls.scale());
    list.AddRectFilled(to_imgui(corner + size * from), to_imgui(corner + size * to),
                       dock.open ? colour : packed(theme::muted.with_opacity(0.25)), controls.scaled(1));
    controls.describe(fmt::format("Dock/{}", side_name), fmt::format("Collapses or opens the {} panels.", side_name));
}

void take_shortcuts(Workspace& workspace, const Commands& menus) {
    const ImGuiIO& io = ImGui::GetIO();
    const bool has_popup = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    if (has_popup && key_pressed(Key::escape)) close_menus();
    if (has_popup || ImGui::IsAnyMouseDown()) return;
    take_command_keys(menus);
    if (io.KeyCtrl && io.KeyShift && !io.WantTextInput && key_pressed(Key{'Z'}))
        workspace.requests.step = Requests::Step::redo;
}

void draw_palette_button(Workspace& workspace) {
    Controls& controls = workspace.controls;
    if (controls.quiet_button("  ##palette", {})) workspace.requests.dialogue = Requests::Dialogue::palette;
    controls.describe("Find a command", "Finds any command, tool or panel by a few of its letters. (Ctrl+K)");
    const Vec2 lens =
        (from_imgui(ImGui::GetItemRectMin()) + from_imgui(ImGui::GetItemRectMax())) / 2.0 - 1.5 * controls.scale();
    const ImU32 colour = packed(ImGui::IsItemHovered() ? theme::text : theme::muted);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddCircle(to_imgui(lens), 5 * controls.scale(), colour, 0, 1.5F * controls.scale());
    list.AddLine(to_imgui(lens + 3.0 * controls.scale()), to_imgui(lens + 7.5 * controls.scale()), colour,
                 1.5F * controls.scale());
}

void draw_tools(Workspace& workspace, const Tools& tools, bool shows_names) {
    Controls& controls = workspace.controls;
    for (std::size_t index = 0; index < tools.size(); ++index) {
        const Tool::Description tool = tools[index]->description();
        const bool is_in_hand = index == workspace.view.tool;
        if (index > 0) ImGui::SameLine(0, controls.scaled(tool.starts_group ? 12 : 0));
        const std::string tooltip = fmt::format("{}: {} ({})", tool.name, tool.tooltip, tool.shortcut);
        if (controls.icon_button(tool.name, tool.icon, tooltip, is_in_hand, shows_names || is_in_hand))
            workspace.view.take_tool(index);
        controls.describe(fmt::format("Tool/{}", tool.name), {});
    }
}

}  // namespace

void draw_menu_bar(Workspace& workspace, const ScreenRectangle& area, const Commands& menus, const Tools& tools) {
    Controls& controls = workspace.controls;
    take_shortcuts(workspace, menus);

    // ImGui makes a menu bar as tall as a control, so the menus have an area of their own with taller padding.
    const Vec2 titles{controls.scaled(232), area.size.y};
    const float padding = (static_cast<float>(area.size.y) - ImGui::GetFontSize()) / 2;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, padding});
    begin_area("Menus", {area.min, titles}, theme::bar, {controls.scaled(6), 0},
               ImGuiWindowFlags_MenuBar | ImGuiWindowFlags_NoScrollbar);
    const bool has_bar = ImGui::BeginMenuBar();
    ImGui::PopStyleVar();
    if (has_bar) {
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {controls.scaled(16), controls.scaled(9)});
        list_commands(controls, menus);
        ImGui::PopStyleVar();
        ImGui::EndMenuBar();
    }
    ImGui::End();

    begin_bar("Tools", {area.min + Vec2{titles.x, 0}, area.size - Vec2{titles.x, 0}}, theme::bar);
    const bool roomy = area.size.x > controls.scaled(1400);
    const bool spacious = area.size.x > controls.scaled(1520);
    draw_tools(workspace, tools, area.size.x > controls.scaled(1370));
    ImGui::SameLine();
    const float types_width = controls.scaled(roomy ? 132 : 108);
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(),
                                  ImGui::GetWindowWidth() - types_width - controls.scaled(spacious ? 204 : 128)));
    if (spacious) {
        controls.text("Agent type", theme::muted);
        ImGui::SameLine();
    }
    draw_agent_types(workspace, types_width);
    ImGui::SameLine(0, controls.scaled(12));
    draw_palette_button(workspace);
    Layout& layout = workspace.preferences.layout;
    ImGui::SameLine(0, controls.scaled(8));
    draw_dock_switch(controls, "left", {0, 0}, {0.38, 1}, layout.left);
    ImGui::SameLine(0, 0);
    draw_dock_switch(controls, "bottom", {0, 0.6}, {1, 1}, layout.bottom);
    ImGui::SameLine(0, 0);
    draw_dock_switch(controls, "right", {0.62, 0}, {1, 1}, layout.right);
    ImGui::End();
}

}  // namespace navscope::viewer
