#include "app/viewer/model/jobs/live_findings.h"
#include "app/viewer/panels/diagnose/findings_panel.h"
#include "app/viewer/panels/diagnose/why_panel.h"
#include "app/viewer/widgets/controls.h"
#include "core/diagnose/explain_agent.h"

namespace navscope::viewer {

void draw_agent_fault(Workspace& workspace, const Crowd& crowd, std::size_t agent) {
    const DiagnosisContext* context = workspace.findings.context();
    if (context == nullptr || context->baked.mesh != crowd.ground().mesh) return;
    Frame frame{.agents = {{crowd.pose(agent)}}, .carved = crowd.carved()};
    for (const ObstaclePose& pose : crowd.obstacles()) frame.obstacles.push_back({pose});
    frame.avoidance[crowd.pose(agent).id] = crowd.avoidance_details({&agent, 1}).front();
    const AgentAnswer answer = explain_agent(*context, frame, frame.agents.front(), crowd.ground().snap);
    if (answer.fault == AgentAnswer::Fault::none) return;
    Controls& controls = workspace.controls;
    const bool is_path = answer.fault == AgentAnswer::Fault::path;
    ImGui::BeginGroup();
    controls.bold(is_path ? "The path is at fault" : "The walking is at fault", theme::warning);
    controls.paragraph(answer.message);
    ImGui::EndGroup();
    controls.describe(is_path ? "Fault/path" : "Fault/walking", {});
    if (ImGui::IsItemHovered()) workspace.view.pointed_at = answer.at;
    if (answer.blocked && controls.button("What blocks it?",
                                          "Puts the path's pins on this agent and its goal, and explains that path.")) {
        workspace.view.ends.start = answer.blocked->from;
        workspace.view.ends.goal = answer.blocked->to;
        ask_why(workspace);
    }
}

}  // namespace navscope::viewer
