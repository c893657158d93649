#include "app/viewer/widgets/transport.h"

#include <algorithm>

#include <fmt/format.h>

#include "app/viewer/platform/imgui_values.h"

namespace navscope::viewer {

Scrubber::Scrubber(Controls& controls, Vec2 size)
    : controls_(controls), area_{from_imgui(ImGui::GetCursorScreenPos()), size} {
    ImGui::InvisibleButton("scrubber", to_imgui(size));
    if (ImGui::IsItemActive() && ImGui::IsMousePosValid())
        held_ = std::clamp((ImGui::GetMousePos().x - area_.min.x) / size.x, 0.0, 1.0);
    ImGui::GetWindowDrawList()->AddRectFilled(at(0, 0), at(1, 1),
                                              packed(ImGui::IsItemHovered() ? theme::raised : theme::well));
}

ImVec2 Scrubber::at(double place, double down) const {
    return to_imgui(glm::round(area_.min + area_.size * Vec2{std::clamp(place, 0.0, 1.0), down}));
}

void Scrubber::rule(double from, double to, double step) const {
    while (step > 0 && step * area_.size.x < controls_.scaled(6)) step *= 5;
    for (int tick = 0; step > 0 && from + tick * step <= to; ++tick) {
        const double place = from + tick * step;
        ImGui::GetWindowDrawList()->AddLine(at(place, tick % 5 == 0 ? 0.76 : 0.87), at(place, 1), packed(theme::faint));
    }
}

void Scrubber::mark(double place, Colour colour) const {
    ImGui::GetWindowDrawList()->AddLine(at(place, 0.65), at(place, 1), packed(colour), controls_.scaled(2));
}

void Scrubber::divide(double place) const {
    ImGui::GetWindowDrawList()->AddLine(at(place, 0), at(place, 1), packed(theme::faint));
}

void Scrubber::write(double from, double to, std::initializer_list<std::string> longest_first, Colour colour) const {
    for (const std::string& words : longest_first) {
        const double width = ImGui::CalcTextSize(words.c_str()).x / area_.size.x;
        if (width + controls_.scaled(8) / area_.size.x > to - from) continue;
        return ImGui::GetWindowDrawList()->AddText(at((from + to - width) / 2, 0.04), packed(colour), words.c_str());
    }
}

void Scrubber::draw_playhead(double place) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(at(0, 0), at(place, 1), packed(theme::text.with_opacity(0.06)));
    const ImVec2 top = at(place, 0);
    const float half = controls_.scaled(5);
    list.AddRectFilled({top.x - 1, top.y}, {top.x + 1, at(place, 1).y}, packed(theme::accent));
    list.AddTriangleFilled({top.x - half, top.y - 1}, {top.x + half, top.y - 1}, {top.x, top.y + half + 1},
                           packed(theme::accent));
}

bool transport_button(Controls& controls, const char* name, const char* tooltip, TransportIcon icon, double facing,
                      Key key) {
    const bool large = icon == TransportIcon::play || icon == TransportIcon::pause;
    const bool clicked =
        controls.button(fmt::format("##{}", name).c_str(), {}, large, controls.scaled(large ? 40 : 28));
    controls.describe(name, tooltip);
    const Vec2 centre = glm::round((from_imgui(ImGui::GetItemRectMin()) + from_imgui(ImGui::GetItemRectMax())) / 2.0);
    const auto at = [&](double x, double y) {
        return to_imgui(centre + Vec2{x * facing, y * facing} * double{controls.scale()});
    };
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImU32 colour = packed(theme::text);
    const auto bar = [&](double from, double to) {
        list.AddQuadFilled(at(from, -5), at(to, -5), at(to, 5), at(from, 5), colour);
    };
    if (icon == TransportIcon::play) list.AddTriangleFilled(at(-4, -6), at(6, 0), at(-4, 6), colour);
    if (icon == TransportIcon::skip) {
        list.AddTriangleFilled(at(-5, -5), at(3, 0), at(-5, 5), colour);
        bar(3, 5);
    }
    if (icon == TransportIcon::pause) {
        bar(-4, -1);
        bar(1, 4);
    }
    if (icon == TransportIcon::step) {
        for (const ImVec2 point : {at(-2, -5), at(3, 0), at(-2, 5)}) list.PathLineTo(point);
        list.PathStroke(colour, 0, 2 * controls.scale());
    }
    ImGui::SameLine(0, controls.scaled(2));
    const ImGuiIO& io = ImGui::GetIO();
    const bool has_keys = !io.WantTextInput && !io.KeyCtrl && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    return clicked || (has_keys && key_pressed(key, icon == TransportIcon::step));
}

}  // namespace navscope::viewer
