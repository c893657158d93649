#include "app/viewer/panels/diagnose/finding_actions.h"

#include <algorithm>

#include "app/viewer/model/jobs/live_findings.h"
#include "app/viewer/panels/diagnose/fix_button.h"
#include "app/viewer/panels/panel.h"
#include "app/viewer/widgets/controls.h"

namespace navscope::viewer {
namespace {

/// The agent type whose mesh the finding is about, or the one in use when the project no longer has it.
std::size_t type_of(const Workspace& workspace, const Finding& finding) {
    const std::vector<NamedAgentType>& types = workspace.project().agent_types;
    const auto found = std::ranges::find(types, finding.agent_type, &NamedAgentType::name);
    return found != types.end() ? found - types.begin() : workspace.view.agent_type;
}

}  // namespace

void look_at(Workspace& workspace, const Vec3& place, double size) {
    const double height = workspace.agent().height;
    fly_to(workspace.view, *workspace.level, place + Vec3{0, height / 4, 0}, size, place.y + height * 0.9);
    workspace.requests.another_frame = true;
}

void go_to(Workspace& workspace, const Finding& finding) {
    look_at(workspace, finding.place(), (finding.agent ? 5 : 3) * workspace.agent().height);
    if (depends_on_agent_type(finding) && !finding.agent) workspace.requests.agent_type = type_of(workspace, finding);
    if (!finding.agent) return;
    workspace.view.selection = {.entities = {Entity::item(finding.agent->id)}};
    workspace.requests.crowd.seek = finding.agent->tick;
}

void draw_fix(Workspace& workspace, const Finding& finding, const std::string& name) {
    Controls& controls = workspace.controls;
    const LiveFindings::Step step = workspace.findings.step();
    if (!finding.fix) {
        const bool may_come = !finding.proposals.empty() || finding.blocked || !finding.settings.empty();
        if (step == LiveFindings::Step::fixes && may_come) controls.text("Trying fixes…", theme::faint);
        return;
    }
    ImGui::BeginDisabled(step != LiveFindings::Step::done);
    if (draw_fix_button(controls, name, *finding.fix, finding.fix_words, true)) {
        request_edit(workspace, finding.fix_words,
                     [fix = *finding.fix, type = type_of(workspace, finding)](Project& project) {
                         apply_fix(fix, project, type);
                     });
    }
    ImGui::EndDisabled();
    ImGui::SameLine();
    controls.paragraph(finding.fix_words + ".", theme::muted);
}

}  // namespace navscope::viewer
