#include "app/viewer/panels/shell/sample_card.h"

#include <algorithm>

#include <fmt/format.h>

#include "app/viewer/model/document/document.h"
#include "app/viewer/model/jobs/live_crowd.h"
#include "app/viewer/model/jobs/live_findings.h"
#include "app/viewer/model/number_words.h"
#include "app/viewer/platform/imgui_values.h"
#include "app/viewer/platform/imgui_versions.h"
#include "app/viewer/widgets/controls.h"
#include "core/crowd/task_goal.h"
#include "core/diagnose/check_level.h"

namespace navscope::viewer {
namespace {

constexpr const char* card_title = "Fault sample";

void draw_fix_state(Workspace& workspace) {
    Controls& controls = workspace.controls;
    const CheckReport* check_report = workspace.findings.check_report();
    if (check_report == nullptr) return controls.paragraph("Checking…", theme::muted);
    const std::size_t left = count_of_faults(*check_report);
    if (left == 0) {
        controls.paragraph("Fixed. Press Play to see the result.", theme::good);
    } else {
        controls.paragraph(fmt::format("{} to fix: press Apply in the Findings tab.", counted(left, "finding")),
                           theme::warning);
    }
    controls.describe(left == 0 ? "Sample/cured" : "Sample/faulty", {});
}

class SampleCard final : public Panel {
public:
    [[nodiscard]] const char* title() const override { return card_title; }
    [[nodiscard]] bool is_empty(const Workspace& workspace) const override {
        return workspace.document.fault_sample() == nullptr;
    }

    void draw(Workspace& workspace) override {
        Controls& controls = workspace.controls;
        const FaultSample& sample = *workspace.document.fault_sample();
        push_font(controls.fonts().bold());
        controls.paragraph(sample.symptom, theme::accent);
        ImGui::PopFont();
        controls.paragraph(sample.what_to_look_at);
        draw_fix_state(workspace);
        follow_goal(workspace);

        const float width = std::floor((ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2);
        const bool playing = workspace.crowd.playing();
        if (controls.button(playing ? "Pause###play" : "Play###play", {}, true, width)) {
            workspace.requests.crowd.reset = !playing;
            workspace.requests.crowd.playing = !playing;
        }
        controls.describe("Sample/play", "Runs the agents from the start, or stops them. The Crowd tab rewinds.");
        ImGui::SameLine();
        if (controls.button("Others…", "Lists the samples by symptom.", false, width))
            workspace.requests.dialogue = Requests::Dialogue::welcome;
    }

private:
    /// The path shows the first agent's task, also after a fix has moved its goal.
    void follow_goal(Workspace& workspace) {
        const Project& project = workspace.project();
        if (project.agents.empty()) return;
        const std::optional<Vec3> before = std::exchange(goal_, goal_of(project.agents[0].task, project.crowd));
        if (before == goal_ || workspace.view.ends.goal != before) return;
        workspace.view.ends.goal = goal_;
        workspace.requests.another_frame = true;
    }

    std::optional<Vec3> goal_;
};

}  // namespace

std::unique_ptr<Panel> make_sample_card() {
    return std::make_unique<SampleCard>();
}

void make_room_for_sample(Layout& layout) {
    layout.left.open = true;
    std::erase(layout.folded, card_title);
    layout.show(findings_tab);
}

void present_sample(const Project& project, ViewState& view) {
    view.findings = {.is_open = true};
    view.crowd.trails = true;
    view.crowd.for_all = project.agents.size() <= 2;
    if (project.agents.empty()) return;
    const NamedAgent& agent = project.agents.front();
    view.ends.start = agent.position;
    view.ends.goal = goal_of(agent.task, project.crowd);
}

}  // namespace navscope::viewer
