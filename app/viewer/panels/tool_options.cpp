#include "app/viewer/panels/tool_options.h"

#include "app/viewer/panels/controls.h"
#include "app/viewer/platform/imgui_values.h"

namespace navscope::viewer {

void begin_tool_options(Workspace& workspace) {
    const Controls& controls = workspace.controls;
    const ScreenRectangle& screen = workspace.view.screen;
    ImGui::SetNextWindowPos(to_imgui(Vec2{screen.min.x + screen.size.x / 2, screen.max().y - controls.scaled(38)}),
                            ImGuiCond_Always, {0.5F, 1});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {controls.scaled(5), controls.scaled(5)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, controls.scaled(6));
    ImGui::PushStyleColor(ImGuiCol_WindowBg, packed(theme::floating));
    ImGui::Begin("Tool options", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing |
                     ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar(2);
}

}  // namespace navscope::viewer
