#include <algorithm>

#include "app/viewer/model/jobs/live_crowd.h"
#include "app/viewer/model/jobs/live_findings.h"
#include "app/viewer/panels/crowd/crowd_panel.h"
#include "app/viewer/panels/diagnose/why_panel.h"
#include "app/viewer/widgets/controls.h"
#include "core/diagnose/explain_agent.h"

namespace navscope::viewer {
namespace {

void draw_recorded_fault(Workspace& workspace, const FrameAgent& agent) {
    const RecordingReport* const report = workspace.findings.recorded().report();
    if (report == nullptr) return;
    const std::uint32_t tick = workspace.frame().tick;
    const auto found = std::ranges::find_if(report->findings, [&](const Finding& it) {
        return it.agent && it.agent->id == agent.id && it.agent->tick <= tick &&
               tick <= it.agent->last_tick + ticks_per_second;
    });
    if (found == report->findings.end()) return;
    workspace.controls.paragraph(found->message);
    workspace.controls.describe("Fault/recorded", {});
}

}  // namespace

void draw_agent_fault(Workspace& workspace, const FrameAgent& agent) {
    if (workspace.frame().is_recorded) return draw_recorded_fault(workspace, agent);
    const DiagnosisContext* context = workspace.findings.context();
    const Ground& ground = workspace.crowd.run()->ground;
    if (context == nullptr || context->baked.mesh != ground.mesh) return;
    const AgentAnswer answer = explain_agent(*context, workspace.frame(), agent, ground.snap);
    if (answer.fault == AgentAnswer::Fault::none) return;
    Controls& controls = workspace.controls;
    const bool is_path = answer.fault == AgentAnswer::Fault::path;
    ImGui::BeginGroup();
    controls.bold(is_path ? "The fault is in its path" : "The fault is in its movement", theme::warning);
    controls.paragraph(answer.message);
    ImGui::EndGroup();
    controls.describe(is_path ? "Fault/path" : "Fault/walking", {});
    if (ImGui::IsItemHovered()) workspace.view.pointed_at = answer.at;
    if (answer.blocked &&
        controls.button(
            "What blocks it?",
            "Moves the path's start to this agent and its destination to the agent's, and explains that path.")) {
        workspace.view.ends.start = answer.blocked->from;
        workspace.view.ends.goal = answer.blocked->to;
        ask_why(workspace);
    }
}

}  // namespace navscope::viewer
