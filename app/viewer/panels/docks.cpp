#include "app/viewer/panels/docks.h"

#include <algorithm>

#include <fmt/format.h>

#include "app/viewer/panels/controls.h"
#include "app/viewer/platform/imgui_values.h"

namespace navscope::viewer {
namespace {

std::vector<Panel*> panels_in(Dock dock, std::span<const DockedPanel> panels) {
    std::vector<Panel*> found;
    for (const DockedPanel& docked : panels) {
        if (docked.dock == dock) found.push_back(docked.panel.get());
    }
    return found;
}

/// Returns whether the panel is unfolded.
bool draw_heading(Workspace& workspace, const char* title) {
    Controls& controls = workspace.controls;
    std::vector<std::string>& folded = workspace.preferences.layout.folded;
    const ImVec2 start = ImGui::GetCursorPos();
    const Vec2 size{std::max(ImGui::GetContentRegionAvail().x, 1.0F), controls.scaled(20)};
    const Vec2 arrow = from_imgui(ImGui::GetCursorScreenPos()) + Vec2{size.x - controls.scaled(6), size.y * 0.45};
    if (ImGui::InvisibleButton(title, to_imgui(size)) && std::erase(folded, title) == 0) folded.emplace_back(title);
    const bool open = std::ranges::find(folded, title) == folded.end();
    // A panel that unfolds at the foot of the dock would do so out of sight.
    if (open && ImGui::IsItemDeactivated() && start.y - ImGui::GetScrollY() > ImGui::GetWindowHeight() * 0.7F) {
        ImGui::SetScrollHereY(0.5F);
    }

    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const Vec2 point : {Vec2{-4, -2}, Vec2{0, 2}, Vec2{4, -2}}) {
        list.PathLineTo(to_imgui(arrow + (open ? point : Vec2{point.y, point.x}) * double{controls.scale()}));
    }
    list.PathStroke(packed(ImGui::IsItemHovered() ? theme::text : theme::faint), 0, 1.5F * controls.scale());
    controls.describe(fmt::format("Panel/{}", title), open ? "Click to fold this panel away." : "Click to unfold.");

    const ImVec2 next = ImGui::GetCursorPos();
    ImGui::SetCursorPos(start);
    controls.bold(title);
    ImGui::SetCursorPos(next);
    return open;
}

void draw_stack(Workspace& workspace, const char* name, const ScreenRectangle& area,
                const std::vector<Panel*>& panels) {
    begin_area(name, area, theme::panel, ImGui::GetStyle().WindowPadding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ImGui::GetStyle().ItemSpacing.x, workspace.controls.scaled(4)});
    for (Panel* panel : panels) {
        if (panel != panels.front()) {
            ImGui::Dummy({0, 0});
            ImGui::PushStyleColor(ImGuiCol_Separator, packed(theme::border));
            ImGui::Separator();
            ImGui::PopStyleColor();
            ImGui::Dummy({0, 0});
        }
        ImGui::PushID(panel->title());
        if (draw_heading(workspace, panel->title()) && workspace.live.level()) panel->draw(workspace);
        ImGui::PopID();
    }
    ImGui::PopStyleVar();
    ImGui::End();
}

void draw_tabs(Workspace& workspace, const ScreenRectangle& area, const std::vector<Panel*>& panels) {
    Controls& controls = workspace.controls;
    std::string& tab = workspace.preferences.layout.tab;
    const auto named = std::ranges::find(panels, tab, &Panel::title);
    Panel* front = named == panels.end() ? panels.front() : *named;

    begin_area("Bottom dock", area, theme::panel, {controls.scaled(12), controls.scaled(6)});
    for (Panel* panel : panels) {
        if (panel != panels.front()) ImGui::SameLine(0, controls.scaled(2));
        const std::size_t badge = panel->badge(workspace);
        const std::string label = badge > 0 ? fmt::format("{} ({})", panel->title(), badge) : panel->title();
        if (controls.quiet_button(fmt::format("{}###{}", label, panel->title()).c_str(), {}, panel == front)) {
            tab = panel->title();
            float& height = workspace.preferences.layout.bottom.size;
            height = std::max(height, panel->least_height());
        }
        controls.describe(fmt::format("Tab/{}", panel->title()), fmt::format("Shows the {} panel.", panel->title()));
    }
    ImGui::SameLine(0, controls.scaled(24));
    ImGui::BeginGroup();
    if (workspace.live.level()) front->draw_beside_tabs(workspace);
    ImGui::EndGroup();
    ImGui::Dummy({0, 0});
    ImGui::BeginChild(front->title());
    if (workspace.live.level()) front->draw(workspace);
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

void draw_docks(Workspace& workspace, const Areas& areas, std::span<const DockedPanel> panels) {
    Layout& layout = workspace.preferences.layout;
    if (areas.left.size.x > 0) {
        draw_stack(workspace, "Left dock", areas.left, panels_in(Dock::left, panels));
        draw_handle(workspace.controls, "Handle/left", areas.left, {1, 0}, layout.left);
    }
    if (areas.right.size.x > 0) {
        draw_stack(workspace, "Right dock", areas.right, panels_in(Dock::right, panels));
        draw_handle(workspace.controls, "Handle/right", areas.right, {-1, 0}, layout.right);
    }
    if (areas.bottom.size.y > 0) {
        draw_tabs(workspace, areas.bottom, panels_in(Dock::bottom, panels));
        draw_handle(workspace.controls, "Handle/bottom", areas.bottom, {0, -1}, layout.bottom);
    }
}

}  // namespace navscope::viewer
