#include "app/viewer/panels/shell/docks.h"

#include <algorithm>

#include <fmt/format.h>

#include "app/viewer/platform/imgui_values.h"
#include "app/viewer/platform/imgui_versions.h"
#include "app/viewer/widgets/controls.h"

namespace navscope::viewer {
namespace {

using PanelList = std::vector<const DockedPanel*>;

PanelList panels_in(const Workspace& workspace, Dock dock, std::span<const DockedPanel> panels) {
    PanelList found;
    for (const DockedPanel& docked : panels) {
        if (docked.dock == dock && !docked.panel->is_empty(workspace)) found.push_back(&docked);
    }
    return found;
}

/// Returns whether the panel is unfolded.
bool draw_heading(Workspace& workspace, const DockedPanel& docked) {
    const char* title = docked.panel->title();
    Controls& controls = workspace.controls;
    std::vector<std::string>& folded = workspace.preferences.layout.folded;
    const ImVec2 start = ImGui::GetCursorPos();
    const Vec2 size{std::max(ImGui::GetContentRegionAvail().x, 1.0F), controls.scaled(20)};
    const Vec2 arrow = from_imgui(ImGui::GetCursorScreenPos()) + Vec2{size.x - controls.scaled(6), size.y * 0.45};
    if (ImGui::InvisibleButton(title, to_imgui(size)) && std::erase(folded, title) == 0) folded.emplace_back(title);
    const bool open = std::ranges::find(folded, title) == folded.end();
    // A panel that unfolds at the foot of the dock would do so out of sight.
    std::string& wanted = workspace.view.wanted_panel;
    if (wanted == title) ImGui::SetScrollY(start.y - ImGui::GetStyle().WindowPadding.y);
    if (wanted == title) wanted.clear();
    if (open && ImGui::IsItemDeactivated() && start.y - ImGui::GetScrollY() > ImGui::GetWindowHeight() * 0.7F)
        wanted = title;

    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const Vec2 point : {Vec2{-4, -2}, Vec2{0, 2}, Vec2{4, -2}}) {
        list.PathLineTo(to_imgui(arrow + (open ? point : Vec2{point.y, point.x}) * double{controls.scale()}));
    }
    list.PathStroke(packed(ImGui::IsItemHovered() ? theme::text : theme::faint), 0, 1.5F * controls.scale());
    controls.describe(fmt::format("Panel/{}", title),
                      fmt::format("{}\n\nClick to {}.", docked.summary, open ? "fold it away" : "unfold it"));

    const ImVec2 next = ImGui::GetCursorPos();
    ImGui::SetCursorPos(start);
    controls.bold(title);
    ImGui::SetCursorPos(next);
    return open;
}

void draw_stack(Workspace& workspace, const char* name, const ScreenRectangle& area, const PanelList& panels) {
    begin_area(name, area, theme::panel, ImGui::GetStyle().WindowPadding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ImGui::GetStyle().ItemSpacing.x, workspace.controls.scaled(4)});
    for (const DockedPanel* docked : panels) {
        Panel* panel = docked->panel.get();
        if (docked != panels.front()) {
            ImGui::Dummy({0, 0});
            ImGui::PushStyleColor(ImGuiCol_Separator, packed(theme::border));
            ImGui::Separator();
            ImGui::PopStyleColor();
            ImGui::Dummy({0, 0});
        }
        ImGui::PushID(panel->title());
        // One that has just got something to show is brought into sight.
        const int frame = ImGui::GetFrameCount();
        int& last_drawn = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("last drawn"));
        if (std::exchange(last_drawn, frame) < frame - 1 && docked == panels.front()) ImGui::SetScrollY(0);
        if (draw_heading(workspace, *docked) && workspace.level) panel->draw(workspace);
        ImGui::PopID();
    }
    ImGui::PopStyleVar();
    ImGui::End();
}

struct TabLook {
    const char* title;
    /// For tests.
    std::string name;
    std::string tooltip;
    std::size_t badge = 0;
    bool in_front = false;
    /// A layer is set in bold, and a tab within it is underlined.
    bool is_layer = false;
};

