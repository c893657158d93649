#include "app/viewer/panels/diagnose/changes_list.h"

#include <algorithm>

#include <fmt/format.h>

#include "app/viewer/model/jobs/live_findings.h"
#include "app/viewer/model/number_words.h"
#include "app/viewer/overlays/finding_looks.h"
#include "app/viewer/panels/diagnose/finding_actions.h"
#include "app/viewer/platform/imgui_values.h"
#include "app/viewer/widgets/controls.h"

namespace navscope::viewer {
namespace {

constexpr std::size_t most_patches_listed = 30;

void draw_change(Workspace& workspace, const Look& look, const std::string& words, const Vec3& at, double size) {
    Controls& controls = workspace.controls;
    ImGui::BeginGroup();
    controls.bold(look.words, look.colour);
    ImGui::SameLine(controls.scaled(84));
    controls.paragraph(words);
    ImGui::EndGroup();
    if (const std::string name = fmt::format("Change/{}", look.words); !controls.drawn().contains(name))
        controls.describe(name, {});
    controls.describe({}, "Click to move the camera there.");
    if (!ImGui::IsItemHovered()) return;
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    workspace.view.pointed_at = at;
    if (ImGui::IsMouseReleased(ImGuiMouseButton_Left))
        look_at(workspace, at, std::max(size, 3 * workspace.agent().height));
}

}  // namespace

void draw_changes(Workspace& workspace) {
    Controls& controls = workspace.controls;
    const Difference* difference = workspace.findings.difference();
    bool& keeps = workspace.view.findings.keeps_baseline;
    controls.toggle("Keep baseline",
                    "On: all later edits are compared with the same mesh, the one that this list is compared "
                    "with now. Off: each edit is compared with the mesh just before it.",
                    keeps);
    ImGui::SameLine(0, controls.scaled(12));
    if (difference == nullptr) {
        controls.paragraph(
            "After the next edit, or when the level's file changes, the view shows where mesh was added and removed.",
            theme::muted);
        return;
    }
    controls.paragraph(describe(*difference));
    for (const RouteChange& route : difference->routes)
        draw_change(workspace, look_of(route.change), route.message, route.at, 0);
    const std::size_t listed = std::min(difference->patches.size(), most_patches_listed);
    for (const Patch& patch : std::span(difference->patches).first(listed)) {
        draw_change(workspace, look_of(patch.change), fmt::format("{:.2f} m² at {}", patch.area, coordinates(patch.at)),
                    patch.at, glm::length(patch.bounds.size()) / 2);
    }
    if (difference->patches.size() > listed)
        controls.text(
            fmt::format("{} smaller ones are drawn in the view.", with_commas(difference->patches.size() - listed)),
            theme::faint);
}

}  // namespace navscope::viewer
