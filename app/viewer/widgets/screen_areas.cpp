#include "app/viewer/widgets/screen_areas.h"

#include <algorithm>

#include "app/viewer/platform/imgui_values.h"

namespace navscope::viewer {

Areas arrange(Vec2 window_size, const Layout& layout, double scale) {
    const double menu_height = std::round(36 * scale);
    const double bar_height = std::round(36 * scale);
    const double status_height = std::round(28 * scale);
    const auto extent = [&](const DockLayout& dock, double most) {
        return dock.open ? std::max(std::round(std::min(dock.size * scale, most)), 0.0) : 0;
    };
    const double left = extent(layout.left, window_size.x * 0.3);
    const double right = extent(layout.right, window_size.x * 0.4);
    const double bottom = extent(layout.bottom, (window_size.y - menu_height - status_height) * 0.6);
    const Vec2 middle{window_size.x - left - right, window_size.y - menu_height - status_height - bottom};
    return {
        .menu_bar = {{0, 0}, {window_size.x, menu_height}},
        .left = {{0, menu_height}, {left, middle.y}},
        .view_bar = {{left, menu_height}, {middle.x, bar_height}},
        .view = {{left, menu_height + bar_height}, glm::max(middle - Vec2{0, bar_height}, 1.0)},
        .right = {{left + middle.x, menu_height}, {right, middle.y}},
        .bottom = {{0, menu_height + middle.y}, {window_size.x, bottom}},
        .status_bar = {{0, window_size.y - status_height}, {window_size.x, status_height}},
    };
}

void begin_area(const char* name, const ScreenRectangle& area, Colour background, ImVec2 padding,
                ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(to_imgui(area.min));
    ImGui::SetNextWindowSize(to_imgui(area.size));
    ImGui::PushStyleColor(ImGuiCol_WindowBg, packed(background));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
    ImGui::Begin(name, nullptr,
                 flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar(2);
    ImGui::PopStyleColor();
}

void begin_bar(const char* name, const ScreenRectangle& area, Colour background) {
    const float spare = static_cast<float>(area.size.y) - ImGui::GetFrameHeight();
    begin_area(name, area, background, {ImGui::GetStyle().WindowPadding.x, std::floor(spare / 2)});
    ImGui::AlignTextToFramePadding();
}

}  // namespace navscope::viewer
