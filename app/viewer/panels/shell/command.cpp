#include "app/viewer/panels/shell/command.h"

#include <array>
#include <utility>

#include "app/viewer/widgets/controls.h"

namespace navscope::viewer {

Command menu_of(std::string label, Commands items) {
    return {.label = std::move(label), .enabled = !items.empty(), .items = std::move(items)};
}

std::string words_for(const std::optional<Shortcut>& shortcut) {
    if (!shortcut) return {};
    constexpr std::array names{"Esc",       "Enter", "Space", "Left", "Right", "Home",    "End",      "Del",
                               "Backspace", "Up",    "Down",  "F1",   "F12",   "Page Up", "Page Down"};
    const auto code = static_cast<char>(shortcut->key);
    return std::string(shortcut->control ? "Ctrl+" : "") + (shortcut->shift ? "Shift+" : "") +
           (code < '0' ? names[code - 1] : std::string{code});
}

void list_commands(Controls& controls, const Commands& commands) {
    for (const Command& command : commands) {
        if (command.starts_group) ImGui::Separator();
        const std::string name = "Menu/" + command.label;
        ImGui::PushID(static_cast<int>(&command - commands.data()));
        if (command.run) {
            const std::string label = command.label + (command.subject.empty() ? "" : " “" + command.subject + "”");
            if (controls.menu_item(label.c_str(), words_for(command.shortcut).c_str(), command.tooltip.c_str(),
                                   command.ticked, command.enabled)) {
                command.run();
            }
            controls.describe(name, {});
        } else if (ImGui::BeginMenu(command.label.c_str(), command.enabled)) {
            ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {controls.scaled(12), controls.scaled(9)});
            list_commands(controls, command.items);
            ImGui::PopStyleVar();
            ImGui::EndMenu();
        } else {
            controls.describe(name, {});
        }
        ImGui::PopID();
    }
}

void take_command_keys(const Commands& commands) {
    const ImGuiIO& io = ImGui::GetIO();
    for (const Command& command : commands) {
        if (!command.enabled) continue;
        take_command_keys(command.items);
        const std::optional<Shortcut>& keys = command.shortcut;
        if (!keys || (io.WantTextInput && !command.works_while_typing)) continue;
        if (keys->control == io.KeyCtrl && keys->shift == io.KeyShift && key_pressed(keys->key)) command.run();
    }
}

}  // namespace navscope::viewer
