#include "app/viewer/widgets/transport.h"

#include <fmt/format.h>

#include "app/viewer/platform/imgui_values.h"

namespace navscope::viewer {

bool transport_button(Controls& controls, const char* name, const char* tooltip, TransportIcon icon, double facing) {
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
    return clicked;
}

}  // namespace navscope::viewer
