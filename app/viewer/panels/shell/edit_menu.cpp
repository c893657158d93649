#include <utility>

#include "app/viewer/model/document/document.h"
#include "app/viewer/model/items/entities.h"
#include "app/viewer/model/items/item_shapes.h"
#include "app/viewer/panels/shell/menus.h"
#include "core/project/edits.h"

namespace navscope::viewer {
namespace {

void duplicate_selection(Workspace& workspace) {
    Selection& selection = workspace.view.selection;
    const auto duplicate = [items = selection.items()](Project& project) {
        const std::vector<ItemId> copies = duplicate_items(project, items);
        // Aside, since a copy that lay exactly on its original could not be seen.
        for (const ItemId id : copies)
            visit_item(project, id, [](auto& item) { move_item(item, {.shift = {1, 0, 1}}); });
        return copies;
    };
    Project trial = workspace.project();
    selection = {};
    for (const ItemId id : duplicate(trial)) selection.entities.insert(Entity::item(id));
    request_edit(workspace, "Duplicate", duplicate);
}

void delete_selection(Workspace& workspace) {
    const Selection selection = std::exchange(workspace.view.selection, {});
    request_edit(
        workspace, "Delete",
        [items = selection.items(), ignore = marked(workspace.level, selection.entities, workspace.view.agent_type,
                                                    Role::ignore, {})](Project& project) {
            remove_items(project, items);
            ignore(project);
        });
}

void hide_selection(Workspace& workspace) {
    for (const Entity entity : std::exchange(workspace.view.selection, {}).entities) {
        workspace.view.visibility.set_hidden(entity, true);
    }
}

void select_all_shown(Workspace& workspace) {
    workspace.view.selection = {};
    for (const Entity entity : all_entities(workspace.project(), *workspace.level)) {
        if (!workspace.view.visibility.hides(entity)) workspace.view.selection.entities.insert(entity);
    }
}

void reset_settings(Workspace& workspace) {
    request_edit(workspace, "Reset", [type = workspace.view.agent_type](Project& project) {
        project.agent_types[type].agent = {};
        set_bake_of(project, type, {});
    });
}

Command tools_menu(ViewState& view, const Tools& tools) {
    Commands commands;
    for (std::size_t index = 0; index < tools.size(); ++index) {
        const Tool::Description tool = tools[index]->description();
        commands.push_back({tool.name, tool.tooltip, [&view, index] { view.take_tool(index); },
                            Shortcut{static_cast<Key>(tool.shortcut)}, true, index == view.tool});
    }
    return menu_of("Tools", std::move(commands));
}

Command handles_menu(ViewState& view) {
    const auto handles = [&view](const char* label, const char* tooltip, char key, HandleMode mode) {
        const auto choose = [&view, mode] {
            view.handle_mode = mode;
            if (!view.selection.items().empty()) view.take_tool(select_tool);
        };
        return Command{label, tooltip, choose, Shortcut{static_cast<Key>(key)}, true, view.handle_mode == mode};
    };
    return menu_of("Handles", {handles("Move", "The selection's handles move it.", 'W', HandleMode::move),
                               handles("Turn", "The selection's handles turn it.", 'E', HandleMode::turn),
                               handles("Resize", "The selection's handles resize it.", 'R', HandleMode::resize)});
}

}  // namespace

Commands selection_commands(Workspace& workspace) {
    ViewState& view = workspace.view;
    const bool is_open = workspace.level != nullptr;
    const bool any = !view.selection.entities.empty();
    const auto on_workspace = [&workspace](void (*run)(Workspace&)) { return [&workspace, run] { run(workspace); }; };
    return {
        {"Duplicate", "Copies the selected items. Objects of the level can be copied only in your level editor.",
         on_workspace(duplicate_selection), Shortcut{Key{'D'}, true},
         any && view.selection.entities.begin()->kind == Entity::Kind::item},
        {"Delete",
         "Removes the selected items. An object of the level is marked as ignored, which takes it out of the bake.",
         on_workspace(delete_selection), Shortcut{Key::erase}, any},
        {"Hide", "Hides the selection in the view. It is still baked.", on_workspace(hide_selection),
         Shortcut{Key{'H'}}, any},
        {"Isolate", "Hides everything except the selection. Use it again to show everything.",
         [&workspace, &view] {
             isolate(workspace.project(), *workspace.level, view.selection.entities, view.visibility);
         },
         Shortcut{Key{'I'}}, any},
        {"Show all", "Shows every object and item that was hidden.", [&view] { view.visibility.show_all(); },
         Shortcut{Key{'H'}, false, true}, is_open},
        {"Select all", "Selects every object and item that is not hidden.", on_workspace(select_all_shown),
         Shortcut{Key{'A'}, true}, is_open},
        {"Select nothing",
         "Clears the selection and the ruler. While you draw an item, it cancels the drawing instead.",
         [&view] {
             view.ruler.reset();
             if (std::exchange(view.sketch, {}).empty()) view.selection = {};
         },
         Shortcut{Key::escape}},
    };
}

Command edit_menu(Workspace& workspace, const Tools& tools) {
    const History& history = workspace.document.history();
    Commands commands{{.label = "Undo",
                       .tooltip = "Undoes the last change to the project. A whole drag is one change.",
                       .run = [&workspace] { workspace.requests.step = Requests::Step::undo; },
                       .shortcut = Shortcut{Key{'Z'}, true},
                       .enabled = !history.undo_label().empty(),
                       .subject = history.undo_label()},
                      {.label = "Redo",
                       .tooltip = "Applies the last undone change again. Ctrl+Shift+Z does the same.",
                       .run = [&workspace] { workspace.requests.step = Requests::Step::redo; },
                       .shortcut = Shortcut{Key{'Y'}, true},
                       .enabled = !history.redo_label().empty(),
                       .subject = history.redo_label()}};
    const auto add_group = [&commands](Commands group) {
        group.front().starts_group = true;
        std::ranges::move(group, std::back_inserter(commands));
    };
    add_group(selection_commands(workspace));
    add_group({tools_menu(workspace.view, tools), handles_menu(workspace.view)});
    add_group({{"Swap the path's ends", "The start becomes the destination.",
                [&ends = workspace.view.ends] { std::swap(ends.start, ends.goal); }},
               {.label = "Reset agent and bake",
                .tooltip = "Puts these settings back to their defaults.",
                .run = [&workspace] { reset_settings(workspace); },
                .enabled = workspace.level != nullptr}});
    return menu_of("Edit", std::move(commands));
}

}  // namespace navscope::viewer
