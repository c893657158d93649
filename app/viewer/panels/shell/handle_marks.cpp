#include "app/viewer/panels/shell/handle_marks.h"

#include "app/viewer/model/items/handles.h"
#include "app/viewer/model/jobs/live_crowd.h"
#include "app/viewer/platform/imgui_values.h"
#include "app/viewer/widgets/controls.h"

namespace navscope::viewer {
namespace {

void stroke_handle(const std::vector<Vec2>& line, Colour colour, float scale) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const auto& [layer, width] : {std::pair{theme::outline, 4.5F}, std::pair{colour, 2.5F}}) {
        for (const Vec2 point : line) list.PathLineTo(to_imgui(point));
        list.PathStroke(packed(layer), 0, width * scale);
    }
}

void draw_arrow_handle(const Handle& handle, Colour colour, float scale) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Vec2 tip = handle.line.back();
    const Vec2 along = glm::normalize(tip - handle.line.front()) * double{scale};
    const Vec2 side = Vec2{-along.y, along.x} * 5.5;
    const Vec2 base = tip - along * 10.0;
    stroke_handle({handle.line.front(), base}, colour, scale);
    list.AddTriangle(to_imgui(tip + along * 3.0), to_imgui(base + side), to_imgui(base - side), packed(theme::outline),
                     2 * scale);
    list.AddTriangleFilled(to_imgui(tip + along * 3.0), to_imgui(base + side), to_imgui(base - side), packed(colour));
    const char* letter = handle.grip.name.c_str();
    const Vec2 centre = tip + along * 14.0;
    list.AddCircleFilled(to_imgui(centre), 8.5F * scale, packed(theme::floating));
    list.AddText(to_imgui(glm::round(centre - from_imgui(ImGui::CalcTextSize(letter)) / 2.0)), packed(colour), letter);
}

void draw_point_handle(const Handle& handle, Colour colour, float scale) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Vec2 centre = handle.line.front();
    const float radius = (handle.grip.adds ? 2.2F : 4.0F) * scale;
    for (const auto& [layer, reach] : {std::pair{theme::outline, radius + 1.5F * scale}, std::pair{colour, radius}}) {
        if (handle.grip.way == Grip::Way::along_axis) {
            list.AddRectFilled(to_imgui(centre - double{reach}), to_imgui(centre + double{reach}), packed(layer),
                               scale);
        } else {
            list.AddCircleFilled(to_imgui(centre), reach + scale / 2, packed(layer));
        }
    }
}

Colour handle_colour(const Handle& handle) {
    if (handle.kind == Handle::Kind::ring) return theme::axes[1];
    if (handle.kind != Handle::Kind::arrow) return theme::handle;
    return theme::axes[handle.grip.axis.x > 0 ? 0 : (handle.grip.axis.y > 0 ? 1 : 2)];
}

}  // namespace

void draw_handle_marks(Workspace& workspace, const Projection& projection) {
    const ViewState& view = workspace.view;
    const float scale = workspace.controls.scale();
    for (const Handle& handle : handles_of(workspace.crowd.shown_project(), view, projection, scale)) {
        const Colour colour = handle.name() == view.lit_handle ? theme::lit_handle : handle_colour(handle);
        if (handle.kind == Handle::Kind::arrow) {
            draw_arrow_handle(handle, colour, scale);
        } else if (handle.kind == Handle::Kind::ring) {
            stroke_handle(handle.line, colour, scale);
        } else {
            draw_point_handle(handle, colour, scale);
        }
        workspace.controls.name_area("Grip/" + handle.grip.name, {handle.line.back() - 1.0, Vec2{2}});
    }
    if (const std::optional<ScreenRectangle>& box = view.selection_box) {
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddRectFilled(to_imgui(box->min), to_imgui(box->max()), packed(theme::selection.with_opacity(0.12)));
        list.AddRect(to_imgui(box->min), to_imgui(box->max()), packed(theme::selection));
    }
}

}  // namespace navscope::viewer
