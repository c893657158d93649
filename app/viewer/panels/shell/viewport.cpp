#include "app/viewer/panels/shell/viewport.h"

#include <algorithm>
#include <numbers>

#include "app/viewer/model/items/item_shapes.h"
#include "app/viewer/model/jobs/level.h"
#include "app/viewer/model/jobs/live_findings.h"
#include "app/viewer/model/jobs/live_meshes.h"
#include "app/viewer/panels/diagnose/finding_actions.h"
#include "app/viewer/panels/diagnose/scale_advice.h"
#include "app/viewer/panels/shell/handle_marks.h"
#include "app/viewer/panels/shell/legend.h"
#include "app/viewer/panels/shell/view_aids.h"
#include "app/viewer/platform/imgui_values.h"
#include "app/viewer/platform/imgui_versions.h"
#include "app/viewer/tools/camera_controls.h"
#include "app/viewer/widgets/controls.h"
#include "app/viewer/widgets/screen_areas.h"

namespace navscope::viewer {
namespace {

void begin_view(const Workspace& workspace) {
    begin_area("View", workspace.view.screen, theme::sky_bottom, {0, 0});
}

void draw_pin(Controls& controls, const Pin& pin, Vec2 tip) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const double scale = controls.scale();
    const Vec2 head = tip - Vec2{0, theme::pin_height * scale};
    // The head's circle as far as the two tangents that meet at the tip.
    const float tangent = std::asin(theme::pin_radius / theme::pin_height);
    const auto trace = [&] {
        list.PathArcTo(to_imgui(head), theme::pin_radius * controls.scale(), std::numbers::pi_v<float> - tangent,
                       2 * std::numbers::pi_v<float> + tangent, 24);
        list.PathLineTo(to_imgui(tip));
    };
    trace();
    list.PathFillConvex(packed(pin.colour));
    trace();
    list.PathStroke(packed(theme::outline), ImDrawFlags_Closed, 1.5F * controls.scale());
    push_font(controls.fonts().bold());
    const Vec2 corner = head - from_imgui(ImGui::CalcTextSize(pin.letter.c_str())) / 2.0;
    list.AddText(to_imgui(glm::round(corner)), packed(theme::bar), pin.letter.c_str());
    ImGui::PopFont();
}

void draw_labels(Controls& controls, const Projection& projection, const Drawing& drawing) {
    const double scale = controls.scale();
    std::vector<ScreenRectangle> taken;
    for (const Pin& pin : drawing.pins) {
        const Vec2 size = Vec2{2 * theme::pin_radius, theme::pin_height + theme::pin_radius} * scale;
        if (const auto tip = projection.to_screen(pin.at)) taken.push_back({*tip - size * Vec2{0.5, 1}, size});
    }
    for (const Label& label : drawing.labels) {
        const std::optional<Vec2> at = projection.to_screen(label.at);
        if (!at) continue;
        controls.fonts().require(label.words);
        const Vec2 padding = glm::round(Vec2{4, 1} * scale);
        const Vec2 size = from_imgui(ImGui::CalcTextSize(label.words.c_str())) + 2.0 * padding;
        const ScreenRectangle plate{glm::round(*at - Vec2{size.x / 2, size.y + 7 * scale}), size};
        const auto overlaps = [&](const ScreenRectangle& other) {
            return glm::all(glm::lessThan(glm::max(plate.min, other.min), glm::min(plate.max(), other.max())));
        };
        if (!overlaps(projection.screen()) || std::ranges::any_of(taken, overlaps)) continue;
        taken.push_back(plate);
        draw_plate(controls, plate.min, plate.size);
        ImGui::GetWindowDrawList()->AddText(to_imgui(plate.min + padding), packed(label.colour), label.words.c_str());
    }
}

/// Centred on `centre`.
void draw_caption(Controls& controls, const ScreenRectangle& screen, Vec2 centre, std::string_view words) {
    const Vec2 padding{controls.scaled(10), controls.scaled(5)};
    const std::string shown = controls.fitted(std::string(words), static_cast<float>(screen.size.x - 4 * padding.x));
    const Vec2 size = from_imgui(ImGui::CalcTextSize(shown.c_str()));
    const Vec2 corner = glm::round(centre - size / 2.0);
    draw_plate(controls, corner - padding, size + 2.0 * padding);
    ImGui::GetWindowDrawList()->AddText(to_imgui(corner), packed(theme::muted), shown.c_str());
}

/// A card over the top of the view. End it with `ImGui::End`.
void begin_card(const Workspace& workspace, Colour colour) {
    const Controls& controls = workspace.controls;
    const ScreenRectangle& screen = workspace.view.screen;
    const float width = std::min(controls.scaled(520), static_cast<float>(screen.size.x) - controls.scaled(16));
    ImGui::SetNextWindowPos(to_imgui(screen.min + Vec2{screen.size.x / 2, controls.scaled(42)}), ImGuiCond_Always,
                            {0.5F, 0});
    ImGui::SetNextWindowSize({width, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    ImGui::PushStyleColor(ImGuiCol_Border, packed(colour.with_opacity(0.7)));
    ImGui::Begin("Notice", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
}

void draw_notice(Workspace& workspace, const Notice& notice, Colour colour, bool dismissible,
                 std::optional<std::size_t> missing_scene = {}) {
    Controls& controls = workspace.controls;
    begin_card(workspace, colour);
    const float button_width = controls.scaled(72);
    ImGui::AlignTextToFramePadding();
    controls.bold(controls.fitted(notice.heading, (ImGui::GetContentRegionAvail().x - button_width) * 0.92F), colour);
    if (dismissible) {
        ImGui::SameLine(ImGui::GetWindowWidth() - button_width - ImGui::GetStyle().WindowPadding.x);
        workspace.requests.dismiss_error |= controls.button("Dismiss", "Closes this message.", false, button_width);
    }
    controls.paragraph(notice.message);
    controls.describe("Notice", {});
    if (const CheckReport* check_report = workspace.findings.check_report(); !dismissible && check_report != nullptr) {
        const auto empty = std::ranges::find(check_report->findings, "empty_mesh", &Finding::kind);
        if (empty != check_report->findings.end()) draw_fix(workspace, *empty, "notice");
    }
    if (missing_scene &&
        controls.button("Find the file…", "Lets you choose the level's file. All markup is kept.", true)) {
        workspace.requests.browse = {Browse::Purpose::replace_scene, *missing_scene};
    }
    ImGui::End();
}

}  // namespace

Projection projection_of(const Workspace& workspace) {
    Box world = workspace.level ? workspace.level->bounds : Box{};
    for_each_item(workspace.project(), [&](const auto& item) { world.include(bounds_of(item)); });
    return {workspace.view.camera, workspace.view.screen, world};
}

void take_view_input(Workspace& workspace, Tool& tool) {
    begin_view(workspace);
    ImGui::InvisibleButton(
        "view", to_imgui(workspace.view.screen.size),
        ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle);
    workspace.controls.describe("View", {});
    const bool dragging = ImGui::IsItemActive();
    const bool has_mouse = dragging || (ImGui::IsItemHovered() && !ImGui::IsAnyMouseDown());
    ImGui::End();
    if (!has_mouse || !workspace.level || !ImGui::IsMousePosValid()) return;

    workspace.view.has_mouse = true;
    const ImGuiIO& io = ImGui::GetIO();
    const Pointer pointer{.projection = projection_of(workspace),
                          .position = from_imgui(io.MousePos),
                          .scale = workspace.controls.scale(),
                          .pressed = dragging && ImGui::IsMouseClicked(ImGuiMouseButton_Left),
                          .held = dragging && ImGui::IsMouseDown(ImGuiMouseButton_Left),
                          .shift = io.KeyShift,
                          .control = io.KeyCtrl};
    if (key_pressed(Key{'C'}) && !io.KeyShift && !io.KeyCtrl && !io.WantTextInput) {
        if (const auto point = pointed_at(workspace, pointer.projection, pointer.position).point()) {
            workspace.view.visibility.cut_height = point->y + workspace.agent().height * 0.9;
            workspace.view.visibility.uncover(point->y - workspace.agent().height / 4, point->y);
        }
    }
    if ((workspace.view.stage != ShownStage::mesh || workspace.view.colouring == MeshColouring::fit) && !dragging)
        workspace.view.hovered = surface_pointed_at(workspace, pointer.projection, pointer.position);
    if (steer_camera(workspace, pointer.projection)) return;
    tool.update(workspace, pointer);
    if (const ShownComparison* comparison = workspace.findings.comparison(workspace.meshes, workspace.view);
        comparison != nullptr && !dragging && !workspace.view.why.hovered) {
        const Pointed pointed = pointed_at(workspace, pointer.projection, pointer.position);
        const std::optional<Vec3> point =
            pointed.level && std::abs(pointed.level->normal.y) > 0.17 ? pointed.level->point : pointed.point();
        if (point && comparison->differs_at(*point)) workspace.view.why.hovered = point;
    }
}

void draw_viewport(Workspace& workspace, ImTextureID rendered, const Drawing& drawing, std::string_view hint) {
    Controls& controls = workspace.controls;
    const ScreenRectangle& screen = workspace.view.screen;
    begin_view(workspace);
    ImGui::GetWindowDrawList()->AddImage(rendered, to_imgui(screen.min), to_imgui(screen.max()), {0, 1}, {1, 0});
    const Projection projection = projection_of(workspace);
    draw_labels(controls, projection, drawing);
    for (const Pin& pin : drawing.pins) {
        if (const auto tip = projection.to_screen(pin.at)) draw_pin(controls, pin, *tip);
    }
    draw_handle_marks(workspace, projection);
    draw_legend(controls, screen, drawing.legend);
    const Vec2 middle = screen.min + screen.size / 2.0;
    if (workspace.level) {
        draw_caption(controls, screen, {middle.x, screen.max().y - controls.scaled(21)}, hint);
    } else {
        draw_caption(controls, screen, middle,
                     workspace.work ? "Loading…" : "Drop a level here, or press Ctrl+O to browse");
    }
    ImGui::End();

    if (workspace.level) {
        draw_floor_list(workspace);
        draw_axis_gizmo(workspace);
    }

    const FinishedBake* bake = workspace.meshes.bake();
    if (const std::optional<Failure>& failure = workspace.messages.failure()) {
        draw_notice(workspace, {failure->heading, failure->message}, theme::error, true, failure->missing_scene);
    } else if (const std::optional<Notice>& notice = workspace.messages.notice()) {
        draw_notice(workspace, *notice, notice->is_warning ? theme::warning : theme::good, true);
    } else if (bake != nullptr && bake->baked.mesh->polygon_count() == 0 && !bake->findings.empty()) {
        draw_notice(workspace, {"Nothing is walkable", bake->findings.front().message}, theme::error, false);
    } else if (has_scale_advice(workspace)) {
        begin_card(workspace, theme::warning);
        draw_scale_advice(workspace);
        ImGui::End();
    }
}

}  // namespace navscope::viewer
