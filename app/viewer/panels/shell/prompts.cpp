#include "app/viewer/panels/shell/prompts.h"

#include <fmt/format.h>

#include "app/viewer/panels/shell/menus.h"
#include "app/viewer/platform/imgui_values.h"
#include "app/viewer/widgets/controls.h"

namespace navscope::viewer {
namespace {

constexpr float answer_width = 96;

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
    controls.paragraph(fmt::format("The work on {} has not been saved.", workspace.live.file().filename().string()));
    start_answers(controls, 3);
    if (answer_button(controls, "Don't save", "Gives up the changes for good.")) {
        workspace.requests.leave = Requests::Answer::yes;
    }
    if (answer_button(controls, "Go back", "Returns to the project. (Esc)") ||
        (key_pressed(Key::escape) && !ImGui::IsWindowAppearing())) {
        workspace.requests.leave = Requests::Answer::no;
    }
    if (answer_button(controls, "Save", "Saves, and then goes on. (Enter)", true)) request_save(workspace);
}

void ask_about_recovery(Workspace& workspace) {
    Controls& controls = workspace.controls;
    controls.bold("Recover your work?");
    controls.paragraph(fmt::format("There are changes to {} that were never saved, most likely because of a crash.",
                                   workspace.live.file().filename().string()));
    start_answers(controls, 2);
    if (answer_button(controls, "Discard", "Gives up those changes for good, and keeps the file as it is.")) {
        workspace.requests.recover = Requests::Answer::no;
    }
    if (answer_button(controls, "Recover", "Brings the changes back, unsaved. Undo returns to the file. (Enter)",
                      true)) {
        workspace.requests.recover = Requests::Answer::yes;
    }
}

}  // namespace

void Prompts::draw(Workspace& workspace, bool browsing) {
    constexpr const char* name = "Prompt";
    const bool wanted = !browsing && (workspace.live.asks_to_leave() || workspace.live.document().offers_recovery());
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
    } else if (workspace.live.asks_to_leave()) {
        ask_about_changes(workspace);
    } else {
        ask_about_recovery(workspace);
    }
    ImGui::EndPopup();
}

}  // namespace navscope::viewer
