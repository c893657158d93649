#include <fmt/format.h>

#include "app/viewer/panels/areas.h"
#include "app/viewer/panels/bars.h"
#include "app/viewer/panels/controls.h"
#include "app/viewer/panels/path_status.h"

namespace navscope::viewer {
namespace {

void draw_summary(Workspace& workspace) {
    Controls& controls = workspace.controls;
    const LiveProject& live = workspace.live;
    const auto next = [&](std::string_view words, Colour colour = theme::muted) {
        ImGui::SameLine();
        controls.text("·", theme::faint);
        ImGui::SameLine();
        controls.text(words, colour);
    };
    controls.text(live.level() ? controls.fitted(live.file().filename(), controls.scaled(260)) : "No level");
    if (live.document().modified()) next("not saved", theme::warning);
    if (live.bake() == nullptr) return;
    const NavMesh& mesh = *live.mesh();
    next(counted(mesh.polygon_count(), "polygon"), mesh.polygon_count() > 0 ? theme::muted : theme::error);
    next(counted(mesh.island_count(), "island"));
    next(with_commas(std::llround(mesh.area())) + " m²");
    if (live.bake()->input.given.mesh) {
        next("the game's mesh");
    } else {
        next(fmt::format("baked in {} ms", with_commas(std::llround(std::ceil(live.bake()->baked.milliseconds)))));
    }
    if (const ShownPath* shown = workspace.path.shown()) {
        const StatusLook look = look_of(shown->path.status);
        const bool found = shown->path.status != PathStatus::invalid;
        next(found ? fmt::format("{}, {:.1f} m", look.heading, shown->length) : look.heading, look.colour);
    }
    if (const std::size_t routes = live.routes().verdicts().size(); routes > 0) {
        const std::size_t failures = live.routes().failures();
        next(fmt::format("{} of {} passing", routes - failures, counted(routes, "route")),
             failures > 0 ? theme::error : theme::good);
    }
}

/// Starts a run of items that ends at the right of the bar, with `words` first.
void start_on_right(Controls& controls, const std::string& words, Colour colour, float rest) {
    const std::string shown = controls.fitted(words, controls.scaled(240));
    ImGui::SameLine();
    const float spare = ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(shown.c_str()).x - rest;
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(spare, 0.0F));
    controls.text(shown, colour);
    ImGui::SameLine();
}

void draw_work(Workspace& workspace, const Work& work) {
    Controls& controls = workspace.controls;
    start_on_right(controls, work.description + "…", theme::text, controls.scaled(200));
    const ImVec2 size{controls.scaled(120), controls.scaled(6)};
    const float top = ImGui::GetCursorPosY();
    ImGui::SetCursorPosY(top + (ImGui::GetFrameHeight() - size.y) / 2);
    // Work that cannot tell how far it is sweeps the bar, to show that it is alive.
    ImGui::ProgressBar(static_cast<float>(work.fraction.value_or(std::fmod(ImGui::GetTime() / 2, 1))), size, "");
    ImGui::SameLine();
    ImGui::SetCursorPosY(top);
    workspace.requests.cancel_work |= controls.button("Cancel", "Stops this work. What is on screen stays.");
}

}  // namespace

void draw_status_bar(Workspace& workspace, const ScreenRectangle& area) {
    Controls& controls = workspace.controls;
    const LiveProject& live = workspace.live;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {controls.scaled(8), controls.scaled(2)});
    begin_bar("Status bar", area, theme::bar);
    draw_summary(workspace);
    if (const std::optional<Work> work = live.work()) {
        draw_work(workspace, *work);
    } else if (live.level() && !live.up_to_date()) {
        start_on_right(controls, live.bake() != nullptr ? "The mesh is out of date" : "Not baked", theme::warning,
                       controls.scaled(58));
        workspace.requests.resume_work |= controls.button("Bake", "Bakes with the settings as they are now.");
    }
    ImGui::End();
    ImGui::PopStyleVar();
}

}  // namespace navscope::viewer
