#include <fmt/format.h>

#include "app/viewer/model/document/document.h"
#include "app/viewer/model/jobs/live_findings.h"
#include "app/viewer/model/jobs/live_meshes.h"
#include "app/viewer/model/jobs/live_path.h"
#include "app/viewer/model/jobs/live_routes.h"
#include "app/viewer/model/number_words.h"
#include "app/viewer/overlays/path_looks.h"
#include "app/viewer/panels/shell/bars.h"
#include "app/viewer/platform/imgui_values.h"
#include "app/viewer/widgets/controls.h"
#include "app/viewer/widgets/screen_areas.h"
#include "core/bake/engine_presets.h"

namespace navscope::viewer {
namespace {

void draw_summary(Workspace& workspace) {
    Controls& controls = workspace.controls;
    const auto next = [&](std::string_view words, Colour colour = theme::muted) {
        ImGui::SameLine();
        controls.text("·", theme::faint);
        ImGui::SameLine();
        controls.text(words, colour);
    };
    controls.text(workspace.level ? controls.fitted(workspace.document.file().filename().string(), controls.scaled(260))
                                  : "No level");
    if (workspace.document.modified()) next("not saved", theme::warning);
    if (workspace.meshes.bake() == nullptr) return;
    const NavMesh& mesh = *workspace.mesh();
    next(counted(mesh.polygon_count(), "polygon"), mesh.polygon_count() > 0 ? theme::muted : theme::error);
    next(counted(mesh.island_count(), "island"));
    next(in_square_metres(mesh.area()));
    if (!backend_for(workspace.meshes.bake()->input).bakes_level()) {
        next("a finished mesh");
    } else {
        const Engine engine = workspace.meshes.bake()->input.settings.engine;
        next(fmt::format("baked {}in {} ms", engine == Engine::none ? "" : fmt::format("as {} ", label_of(engine)),
                         with_commas(std::llround(std::ceil(workspace.meshes.bake()->baked.milliseconds)))));
    }
    if (const ShownPath* shown = workspace.path.shown()) {
        const Look look = look_of(shown->path.status);
        const bool found = shown->path.status != PathStatus::invalid;
        next(found ? fmt::format("{}, {:.1f} m", look.words, shown->length) : look.words, look.colour);
    }
    if (const std::size_t routes = workspace.routes.verdicts().size(); routes > 0) {
        const std::size_t failures = workspace.routes.failures();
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

/// The worst finding, which would otherwise wait unseen behind its tab.
void draw_worst_finding(Workspace& workspace) {
    Controls& controls = workspace.controls;
    Layout& layout = workspace.preferences.layout;
    const CheckReport* check_report = workspace.findings.check_report();
    if (check_report == nullptr || check_report->findings.empty() ||
        (layout.bottom.open && layout.tab == findings_tab.title &&
         workspace.view.findings.list == FindingsView::List::findings))
        return;
    const Finding& worst = check_report->findings.front();
    ImGui::SameLine(0, controls.scaled(16));
    const float room = ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().FramePadding.x;
    if (worst.severity == Severity::note || room < controls.scaled(80)) return;
    const std::string words = controls.fitted(worst.message, room);
    const Colour colour = worst.severity == Severity::error ? theme::error : theme::warning;
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + room - ImGui::CalcTextSize(words.c_str()).x);
    ImGui::PushStyleColor(ImGuiCol_Text, packed(colour));
    ImGui::PushStyleColor(ImGuiCol_Button, packed(colour.with_opacity(0.13)));
    if (ImGui::Button((words + "###worst").c_str())) {
        layout.show(findings_tab);
        workspace.view.findings.list = FindingsView::List::findings;
        workspace.view.findings.chosen = 0;
    }
    ImGui::PopStyleColor(2);
    controls.describe("Worst finding", worst.message + "\n\nClick for all the findings, with their fixes.");
}

}  // namespace

void draw_status_bar(Workspace& workspace, const ScreenRectangle& area) {
    Controls& controls = workspace.controls;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {controls.scaled(8), controls.scaled(2)});
    begin_bar("Status bar", area, theme::bar);
    draw_summary(workspace);
    if (const std::optional<Work> work = workspace.work) {
        draw_work(workspace, *work);
    } else if (workspace.level && !workspace.meshes.up_to_date()) {
        start_on_right(controls, workspace.meshes.bake() != nullptr ? "The mesh is out of date" : "Not baked",
                       theme::warning, controls.scaled(58));
        workspace.requests.resume_work |= controls.button("Bake", "Bakes with the settings as they are now.");
    } else {
        draw_worst_finding(workspace);
    }
    ImGui::End();
    ImGui::PopStyleVar();
}

}  // namespace navscope::viewer
