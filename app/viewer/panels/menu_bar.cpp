#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "app/viewer/panels/areas.h"
#include "app/viewer/panels/bars.h"
#include "app/viewer/panels/commands.h"
#include "app/viewer/panels/controls.h"
#include "app/viewer/panels/panel.h"
#include "app/viewer/platform/imgui_values.h"
#include "app/viewer/platform/imgui_versions.h"
#include "app/viewer/tools/camera_controls.h"
#include "core/io/mesh_file.h"
#include "core/io/samples.h"

namespace navscope::viewer {
namespace {

constexpr std::array<std::pair<const char*, const char*>, 12> camera_help{{
    {"Right-drag", "Look around"},
    {"+ W A S D", "Fly; Q and E go down and up, Shift goes faster"},
    {"Alt-drag", "Orbit"},
    {"Middle-drag", "Pan"},
    {"Wheel", "Zoom to the cursor"},
    {"F", "Frame the selection, or the level"},
    {"T", "Top view"},
    {"X", "X-ray"},
    {"C", "Cut away just above the ground under the cursor"},
    {"Shift-C", "Remove the cut-away"},
    {"W, E, R", "Handles that move, turn and resize"},
    {"Esc", "Cancel a drag or an outline, or select nothing"},
}};

bool begin_menu(Controls& controls, const char* label, bool enabled = true) {
    const std::string name = fmt::format("Menu/{}", label);
    const bool open = ImGui::BeginMenu(label, enabled);
    if (!open) controls.describe(name, {});
    return open;
}

void samples_menu(Workspace& workspace) {
    static const std::vector<std::filesystem::path> samples = sample_files();
    if (!begin_menu(workspace.controls, "Samples", !samples.empty())) return;
    for (const std::filesystem::path& file : samples) {
        if (workspace.controls.menu_item(file.filename().string().c_str(), nullptr,
                                         "A level that comes with navscope."))
            workspace.requests.open = file;
    }
    ImGui::EndMenu();
}

void export_menu(Workspace& workspace) {
    const auto mesh = workspace.live.mesh();
    if (!begin_menu(workspace.controls, "Export mesh", mesh && mesh->polygon_count() > 0)) return;
    for (const MeshFormat& format : mesh_formats()) {
        if (workspace.controls.menu_item(fmt::format("{}…", format.name).c_str(), std::string(format.ending).c_str(),
                                         std::string(format.summary).c_str()))
            workspace.requests.browse = {.purpose = Browse::Purpose::export_mesh, .ending = format.ending};
    }
    ImGui::EndMenu();
}

void file_menu(Workspace& workspace) {
    Controls& controls = workspace.controls;
    if (controls.menu_item("Open…", "Ctrl+O", "Browse for a level. Dropping a file on the window opens it too.")) {
        workspace.requests.browse = {Browse::Purpose::open};
    }
    const auto& recent = workspace.preferences.recent_files;
    if (begin_menu(controls, "Open recent", !recent.empty())) {
        for (const std::filesystem::path& file : recent) {
            ImGui::PushID(file.c_str());
            if (controls.menu_item(file.filename().c_str(), nullptr, file.c_str())) workspace.requests.open = file;
            ImGui::PopID();
        }
        ImGui::EndMenu();
    }
    samples_menu(workspace);
    if (controls.menu_item("Lay the game's mesh over it…", nullptr,
                           "Uses a navmesh from Detour, Godot or Unity on this level, in place of our bake.", false,
                           workspace.live.level() && !workspace.live.level()->is_only_a_mesh())) {
        workspace.requests.browse = {Browse::Purpose::lay_navmesh};
    }
    workspace.requests.reload |= controls.menu_item(
        "Reload", "Ctrl+R", "Reads the level again and keeps all markup. A file that changes is read again by itself.",
        false, workspace.live.level() != nullptr);
    ImGui::Separator();
    list_commands(workspace, saving_commands());
    if (controls.menu_item("Save run…", nullptr,
                           "Writes the crowd's run with your edits, tick by tick. Open… replays it, and so does "
                           "\"navscope simulate\".",
                           false, workspace.live.crowd().run() != nullptr)) {
        workspace.requests.browse = {Browse::Purpose::save_run};
    }
    export_menu(workspace);
    ImGui::Separator();
    workspace.requests.quit |= controls.menu_item("Quit", "Ctrl+Q", "Closes the window.");
}

void edit_menu(Workspace& workspace) {
    list_commands(workspace, history_commands());
    ImGui::Separator();
    list_commands(workspace, selection_commands());
    ImGui::Separator();
    PathEnds& ends = workspace.view.ends;
    if (workspace.controls.menu_item("Swap the path's ends", nullptr, "The start becomes the destination.")) {
        std::swap(ends.start, ends.goal);
    }
    if (workspace.controls.menu_item("Reset agent and bake", nullptr, "Puts these settings back to their defaults.",
                                     false, workspace.live.level() != nullptr)) {
        request_edit(workspace, "Reset", [type = workspace.live.agent_type()](Project& project) {
            project.agent_types[type].agent = {};
            project.bake = {};
        });
    }
}

void view_menu(Workspace& workspace) {
    Controls& controls = workspace.controls;
    ViewState& view = workspace.view;
    const auto toggle = [&](const char* label, const char* shortcut, const char* tooltip, bool& value) {
        if (controls.menu_item(label, shortcut, tooltip, value)) value = !value;
    };
    if (controls.menu_item("Frame", "F", "Fits the selection into the view, or else the level."))
        frame_selection(workspace);
    ImGui::Separator();
    toggle("Navmesh", nullptr, "Draws the mesh over the level.", view.show_mesh);
    toggle("Corridor", nullptr, "Lights the polygons that the path crosses.", view.show_corridor);
    toggle("Generated links", nullptr, "Draws the drops and jumps that the bake found. Paths use them either way.",
           view.show_generated_links);
    toggle("Shadows", nullptr, "Shadows make heights easier to read.", view.show_shadows);
    toggle("Back faces", nullptr, "Draws the backs of faces, darker. Without them you see into enclosed levels.",
           view.visibility.back_faces);
    ImGui::Separator();
    if (begin_menu(controls, "Interface scale")) {
        std::optional<float>& chosen = workspace.preferences.scale;
        if (controls.menu_item("As the desktop", nullptr, "Follows the monitor's setting.", !chosen)) chosen.reset();
        for (const float scale : {1.0F, 1.25F, 1.5F, 2.0F, 3.0F}) {
            const std::string label = fmt::format("{}%", scale * 100);
            if (controls.menu_item(label.c_str(), nullptr, "The size of text and controls.", chosen == scale))
                chosen = scale;
        }
        ImGui::EndMenu();
    }
    if (controls.menu_item("Reset layout", nullptr, "Puts the panels back as they first were.")) {
        workspace.preferences.layout = {};
    }
}

void help_menu(Controls& controls) {
    for (const auto& [input, effect] : camera_help) {
        controls.text(input, theme::muted);
        ImGui::SameLine(controls.scaled(112));
        controls.text(effect);
    }
}

void draw_menus(Workspace& workspace) {
    Controls& controls = workspace.controls;
    const auto menu = [&](const char* label, const auto& fill) {
        if (!begin_menu(controls, label)) return;
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {controls.scaled(12), controls.scaled(9)});
        fill();
        ImGui::PopStyleVar();
        ImGui::EndMenu();
    };
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {controls.scaled(16), controls.scaled(9)});
    menu("File", [&] { file_menu(workspace); });
    menu("Edit", [&] { edit_menu(workspace); });
    menu("View", [&] { view_menu(workspace); });
    menu("Help", [&] { help_menu(controls); });
    ImGui::PopStyleVar();
}

