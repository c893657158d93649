#include "app/viewer/panels/shell/changes_dialogue.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "app/viewer/model/number_words.h"
#include "app/viewer/platform/imgui_values.h"
#include "app/viewer/platform/imgui_versions.h"
#include "app/viewer/platform/window.h"
#include "app/viewer/widgets/controls.h"

namespace navscope::viewer {
namespace {

void draw_change_lines(Controls& controls, std::string_view group, const std::vector<std::string>& lines) {
    constexpr std::size_t most_shown = 500;
    for (std::size_t i = 0; i < std::min(lines.size(), most_shown); ++i) {
        controls.paragraph(lines[i]);
        controls.describe(fmt::format("{}/{}", group, i + 1), {});
    }
    if (lines.size() > most_shown)
        controls.paragraph(with_commas(lines.size() - most_shown) + " more are in the copied or saved list.",
                           theme::muted);
}

void draw_changes(Controls& controls, const Changes& changes) {
    if (!changes.note.empty() && !changes.empty()) controls.paragraph(changes.note, theme::muted);
    if (changes.for_engine.empty())
        controls.paragraph(changes.empty() ? "Nothing differs from what was opened." : "None.", theme::muted);
    draw_change_lines(controls, "Change", changes.for_engine);
    if (changes.only_here.empty()) return;
    ImGui::Spacing();
    controls.bold("Only in navscope", theme::muted);
    draw_change_lines(controls, "Own change", changes.only_here);
}

}  // namespace

ChangesDialogue::ChangesDialogue() : live_(&Window::wake) {}

void ChangesDialogue::draw(Workspace& workspace) {
    constexpr const char* name = "Changes";
    Controls& controls = workspace.controls;
    if (workspace.requests.dialogue == Requests::Dialogue::changes) {
        ImGui::OpenPopup(name);
        is_copied_ = false;
    }
    const Vec2 window = from_imgui(ImGui::GetIO().DisplaySize);
    ImGui::SetNextWindowPos(to_imgui(window / 2.0), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize(to_imgui(glm::min(Vec2{controls.scaled(720), controls.scaled(420)}, window * 0.94)));
    if (!ImGui::BeginPopup(name, ImGuiWindowFlags_NoMove)) return;

    live_.update(workspace.document, workspace.level);
    const std::optional<Result<Changes>>& listed = live_.changes();
    const Changes* changes = listed && *listed ? &**listed : nullptr;
    workspace.requests.another_frame |= !listed;
    controls.bold(changes != nullptr ? changes->heading() : name);
    ImGui::Spacing();
    ImGui::BeginChild("lines", {0, -ImGui::GetFrameHeightWithSpacing() - ImGui::GetStyle().ItemSpacing.y}, true);
    if (changes != nullptr) {
        draw_changes(controls, *changes);
    } else {
        controls.paragraph(listed ? listed->error().message : "Comparing…", listed ? theme::error : theme::muted);
    }
    ImGui::EndChild();

    ImGui::Spacing();
    const float width = controls.scaled(76);
    ImGui::BeginDisabled(changes == nullptr || changes->empty());
    if (controls.button(is_copied_ ? "Copied" : "Copy", "Puts the list on the clipboard.", false, width) &&
        changes != nullptr) {
        ImGui::SetClipboardText(changes->text().c_str());
        is_copied_ = true;
    }
    ImGui::SameLine();
    if (controls.button("Save list…", "Writes the list as a text file.", false, controls.scaled(96))) {
        workspace.requests.browse = {Browse::Purpose::save_changes};
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndDisabled();
    ImGui::SameLine(ImGui::GetContentRegionMax().x - width);
    if (controls.button("Close", "Closes this list. (Esc)", false, width)) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

}  // namespace navscope::viewer
