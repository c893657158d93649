#include "app/viewer/panels/commands.h"

#include <array>

#include "app/viewer/model/item_shapes.h"
#include "app/viewer/model/things.h"
#include "app/viewer/panels/controls.h"
#include "app/viewer/panels/panel.h"
#include "core/project/edits.h"

namespace navscope::viewer {
namespace {

bool level_is_open(const Workspace& workspace) {
    return workspace.live.level() != nullptr;
}

bool things_are_selected(const Workspace& workspace) {
    return !workspace.view.selection.things.empty();
}

void duplicate_selection(Workspace& workspace) {
    Selection& selection = workspace.view.selection;
    const auto duplicate = [items = selection.items()](Project& project) {
        const std::vector<ItemId> copies = duplicate_items(project, items);
        // Aside, since a copy that lay exactly on its original could not be seen.
        for (const ItemId id : copies) visit_item(project, id, [](auto& item) { carry(item, {.shift = {1, 0, 1}}); });
        return copies;
    };
    Project trial = workspace.live.project();
    selection = {};
    for (const ItemId id : duplicate(trial)) selection.things.insert(Thing::item(id));
    request_edit(workspace, "Duplicate", duplicate);
}

void delete_selection(Workspace& workspace) {
    const Selection selection = std::exchange(workspace.view.selection, {});
    request_edit(workspace, "Delete",
                 [items = selection.items(),
                  ignore = marked(workspace.live, selection.things, Role::ignore, {})](Project& project) {
                     remove_items(project, items);
                     ignore(project);
                 });
}

void hide_selection(Workspace& workspace) {
    for (const Thing thing : std::exchange(workspace.view.selection, {}).things) {
        workspace.view.visibility.set_hidden(thing, true);
    }
}

void select_all_shown(Workspace& workspace) {
    workspace.view.selection = {};
    for (const Thing thing : all_things(workspace.live)) {
        if (!workspace.view.visibility.hides(thing)) workspace.view.selection.things.insert(thing);
    }
}

constexpr auto for_saving = std::to_array<Command>({
    {"Save",
     {"Ctrl+S", Key{'S'}, true},
     "Writes the project: the settings and all markup. The level's own file is never changed.",
     level_is_open,
     request_save},
    {"Save as…",
     {"Ctrl+Shift+S", Key{'S'}, true, true},
     "Writes the project under another name, and goes on with that one.",
     level_is_open,
     [](Workspace& workspace) { workspace.requests.browse = {Browse::Purpose::save_as}; }},
});

constexpr auto stepping = std::to_array<Command>({
    {"Undo",
     {"Ctrl+Z", Key{'Z'}, true},
     "Takes back the last change to the project. A whole drag is one change.",
     [](const Workspace& workspace) { return !workspace.live.document().history().undo_label().empty(); },
     [](Workspace& workspace) { workspace.requests.step = Requests::Step::undo; }},
    {"Redo",
     {"Ctrl+Y", Key{'Y'}, true},
     "Makes the change that was last undone again. Ctrl+Shift+Z does too.",
     [](const Workspace& workspace) { return !workspace.live.document().history().redo_label().empty(); },
     [](Workspace& workspace) { workspace.requests.step = Requests::Step::redo; }},
});

constexpr auto on_selection = std::to_array<Command>({
    {"Duplicate",
     {"Ctrl+D", Key{'D'}, true},
     "Copies the selected items. The level's own objects can be copied only in the modeller.",
     [](const Workspace& workspace) { return !workspace.view.selection.items().empty(); },
     duplicate_selection},
    {"Delete",
     {"Del", Key::erase},
     "Removes the selected items. An object of the level is marked as ignored, which takes it out of the bake.",
     things_are_selected,
     delete_selection},
    {"Hide",
     {"H", Key{'H'}},
     "Hides the selection in the view; it is baked all the same.",
     things_are_selected,
     hide_selection},
    {"Isolate",
     {"I", Key{'I'}},
     "Hides all but the selection. Again shows everything.",
     things_are_selected,
     [](Workspace& workspace) { isolate(workspace.live, workspace.view.selection.things, workspace.view.visibility); }},
    {"Show all",
     {"Shift+H", Key{'H'}, false, true},
     "Shows every object and item that was hidden.",
     level_is_open,
     [](Workspace& workspace) { workspace.view.visibility.show_all(); }},
    {"Select all",
     {"Ctrl+A", Key{'A'}, true},
     "Selects every object and item that is not hidden.",
     level_is_open,
     select_all_shown},
});

}  // namespace

std::span<const Command> saving_commands() {
    return for_saving;
}

std::span<const Command> history_commands() {
    return stepping;
}

std::span<const Command> selection_commands() {
    return on_selection;
}

void list_commands(Workspace& workspace, std::span<const Command> commands) {
    const History& history = workspace.live.document().history();
    for (const Command& command : commands) {
        std::string label = command.label;
        const std::string change =
            label == "Undo" ? history.undo_label() : (label == "Redo" ? history.redo_label() : "");
        if (!change.empty()) label += " “" + change + "”";
        if (workspace.controls.menu_item(label.c_str(), command.shortcut.words, command.tooltip, false,
                                         command.enabled(workspace))) {
            command.run(workspace);
        }
        workspace.controls.describe(std::string("Menu/") + command.label, {});
    }
}

void take_command_keys(Workspace& workspace) {
    const ImGuiIO& io = ImGui::GetIO();
    for (const std::span<const Command> commands : {saving_commands(), history_commands(), selection_commands()}) {
        // A text field has its own use for the other keys.
        if (io.WantTextInput && commands.data() != for_saving.data()) return;
        for (const Command& command : commands) {
            const Command::Shortcut& keys = command.shortcut;
            const bool pressed = keys.control == io.KeyCtrl && keys.shift == io.KeyShift && key_pressed(keys.key);
            if (pressed && command.enabled(workspace)) command.run(workspace);
        }
    }
    if (io.KeyCtrl && io.KeyShift && key_pressed(Key{'Z'})) workspace.requests.step = Requests::Step::redo;
}

void request_save(Workspace& workspace) {
    if (workspace.live.document().is_project_file()) {
        workspace.requests.save = workspace.live.file();
    } else {
        workspace.requests.browse = {Browse::Purpose::save_as};
    }
}

}  // namespace navscope::viewer