void draw_agent_types(Workspace& workspace, float width) {
    const std::vector<NamedAgentType>& types = workspace.live.project().agent_types;
    std::vector<const char*> names(types.size());
    std::ranges::transform(types, names.begin(), [](const NamedAgentType& type) { return type.name.c_str(); });
    ImGui::SetNextItemWidth(width);
    const std::optional<std::size_t> chosen = workspace.controls.drop_down(
        "Agent type", "The agent type whose mesh is shown. Its size is in the Agent panel.", names,
        workspace.live.agent_type());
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

void take_shortcuts(Workspace& workspace, const Tools& tools) {
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsAnyMouseDown() || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return;
    take_command_keys(workspace);
    if (io.WantTextInput) return;
    if (io.KeyCtrl) {
        if (key_pressed(Key{'O'})) workspace.requests.browse = {Browse::Purpose::open};
        workspace.requests.reload |= key_pressed(Key{'R'});
        workspace.requests.quit |= key_pressed(Key{'Q'});
        return;
    }
    ViewState& view = workspace.view;
    for (std::size_t index = 0; index < tools.size(); ++index) {
        if (key_pressed(static_cast<Key>(tools[index]->description().shortcut))) view.take_tool(index);
    }
    if (key_pressed(Key{'F'})) frame_selection(workspace);
    view.camera.top_view ^= key_pressed(Key{'T'});
    view.visibility.x_ray ^= key_pressed(Key{'X'});
    if (key_pressed(Key{'C'}) && io.KeyShift) view.visibility.cut_height = infinity;
    for (const auto& [key, mode] :
         {std::pair{'W', HandleMode::move}, {'E', HandleMode::turn}, {'R', HandleMode::resize}}) {
        if (!key_pressed(static_cast<Key>(key))) continue;
        view.handle_mode = mode;
        if (!view.selection.items().empty()) view.take_tool(select_tool);
    }
    if (key_pressed(Key::escape) && std::exchange(view.sketch, {}).empty()) view.selection = {};
}

}  // namespace

