#include "app/viewer/theme.h"

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "app/viewer/platform/imgui_values.h"

namespace navscope::viewer::theme {

std::vector<Colour> ramp_colours() {
    std::vector<Colour> bands;
    for (std::size_t band = 0; band < ramp_bands; ++band) {
        const double place = static_cast<double>(band * (cost_ramp.size() - 1)) / (ramp_bands - 1);
        const std::size_t stop = std::min(static_cast<std::size_t>(place), cost_ramp.size() - 2);
        const auto blend = [&](std::uint8_t Colour::* channel) {
            return static_cast<std::uint8_t>(
                std::lerp(cost_ramp[stop].*channel, cost_ramp[stop + 1].*channel, place - static_cast<double>(stop)));
        };
        bands.push_back(Colour{blend(&Colour::red), blend(&Colour::green), blend(&Colour::blue)}.with_opacity(0.88));
    }
    return bands;
}

void apply(float scale) {
    ImGuiStyle style;
    style.WindowPadding = {12, 10};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {8, 5};
    style.ItemInnerSpacing = {6, 4};
    style.CellPadding = {6, 2};
    style.ScrollbarSize = 10;
    style.GrabMinSize = 2;
    style.WindowBorderSize = 0;
    style.WindowRounding = style.PopupRounding = style.ScrollbarRounding = 6;
    style.FrameRounding = style.ChildRounding = 4;
    style.WindowMinSize = {4, 4};
    style.ScaleAllSizes(scale);

    ImGui::StyleColorsDark(&style);
    const auto paint = [&](Colour colour, std::initializer_list<ImGuiCol> uses) {
        for (const ImGuiCol use : uses) style.Colors[use] = to_floats(colour);
    };
    paint(text, {ImGuiCol_Text});
    paint(muted, {ImGuiCol_TextDisabled});
    paint(bar, {ImGuiCol_MenuBarBg});
    paint(panel, {ImGuiCol_WindowBg, ImGuiCol_TableHeaderBg});
    paint(raised, {ImGuiCol_PopupBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
    paint(border, {ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong});
    paint(field, {ImGuiCol_Button});
    paint(well, {ImGuiCol_FrameBg});
    paint(raised, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive});
    paint(hovered, {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered,
                    ImGuiCol_ScrollbarGrab});
    paint(faint, {ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
    paint(accent, {ImGuiCol_CheckMark, ImGuiCol_PlotHistogram});
    paint(accent_fill, {ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg});
    // A slider draws its own track and knob.
    paint({}, {ImGuiCol_ScrollbarBg, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
    paint(bar.with_opacity(0.6), {ImGuiCol_ModalWindowDimBg});
    ImGui::GetStyle() = style;
}

}  // namespace navscope::viewer::theme
