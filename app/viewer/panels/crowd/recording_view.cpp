// The game's recording that is played: its file, its worst places, and the way from it to a simulation.
#include <algorithm>

#include <fmt/format.h>

#include "app/viewer/model/jobs/live_crowd.h"
#include "app/viewer/model/jobs/live_findings.h"
#include "app/viewer/model/number_words.h"
#include "app/viewer/panels/crowd/crowd_panel.h"
#include "app/viewer/panels/diagnose/finding_actions.h"
#include "app/viewer/widgets/controls.h"
#include "core/project/frames.h"

namespace navscope::viewer {
namespace {

void draw_recording_name(Workspace& workspace) {
    Controls& controls = workspace.controls;
    RecordingChoice choice = workspace.recording.choice();
    const std::string name = choice.files.front().filename().string();
    controls.fonts().require(name);
    if (choice.files.size() == 1) return controls.bold(controls.fitted(name, ImGui::GetContentRegionAvail().x));
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (!ImGui::BeginCombo("##recording", name.c_str())) {
        controls.describe("Recording played",
                          "The one that is played and has its findings listed. The heat map is of all.");
        return;
    }
    for (std::size_t index = 0; index < choice.files.size(); ++index) {
        ImGui::PushID(static_cast<int>(index));
        const bool is_chosen = controls.menu_item(choice.files[index].filename().string().c_str(), nullptr,
                                                  "Plays this recording.", index == 0);
        ImGui::PopID();
        if (!is_chosen || index == 0) continue;
        std::swap(choice.files.front(), choice.files[index]);
        workspace.requests.recordings = choice;
    }
    ImGui::EndCombo();
}

void draw_recording_buttons(Workspace& workspace) {
    Controls& controls = workspace.controls;
    RecordingChoice choice = workspace.recording.choice();
    if (controls.toggle("Follow",
                        "Keeps reading the file while the game writes it. Press Play at the end of the timeline to "
                        "stay with the game.",
                        choice.follows)) {
        workspace.requests.recordings = choice;
    }
    ImGui::SameLine();
    controls.toggle("Heat map", "Colours the ground where agents stood still short of their goals.",
                    workspace.view.crowd.heat);
    ImGui::SameLine();
    if (controls.button("Close", "Closes the recording, and shows the project's own agents."))
        workspace.requests.recordings = RecordingChoice{};
    ImGui::BeginDisabled(workspace.frame().agents.empty());
    if (controls.button("Simulate from here",
                        "Replaces the project's agents with those of this frame, with their goals and speeds, and "
                        "plays. Undo brings the old agents back.")) {
        request_edit(workspace, "Agents from the recording",
                     [frame = workspace.frame()](Project& project) { take_agents_from(frame, project); });
        workspace.requests.recordings = RecordingChoice{};
        workspace.requests.crowd.playing = true;
    }
    ImGui::EndDisabled();
}

void draw_worst_places(Workspace& workspace, const RecordingReport& report) {
    Controls& controls = workspace.controls;
    if (report.better_space) {
        controls.paragraph("It does not lie on the level.", theme::warning);
        if (controls.button("Fit it", fmt::format("Reads it with a scale of {:g} and the axes {}.",
                                                  report.better_space->scale, report.better_space->axes_in_words()))) {
            workspace.requests.recordings = workspace.recording.choice();
            workspace.requests.recordings->space = *report.better_space;
        }
        return;
    }
    const std::vector<HeatMap::Spot> places = report.heat.worst_places(3);
    const char* const none = workspace.recording.recording()->has_goals
                                 ? "No agent stood still short of its goal."
                                 : "It has no goals, so agents that are stuck cannot be told from those that rest.";
    controls.paragraph(places.empty() ? none : "Where agents stood longest", theme::muted);
    for (std::size_t index = 0; index < places.size(); ++index) {
        const Vec3& at = places[index].at;
        if (ImGui::Selectable(fmt::format("{:.0f} s near {:.0f}, {:.0f}, {:.0f}##{}", places[index].seconds,
                                          std::round(at.x) + 0.0, std::round(at.y) + 0.0, std::round(at.z) + 0.0, index)
                                  .c_str()))
            look_at(workspace, at, 4 * workspace.agent().height);
        controls.describe(fmt::format("Worst place/{}", index + 1),
                          "The time of all agents together. Click to move the camera there.");
    }
}

}  // namespace

void draw_recording(Workspace& workspace) {
    Controls& controls = workspace.controls;
    const GameRecording& recording = *workspace.recording.recording();
    ImGui::BeginChild("file", {controls.scaled(236), 0});
    draw_recording_name(workspace);
    controls.text(recording.rows == 0 ? "Waiting for the game to write"
                                      : fmt::format("{}, {}", counted(recording.tracks.size(), "agent"),
                                                    counted(recording.rows, "row")),
                  theme::muted);
    draw_recording_buttons(workspace);
    ImGui::EndChild();
    ImGui::SameLine();
    ImGui::BeginChild("places", {0, 0});
    if (const RecordingReport* report = workspace.findings.recorded().report()) draw_worst_places(workspace, *report);
    for (const std::string& warning : recording.warnings) controls.paragraph(warning, theme::warning);
    ImGui::EndChild();
}

}  // namespace navscope::viewer
