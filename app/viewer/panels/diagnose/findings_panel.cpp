#include <algorithm>

#include <fmt/format.h>

#include "app/viewer/model/jobs/live_findings.h"
#include "app/viewer/model/number_words.h"
#include "app/viewer/overlays/finding_looks.h"
#include "app/viewer/panels/diagnose/changes_list.h"
#include "app/viewer/panels/diagnose/finding_actions.h"
#include "app/viewer/panels/panel.h"
#include "app/viewer/panels/scene/markup_controls.h"
#include "app/viewer/platform/imgui_values.h"
#include "app/viewer/widgets/controls.h"

namespace navscope::viewer {
namespace {

using List = FindingsView::List;

/// More repeats than this are drawn in the view, but not listed.
constexpr std::size_t most_repeats_listed = 100;

void draw_message(Workspace& workspace, const Finding& finding, std::size_t row, const std::string& name,
                  Colour colour) {
    FindingsView& view = workspace.view.findings;
    ImGui::BeginGroup();
    ImGui::AlignTextToFramePadding();
    workspace.controls.paragraph(finding.message, colour);
    ImGui::EndGroup();
    workspace.controls.describe(name, finding.agent ? "Click to select the agent, and go to that place and time."
                                                    : (finding.has_place ? "Click to move the camera there." : ""));
    if (!ImGui::IsItemHovered() || !finding.has_place) return;
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    view.pointed = row;
    workspace.view.pointed_at = finding.place();
    if (!ImGui::IsMouseReleased(ImGuiMouseButton_Left)) return;
    view.chosen = row;
    go_to(workspace, finding);
}

void draw_dismissal(Workspace& workspace, const Finding& finding, const std::string& name) {
    const bool is_dismissed = workspace.view.findings.list == List::dismissed;
    const char* tooltip = is_dismissed ? "Lists it among the findings again."
                                       : "Accepts this finding and the others in its group. This is saved in the "
                                         "project, and \"navscope check\" ignores them too.";
    const char* label = is_dismissed ? "Restore" : "Dismiss";
    if (workspace.controls.quiet_button(label, tooltip)) {
        request_edit(workspace, fmt::format("{} a finding", label), [finding, is_dismissed](Project& project) {
            is_dismissed ? undo_dismissal(finding, project) : dismiss(finding, project);
        });
    }
    workspace.controls.describe(fmt::format("{}/{}", label, name), {});
}

void draw_repeats(Workspace& workspace, const Finding& finding, std::size_t row, const std::string& row_name) {
    for (std::size_t index = 0; index < std::min(finding.repeats.size(), most_repeats_listed); ++index) {
        const std::string name = fmt::format("{}/{}", row_name, index + 2);
        ImGui::PushID(static_cast<int>(index));
        ImGui::TableNextRow();
        ImGui::TableSetColumnIndex(1);
        draw_message(workspace, finding.repeats[index], row, "Finding/" + name, theme::muted);
        ImGui::TableSetColumnIndex(3);
        draw_dismissal(workspace, finding.repeats[index], name);
        ImGui::PopID();
    }
    if (finding.repeats.size() <= most_repeats_listed) return;
    ImGui::TableNextRow();
    ImGui::TableSetColumnIndex(1);
    workspace.controls.text(
        fmt::format("The other {} are marked in the view.", with_commas(finding.repeats.size() - most_repeats_listed)),
        theme::faint);
}

/// `name` is the row's for tests.
void draw_finding(Workspace& workspace, const Finding& finding, std::size_t row, const std::string& name) {
    Controls& controls = workspace.controls;
    FindingsView& view = workspace.view.findings;
    ImGui::TableNextRow();
    if (view.chosen == row) ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg0, packed(theme::raised));
    next_cell();
    controls.text(std::to_string(row + 1), theme::faint);
    ImGui::SameLine(controls.scaled(20));
    controls.bold(look_of(finding.severity).words, look_of(finding.severity).colour);
    if (workspace.project().agent_types.size() > 1 && depends_on_agent_type(finding)) {
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() + controls.scaled(20));
        controls.text(controls.fitted(finding.agent_type, ImGui::GetContentRegionAvail().x), theme::muted);
        controls.describe({}, "It is about the mesh of the agent type " + finding.agent_type + ".");
    }

