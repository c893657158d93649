#include "app/viewer/widgets/tool_options.h"

#include "app/viewer/platform/imgui_values.h"
#include "app/viewer/widgets/controls.h"

namespace navscope::viewer {

void begin_tool_options(Workspace& workspace, float width) {
    const Controls& controls = workspace.controls;
    const ScreenRectangle& screen = workspace.view.screen;
    // Held by its left end, so that the first control stays under the mouse when it brings more.
    const double left = screen.min.x + std::max(screen.size.x / 2 - controls.scaled(width / 2 + 5), 0.0);
    ImGui::SetNextWindowPos(to_imgui(Vec2{left, screen.max().y - controls.scaled(38)}), ImGuiCond_Always, {0, 1});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {controls.scaled(5), controls.scaled(5)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, controls.scaled(6));
    ImGui::PushStyleColor(ImGuiCol_WindowBg, packed(theme::floating));
    ImGui::Begin("Tool options", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing |
                     ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar(2);
    ImGui::SetNextItemWidth(controls.scaled(width));
}

}  // namespace navscope::viewer