void draw_menu_bar(Workspace& workspace, const ScreenRectangle& area, const Tools& tools) {
    Controls& controls = workspace.controls;
    take_shortcuts(workspace, tools);

    // ImGui makes a menu bar as tall as a control, so the menus have an area of their own with taller padding.
    const Vec2 menus{controls.scaled(236), area.size.y};
    const float padding = (static_cast<float>(area.size.y) - ImGui::GetFontSize()) / 2;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, padding});
    begin_area("Menus", {area.min, menus}, theme::bar, {controls.scaled(6), 0},
               ImGuiWindowFlags_MenuBar | ImGuiWindowFlags_NoScrollbar);
    const bool has_bar = ImGui::BeginMenuBar();
    ImGui::PopStyleVar();
    if (has_bar) {
        draw_menus(workspace);
        ImGui::EndMenuBar();
    }
    ImGui::End();

    begin_bar("Tools", {area.min + Vec2{menus.x, 0}, area.size - Vec2{menus.x, 0}}, theme::bar);
    const bool roomy = area.size.x > controls.scaled(1360);
    ImGui::SetCursorPosX(controls.scaled(roomy ? 20 : 0));
    for (std::size_t index = 0; index < tools.size(); ++index) {
        const Tool::Description tool = tools[index]->description();
        const std::string tooltip = fmt::format("{} ({})", tool.tooltip, tool.shortcut);
        if (controls.button(tool.name, tooltip, index == workspace.view.tool, roomy ? controls.scaled(68) : 0)) {
            workspace.view.take_tool(index);
        }
        controls.describe(fmt::format("Tool/{}", tool.name), {});
        ImGui::SameLine(0, controls.scaled(index == select_tool ? 10 : 2));
    }

    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX() + controls.scaled(8),
                                  ImGui::GetWindowWidth() - controls.scaled(roomy ? 322 : 202)));
    if (roomy) {
        controls.text("Agent type", theme::muted);
        ImGui::SameLine();
    }
    draw_agent_types(workspace, controls.scaled(roomy ? 144 : 100));
    Layout& layout = workspace.preferences.layout;
    ImGui::SameLine(0, controls.scaled(20));
    draw_dock_switch(controls, "left", {0, 0}, {0.38, 1}, layout.left);
    ImGui::SameLine(0, 0);
    draw_dock_switch(controls, "bottom", {0, 0.6}, {1, 1}, layout.bottom);
    ImGui::SameLine(0, 0);
    draw_dock_switch(controls, "right", {0.62, 0}, {1, 1}, layout.right);
    ImGui::End();
}

}  // namespace navscope::viewer
