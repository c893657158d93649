#include "app/viewer/panels/shell/prompts.h"

#include <fmt/format.h>

#include "app/viewer/model/document/document.h"
#include "app/viewer/model/document/document_files.h"
#include "app/viewer/panels/shell/menus.h"
#include "app/viewer/platform/imgui_values.h"
#include "app/viewer/widgets/controls.h"

namespace navscope::viewer {
namespace {

constexpr float answer_width = 104;

void start_answers(const Controls& controls, int count) {
    ImGui::Dummy({0, controls.scaled(6)});
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const float width = static_cast<float>(count) * (controls.scaled(answer_width) + gap) - gap;
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - width);
}

bool answer_button(Controls& controls, const char* label, const char* tooltip, bool usual = false) {
    const bool clicked = controls.button(label, tooltip, usual, controls.scaled(answer_width));
    ImGui::SameLine();
    return clicked || (usual && key_pressed(Key::enter) && !ImGui::IsWindowAppearing());
}

void ask_about_changes(Workspace& workspace) {
    Controls& controls = workspace.controls;
    controls.bold("Save your changes?");
    controls.paragraph(
        fmt::format("The work on {} has not been saved.", workspace.document.file().filename().string()));
    start_answers(controls, 3);
    if (answer_button(controls, "Don't save", "Discards the changes. This cannot be undone.")) {
        workspace.requests.leave = Requests::Answer::yes;
    }
    if (answer_button(controls, "Go back", "Returns to the project. (Esc)") ||
        (key_pressed(Key::escape) && !ImGui::IsWindowAppearing())) {
        workspace.requests.leave = Requests::Answer::no;
    }
    if (answer_button(controls, "Save", "Saves, and then continues. (Enter)", true)) request_save(workspace);
}

void ask_about_recovery(Workspace& workspace) {
    Controls& controls = workspace.controls;
    controls.bold("Recover your work?");
    controls.paragraph(fmt::format("There are changes to {} that were never saved, most likely because of a crash.",
                                   workspace.document.file().filename().string()));
    start_answers(controls, 2);
    if (answer_button(controls, "Discard",
                      "Deletes those changes, and keeps the file as it is. This cannot be undone.")) {
        workspace.requests.recover = Requests::Answer::no;
    }
    if (answer_button(controls, "Recover", "Brings the changes back, unsaved. Undo returns to the file. (Enter)",
                      true)) {
        workspace.requests.recover = Requests::Answer::yes;
    }
}

void ask_about_outside_change(Workspace& workspace, const FileVersion& changed) {
    Controls& controls = workspace.controls;
    Requests::Version& answer = workspace.requests.outside_change;
    controls.bold("The project's file has changed");
    controls.paragraph(
        fmt::format("Another program has changed {} since your version was opened. Which version do you "
                    "want to work on? The other one is saved as a copy in the same folder.",
                    workspace.document.file().filename().string()));
    if (!changed.project)
        controls.paragraph("The changed file cannot be read. " + changed.project.error().message, theme::warning);
    start_answers(controls, 3);
    if (answer_button(controls, "Decide later", "Changes nothing. You are asked again when you save. (Esc)") ||
        (key_pressed(Key::escape) && !ImGui::IsWindowAppearing())) {
        answer = Requests::Version::decide_later;
    }
    ImGui::BeginDisabled(!changed.project);
    if (answer_button(controls, "Load the file", "Loads the changed file. Your version is saved as a copy."))
        answer = Requests::Version::on_disk;
    ImGui::EndDisabled();
    if (answer_button(controls, "Keep mine",
                      "Keeps your version, which Save then writes. The changed file is saved as a copy."))
        answer = Requests::Version::own;
}

}  // namespace

void Prompts::draw(Workspace& workspace, bool browsing) {
    constexpr const char* name = "Prompt";
    const FileVersion* changed = workspace.files.asks_about_outside_change();
    const bool wanted =
        !browsing && (changed != nullptr || workspace.files.asks_to_leave() || workspace.document.offers_recovery());
    if (wanted && !ImGui::IsPopupOpen(name)) {
        ImGui::OpenPopup(name);
        shown_at_ = ImGui::GetTime();
    }
    // ImGui fades the rest of the window, and would stop half way if it slept.
    workspace.requests.another_frame |= ImGui::GetTime() < shown_at_ + 0.2;
    const Vec2 window = from_imgui(ImGui::GetIO().DisplaySize);
    ImGui::SetNextWindowPos(to_imgui(window * Vec2{0.5, 0.4}), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(workspace.controls.scaled(420), static_cast<float>(window.x)), 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {workspace.controls.scaled(18), workspace.controls.scaled(16)});
    const bool open = ImGui::BeginPopupModal(name, nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar();
    if (!open) return;
    if (!wanted) {
        ImGui::CloseCurrentPopup();
    } else if (changed != nullptr) {
        ask_about_outside_change(workspace, *changed);
    } else if (workspace.files.asks_to_leave()) {
        ask_about_changes(workspace);
    } else {
        ask_about_recovery(workspace);
    }
    ImGui::EndPopup();
}

}  // namespace navscope::viewer