    ImGui::TableNextColumn();
    draw_message(workspace, finding, row, "Finding/" + name, theme::text);
    if (view.list == List::findings) draw_fix(workspace, finding, name);
    ImGui::TableNextColumn();
    const bool is_unfolded = view.unfolded.contains(row);
    if (!finding.repeats.empty()) {
        const std::string label = fmt::format("{} more###more", with_commas(finding.repeats.size()));
        if (controls.button(label.c_str(), "Shows or hides the other findings of this kind.", is_unfolded, -FLT_MIN) &&
            view.unfolded.erase(row) == 0)
            view.unfolded.insert(row);
        controls.describe("More/" + name, {});
    }
    ImGui::TableNextColumn();
    draw_dismissal(workspace, finding, name);
    if (is_unfolded) draw_repeats(workspace, finding, row, name);
}

void draw_findings(Workspace& workspace, const std::vector<Finding>& findings) {
    Controls& controls = workspace.controls;
    if (!ImGui::BeginTable("findings", 4, ImGuiTableFlags_BordersInnerH)) return;
    ImGui::TableSetupColumn("severity", ImGuiTableColumnFlags_WidthFixed, controls.scaled(92));
    ImGui::TableSetupColumn("message", ImGuiTableColumnFlags_WidthStretch);
    ImGui::TableSetupColumn("repeats", ImGuiTableColumnFlags_WidthFixed, controls.scaled(84));
    ImGui::TableSetupColumn("dismiss", ImGuiTableColumnFlags_WidthFixed, controls.scaled(68));
    for (std::size_t row = 0; row < findings.size(); ++row) {
        ImGui::PushID(static_cast<int>(row));
        const std::string& kind = findings[row].kind;
        const bool is_first =
            std::ranges::find(findings, kind, &Finding::kind) == findings.begin() + static_cast<std::ptrdiff_t>(row);
        draw_finding(workspace, findings[row], row, is_first ? kind : fmt::format("{} {}", kind, row + 1));
        ImGui::PopID();
    }
    ImGui::EndTable();
}

class FindingsPanel final : public Panel {
public:
    [[nodiscard]] const char* title() const override { return findings_tab.title; }
    [[nodiscard]] float least_height() const override { return findings_tab.height; }

    [[nodiscard]] std::size_t badge(const Workspace& workspace) const override {
        const CheckReport* check_report = workspace.findings.check_report();
        return check_report != nullptr ? count_of_faults(*check_report) : 0;
    }

    void draw_beside_tabs(Workspace& workspace) override {
        Controls& controls = workspace.controls;
        FindingsView& view = workspace.view.findings;
        ImGui::SetNextItemWidth(std::min(controls.scaled(354), ImGui::GetContentRegionAvail().x));
        if (controls.choice("List",
                            "Findings: the problems, most important first. Dismissed: those that you have accepted. "
                            "What changed: the mesh and the routes that the last edit changed.",
                            {"Findings", "Dismissed", "What changed?"}, view.list))
            view.chosen.reset();
        if (workspace.findings.step() >= LiveFindings::Step::fixes) return;
        ImGui::SameLine(0, controls.scaled(12));
        controls.text(workspace.findings.busy() ? "Checking…" : "Out of date", theme::muted);
    }

    void draw(Workspace& workspace) override {
        FindingsView& view = workspace.view.findings;
        view.was_drawn = true;
        workspace.requests.another_frame |= !view.is_open;
        if (!workspace.findings.failure().empty())
            workspace.controls.paragraph(workspace.findings.failure(), theme::error);
        if (view.list == List::changes) return draw_changes(workspace);
        const CheckReport* check_report = workspace.findings.check_report();
        if (check_report == nullptr) return workspace.controls.paragraph("Findings come after the bake.", theme::muted);
        const std::vector<Finding>& findings =
            view.list == List::findings ? check_report->findings : check_report->dismissed;
        if (!findings.empty()) return draw_findings(workspace, findings);
        workspace.controls.paragraph(
            view.list == List::findings
                ? "Nothing is wrong with the level, the settings, the mesh, the markup or the agents."
                : "Nothing is dismissed.",
            theme::muted);
    }
};

}  // namespace

std::unique_ptr<Panel> make_findings_panel() {
    return std::make_unique<FindingsPanel>();
}

}  // namespace navscope::viewer
