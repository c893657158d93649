#include "app/viewer/panels/shell/view_aids.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>
#include <imgui.h>

#include "app/viewer/model/number_words.h"
#include "app/viewer/model/view/floors.h"
#include "app/viewer/model/view/view_state.h"
#include "app/viewer/panels/shell/legend.h"
#include "app/viewer/platform/imgui_values.h"
#include "app/viewer/widgets/controls.h"

namespace navscope::viewer {
namespace {

void begin_floating(const char* name, Vec2 corner, Vec2 size, Colour background, float padding,
                    ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(to_imgui(corner));
    ImGui::SetNextWindowSize(to_imgui(size));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {padding, padding});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, packed(background));
    ImGui::Begin(name, nullptr,
                 flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
}

/// Returns whether it was clicked.
bool draw_floor_row(Controls& controls, const std::string& name, const std::string& remark, bool is_shown,
                    const std::string& tooltip) {
    const bool clicked = ImGui::Selectable(("##" + name).c_str(), is_shown, 0, {0, controls.scaled(20)});
    const Vec2 corner = from_imgui(ImGui::GetItemRectMin()) + Vec2{controls.scaled(5), controls.scaled(2)};
    const double right = ImGui::GetItemRectSize().x - controls.scaled(10) - ImGui::CalcTextSize(remark.c_str()).x;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddText(to_imgui(corner), packed(theme::text), name.c_str());
    list.AddText(to_imgui(corner + Vec2{right, 0}), packed(is_shown ? theme::text : theme::muted), remark.c_str());
    controls.describe("Floor/" + name, tooltip);
    return clicked;
}

void look_along(Camera& camera, int axis, double sign) {
    camera.top_view = axis == 1;
    if (axis == 1) return;
    // The axis then points at the eye.
    camera.yaw = axis == 0 ? std::atan2(sign, 0) : std::atan2(0, sign * camera.z_sign());
    camera.pitch = 0;
}

}  // namespace

void draw_floor_list(Workspace& workspace) {
    const std::span<const Storey> storeys = workspace.storeys();
    if (storeys.size() < 2) return;
    Controls& controls = workspace.controls;
    ViewState& view = workspace.view;
    const double wanted = static_cast<double>(storeys.size() + 1) * controls.scaled(20) + controls.scaled(8);
    const Vec2 size{controls.scaled(96), std::min(wanted, view.screen.size.y - controls.scaled(110))};
    if (size.y < controls.scaled(48)) return;
    const Vec2 corner{view.screen.min.x + controls.scaled(8), view.screen.max().y - controls.scaled(42) - size.y};
    begin_floating("Floors", corner, size, theme::floating, controls.scaled(4), 0);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    const std::optional<std::size_t> shown = shown_storey(view, storeys);
    if (draw_floor_row(controls, "All floors", "", !shown, "Removes both cuts. (Shift+C)"))
        view.visibility.remove_cuts();
    for (std::size_t number = storeys.size(); number > 0; --number) {
        const Storey& storey = storeys[number - 1];
        const std::string tooltip = fmt::format(
            "This floor has {} m² of mesh. Click to cut the level open here, and to dim the floors below. (Page Up, "
            "Page Down)",
            with_commas(std::llround(storey.area)));
        const std::string height =
            fmt::format("{:.{}f} m", std::round(storey.floor * 10) / 10 + 0.0, std::abs(storey.floor) < 100 ? 1 : 0);
        if (draw_floor_row(controls, std::to_string(number), height, shown == number - 1, tooltip))
            show_storey(view, storeys, number - 1);
    }
    ImGui::PopStyleVar();
    ImGui::End();
}

void draw_axis_gizmo(Workspace& workspace) {
    Controls& controls = workspace.controls;
    Camera& camera = workspace.view.camera;
    const double arm = controls.scaled(26);
    const double ball = controls.scaled(9);
    const Vec2 size{2 * (arm + ball)};
    const Vec2 corner = workspace.view.screen.max() - size - Vec2{controls.scaled(8), controls.scaled(40)};
    const Vec2 centre = corner + size / 2.0;
    begin_floating("Axes", corner, size, {}, 0, ImGuiWindowFlags_NoScrollbar);

    struct End {
        int axis;
        double sign;
        Vec3 direction{0};
    };
    std::array<End, 6> ends{{{0, 1}, {1, 1}, {2, 1}, {0, -1}, {1, -1}, {2, -1}}};
    for (End& end : ends) end.direction[end.axis] = end.sign;
    std::ranges::stable_sort(ends, std::greater(),
                             [&](const End& end) { return glm::dot(end.direction, camera.forward()); });

    const bool clicked = ImGui::InvisibleButton("axes", to_imgui(size));
    const End* pointed = nullptr;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const End& end : ends) {
        const Vec2 tip =
            centre + Vec2{glm::dot(end.direction, camera.right()), -glm::dot(end.direction, camera.up())} * arm;
        const bool is_lit = ImGui::IsItemHovered() && glm::distance(tip, from_imgui(ImGui::GetMousePos())) <= ball;
        if (is_lit) pointed = &end;
        const Colour colour = is_lit ? theme::text : theme::axes[end.axis];
        const std::string letter{"XYZ"[end.axis]};
        controls.name_area((end.sign > 0 ? "Axis/" : "Axis/-") + letter, {tip - 1.0, Vec2{2}});
        if (end.sign < 0) {
            list.AddCircleFilled(to_imgui(tip), static_cast<float>(ball * 0.55), packed(colour.with_opacity(0.45)));
            continue;
        }
        list.AddLine(to_imgui(centre), to_imgui(tip), packed(colour), 2 * controls.scale());
        list.AddCircleFilled(to_imgui(tip), static_cast<float>(ball), packed(colour));
        list.AddText(to_imgui(glm::round(tip - from_imgui(ImGui::CalcTextSize(letter.c_str())) / 2.0)),
                     packed(theme::bar), letter.c_str());
    }
    controls.describe("Axes", "The world's axes. Click one to look from that side.");
    if (clicked && pointed != nullptr) look_along(camera, pointed->axis, pointed->sign);
    ImGui::End();
}

}  // namespace navscope::viewer