/// Returns whether it was clicked.
bool draw_tab(Controls& controls, const TabLook& tab) {
    const std::size_t badge = tab.badge;
    if (tab.is_layer) push_font(controls.fonts().bold());
    const std::string count = badge > 99 ? "99+" : std::to_string(badge);
    const Vec2 pill{std::max(ImGui::CalcTextSize(count.c_str()).x + controls.scaled(7), controls.scaled(16)),
                    controls.scaled(16)};
    const float padding = controls.scaled(tab.is_layer ? 10 : 7);
    const float width = ImGui::CalcTextSize(tab.title).x + 2 * padding + (badge > 0 ? static_cast<float>(pill.x) : 0);
    const bool clicked = ImGui::InvisibleButton(tab.name.c_str(), {width, ImGui::GetFrameHeight()});
    const Vec2 corner = from_imgui(ImGui::GetItemRectMin());
    const Vec2 size = from_imgui(ImGui::GetItemRectSize());

    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (tab.in_front && tab.is_layer) {
        list.AddRectFilled(to_imgui(corner), to_imgui(corner + size), packed(theme::hovered), controls.scaled(4));
    } else if (tab.in_front) {
        list.AddRectFilled(to_imgui(corner + Vec2{padding / 2, size.y}),
                           to_imgui(corner + size + Vec2{-padding / 2, controls.scaled(2)}), packed(theme::accent),
                           controls.scaled(1));
    }
    list.AddText(to_imgui(corner + Vec2{padding, ImGui::GetStyle().FramePadding.y}),
                 packed(tab.in_front || ImGui::IsItemHovered() ? theme::text : theme::muted), tab.title);
    if (badge > 0) {
        const Vec2 at = glm::round(corner + Vec2{size.x - padding / 2 - pill.x, (size.y - pill.y) / 2});
        list.AddRectFilled(to_imgui(at), to_imgui(at + pill), packed(theme::warning.with_opacity(0.2)),
                           controls.scaled(8));
        list.AddText(to_imgui(glm::round(at + (pill - from_imgui(ImGui::CalcTextSize(count.c_str()))) / 2.0)),
                     packed(theme::warning), count.c_str());
    }
    if (tab.is_layer) ImGui::PopFont();
    controls.describe(tab.name, tab.tooltip);
    ImGui::SameLine(0, 0);
    return clicked;
}

bool draw_panel_tab(Workspace& workspace, const DockedPanel& docked, bool in_front, bool is_layer) {
    const Panel& panel = *docked.panel;
    return draw_tab(workspace.controls, {panel.title(), fmt::format("Tab/{}", panel.title()), docked.summary,
                                         panel.badge(workspace), in_front, is_layer});
}

/// A click brings back the tab of the layer that was last in front.
void draw_layer(Workspace& workspace, std::span<const DockedPanel* const> tabs, bool in_front) {
    const char* const layer = tabs.front()->layer;
    const DockedPanel* last = tabs.front();
    TabLook look{layer, fmt::format("Layer/{}", layer), "", 0, in_front, true};
    for (const DockedPanel* docked : tabs) {
        if (workspace.preferences.layout.last_tabs[layer] == docked->panel->title()) last = docked;
        look.badge += in_front ? 0 : docked->panel->badge(workspace);
        look.tooltip +=
            fmt::format("{}{}: {}", look.tooltip.empty() ? "" : "\n\n", docked->panel->title(), docked->summary);
    }
    if (tabs.size() == 1 ? draw_panel_tab(workspace, *last, in_front, true) : draw_tab(workspace.controls, look))
        reveal_panel(workspace, *last);
}

void draw_divider(const Controls& controls) {
    ImGui::SameLine(0, controls.scaled(8));
    const Vec2 top = from_imgui(ImGui::GetCursorScreenPos()) + Vec2{0, controls.scaled(5)};
    ImGui::GetWindowDrawList()->AddRectFilled(
        to_imgui(top), to_imgui(top + Vec2{controls.scaled(1), controls.scaled(14)}), packed(theme::hovered));
    ImGui::Dummy({controls.scaled(6), 0});
    ImGui::SameLine(0, 0);
}

