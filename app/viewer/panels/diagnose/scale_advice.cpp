#include "app/viewer/panels/diagnose/scale_advice.h"

#include <fmt/format.h>
#include <imgui.h>

#include "app/viewer/model/jobs/level.h"
#include "app/viewer/model/jobs/live_findings.h"
#include "app/viewer/model/view/view_state.h"
#include "app/viewer/overlays/overlays.h"
#include "app/viewer/panels/diagnose/finding_actions.h"
#include "app/viewer/panels/diagnose/fix_button.h"
#include "app/viewer/widgets/controls.h"
#include "core/diagnose/check_level.h"

namespace navscope::viewer {

bool has_scale_advice(const Workspace& workspace) {
    if (!workspace.level) return false;
    const bool is_dismissed =
        std::ranges::count(workspace.project().dismissed, "wrong_scale", &DismissedFinding::kind) > 0;
    return workspace.findings.import_finding() != nullptr || (advised_factor(workspace) && !is_dismissed);
}

void look_at_doorway(Workspace& workspace) {
    const Doorway& door = workspace.level->doorway;
    const double size =
        std::max({door.height, door.width, workspace.agent().height / advised_factor(workspace).value_or(1),
                  door.height > 0 ? 0 : 3 * workspace.agent().height});
    ViewState& view = workspace.view;
    // From the front, if nothing is in the way there.
    view.camera.top_view = false;
    view.camera.yaw = std::atan2(door.facing.x, door.facing.y * view.camera.z_sign());
    fly_to(view, *workspace.level, door.at + Vec3{0, size * 0.6, 0}, 1.5 * size, door.at.y + 1.4 * size);
    workspace.requests.another_frame = true;
}

void draw_scale_advice(Workspace& workspace) {
    Controls& controls = workspace.controls;
    const Finding* const finding = workspace.findings.import_finding();
    const bool is_about_scale = finding == nullptr || finding->kind == "wrong_scale";
    controls.bold(is_about_scale ? "Check the scale" : "Check the up axis", theme::warning);
    controls.paragraph(finding != nullptr ? finding->message
                                          : workspace.level->scale_advice.value_or(ScaleAdvice{}).message);
    controls.describe("Scale advice", {});

    if (const std::optional<double> factor = advised_factor(workspace);
        factor && (finding == nullptr || !finding->fix)) {
        ImportTransform transform = import_of(workspace.project());
        transform.scale *= *factor;
        const Fix fix{{ChangeImport{transform}}};
        const std::string words = describe(fix, workspace.project(), 0);
        if (draw_fix_button(controls, "scale", fix, words, true))
            request_edit(workspace, words, [fix](Project& project) { apply_fix(fix, project, 0); });
        ImGui::SameLine();
        controls.paragraph(words + ".", theme::muted);
    } else if (finding != nullptr) {
        draw_fix(workspace, *finding, "scale");
    }
    if (is_about_scale) {
        if (controls.button("Show the agent", "Goes to a doorway, where the agent is drawn at both scales.")) {
            workspace.view.show_scale |= !advised_factor(workspace);
            look_at_doorway(workspace);
        }
        ImGui::SameLine();
    }
    if (controls.quiet_button("It is right", "Dismisses this advice. That is saved in the project.")) {
        request_edit(workspace, "Dismiss a finding",
                     [kind = finding != nullptr ? finding->kind : "wrong_scale"](Project& project) {
                         project.dismissed.push_back({kind});
                     });
    }
}

}  // namespace navscope::viewer