void draw_tabs(Workspace& workspace, const ScreenRectangle& area, const PanelList& panels) {
    Controls& controls = workspace.controls;
    const auto named = std::ranges::find(panels, workspace.preferences.layout.tab,
                                         [](const DockedPanel* docked) { return docked->panel->title(); });
    const DockedPanel& shown = **(named == panels.end() ? panels.begin() : named);
    Panel* const front = shown.panel.get();
    workspace.preferences.layout.last_tabs[shown.layer] = front->title();

    begin_area("Bottom dock", area, theme::panel, {controls.scaled(12), controls.scaled(6)});
    ImGui::SetCursorPosX(controls.scaled(6));
    std::span<const DockedPanel* const> within;
    for (auto first = panels.begin(); first != panels.end();) {
        const std::string_view layer = (*first)->layer;
        const std::span tabs(
            first, std::find_if(first, panels.end(), [&](const DockedPanel* it) { return it->layer != layer; }));
        draw_layer(workspace, tabs, layer == shown.layer);
        if (layer == shown.layer && tabs.size() > 1) within = tabs;
        first += std::ssize(tabs);
    }
    draw_divider(controls);
    for (const DockedPanel* docked : within) {
        if (draw_panel_tab(workspace, *docked, docked == &shown, false)) reveal_panel(workspace, *docked);
    }
    ImGui::SameLine(0, controls.scaled(within.empty() ? 6 : 16));
    ImGui::BeginGroup();
    if (workspace.level) front->draw_beside_tabs(workspace);
    ImGui::EndGroup();
    ImGui::Dummy({0, 0});
    ImGui::BeginChild(front->title());
    if (workspace.level) front->draw(workspace);
    ImGui::EndChild();
    ImGui::End();
}

/// A handle on the side of the dock that faces the view; `growth` points from the dock across that side.
void draw_handle(Controls& controls, const char* name, const ScreenRectangle& area, Vec2 growth, DockLayout& dock) {
    const Vec2 across = glm::abs(growth);
    const Vec2 from = area.min + area.size * glm::max(growth, 0.0);
    const Vec2 to = from + area.size * (1.0 - across);
    const Vec2 reach = across * double{controls.scaled(3)};
    ImGui::SetNextWindowPos(to_imgui(from - reach));
    ImGui::SetNextWindowSize(to_imgui(to - from + 2.0 * reach));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar(2);
    ImGui::InvisibleButton("handle", to_imgui(glm::max(to - from + 2.0 * reach, 1.0)));
    const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
    if (lit) ImGui::SetMouseCursor(growth.x != 0 ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
        const double size = glm::dot(area.size, across) + glm::dot(from_imgui(ImGui::GetMousePos()) - from, growth);
        dock.size = std::max(static_cast<float>(size) / controls.scale(), growth.x != 0 ? 160.0F : 70.0F);
    }
    if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) dock.open = false;
    controls.describe(name, "Drag to resize. Double-click to collapse.");
    ImGui::GetWindowDrawList()->AddRectFilled(to_imgui(from - across * (lit ? 1.0 : 0.0)), to_imgui(to + across),
                                              packed(lit ? theme::accent : theme::bar));
    ImGui::End();
}

}  // namespace

void reveal_panel(Workspace& workspace, const DockedPanel& docked) {
    Layout& layout = workspace.preferences.layout;
    const Panel& panel = *docked.panel;
    if (docked.dock == Dock::bottom) {
        layout.tab = panel.title();
        layout.bottom = {.size = std::max(layout.bottom.size, panel.least_height())};
        return;
    }
    (docked.dock == Dock::left ? layout.left : layout.right).open = true;
    std::erase(layout.folded, panel.title());
    if (!panel.is_empty(workspace)) workspace.view.wanted_panel = panel.title();
}

void draw_docks(Workspace& workspace, const Areas& areas, std::span<const DockedPanel> panels) {
    Layout& layout = workspace.preferences.layout;
    if (areas.left.size.x > 0) {
        draw_stack(workspace, "Left dock", areas.left, panels_in(workspace, Dock::left, panels));
        draw_handle(workspace.controls, "Handle/left", areas.left, {1, 0}, layout.left);
    }
    if (areas.right.size.x > 0) {
        draw_stack(workspace, "Right dock", areas.right, panels_in(workspace, Dock::right, panels));
        draw_handle(workspace.controls, "Handle/right", areas.right, {-1, 0}, layout.right);
    }
    if (areas.bottom.size.y > 0) {
        draw_tabs(workspace, areas.bottom, panels_in(workspace, Dock::bottom, panels));
        draw_handle(workspace.controls, "Handle/bottom", areas.bottom, {0, -1}, layout.bottom);
    }
}

}  // namespace navscope::viewer
