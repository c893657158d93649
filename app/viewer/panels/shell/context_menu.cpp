#include "app/viewer/panels/shell/context_menu.h"

#include <imgui.h>

#include "app/viewer/model/items/actors.h"
#include "app/viewer/model/view/floors.h"
#include "app/viewer/panels/diagnose/why_panel.h"
#include "app/viewer/panels/shell/command.h"
#include "app/viewer/panels/shell/viewport.h"
#include "app/viewer/platform/imgui_values.h"
#include "app/viewer/tools/placing.h"
#include "app/viewer/tools/tool.h"
#include "app/viewer/widgets/controls.h"

namespace navscope::viewer {
namespace {

Command add_menu(Workspace& workspace, const Vec3& surface, const Vec3& end) {
    const auto adding = [&workspace](const char* label, const char* tooltip, Project draft) {
        return Command{label, tooltip, [&workspace, added = std::move(draft)] { place_draft(workspace, added); }};
    };
    const Project& project = workspace.project();
    const std::string type = type_for_new_agents(workspace);
    const double side = rounded(workspace.agent().height / 2);
    const Vec3 middle = rounded(surface + Vec3{0, side / 2, 0});
    Command agent = adding("Agent", "Adds an agent of the type that is shown.",
                           {.agents = {{.position = end, .agent_type = type}}});
    agent.enabled = project.agents.size() < most_agents && !workspace.frame().is_recorded;
    return menu_of("Add", {{"Spawn", "Marks this place as one where play starts.",
                            [&workspace, end] { place_spawn(workspace, end); }},
                           adding("Probe", "Tells whether the agent can stand here.", {.probes = {{.at = surface}}}),
                           agent,
                           adding("Obstacle", "Adds a box that carves the mesh.",
                                  {.obstacles = {{.obstacle = {.centre = middle, .size = Vec3{side}}}}}),
                           adding("Block", "Adds a box that is baked with the level.",
                                  {.blocks = {{.centre = middle, .size = Vec3{side}}}})});
}

Commands commands_at(Workspace& workspace, const Vec3& surface, const Vec3& end, bool is_on_mesh) {
    ViewState& view = workspace.view;
    const std::vector<ItemId> agents = selected_among(workspace.project().agents, view.selection);
    const auto send = [&workspace, agents, end] {
        request_edit(workspace, "Send", [agents, end](Project& project) {
            for (const ItemId id : agents) {
                if (NamedAgent* agent = find_item(project.agents, id)) agent->task = {.target = end};
            }
        });
    };
    const auto why = [&workspace, surface, end, is_on_mesh] {
        if (!is_on_mesh) return place_draft(workspace, {.probes = {{.at = surface}}});
        workspace.view.ends.goal = end;
        ask_why(workspace);
    };
    const std::span<const Storey> storeys = workspace.storeys();
    Commands commands{{"Go here", "Puts the path's destination here.", [&view, end] { view.ends.goal = end; }},
                      {"Start here", "Puts the path's start here.", [&view, end] { view.ends.start = end; }},
                      {"Why here?",
                       is_on_mesh ? "Explains the path to this place, or what blocks it."
                                  : "Places a probe, which tells why there is no mesh here.",
                       why},
                      add_menu(workspace, surface, end),
                      {.label = "Centre the view here",
                       .tooltip = "The camera then orbits this point.",
                       .run = [&view, surface] { view.camera.pivot = surface; },
                       .starts_group = true},
                      {.label = "Show this floor",
                       .tooltip = "Cuts the level open at this floor, and dims those below.",
                       .run = [&view, storeys, surface] { show_storey(view, storeys, storey_at(storeys, surface.y)); },
                       .enabled = storeys.size() > 1}};
    if (!agents.empty())
        commands.insert(commands.begin() + 1, {"Send the selected agents here", "Gives them this destination.", send});
    return commands;
}

}  // namespace

void ContextMenu::draw(Workspace& workspace) {
    constexpr const char* name = "Menu of the view";
    const ViewState& view = workspace.view;
    Controls& controls = workspace.controls;
    if (!workspace.level) return;
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Right))
        eye_at_press_ = view.has_mouse ? std::optional(view.camera.eye()) : std::nullopt;
    if (ImGui::IsMouseReleased(ImGuiMouseButton_Right) && eye_at_press_) {
        const bool has_dragged =
            ImGui::GetIO().MouseDragMaxDistanceSqr[ImGuiMouseButton_Right] > controls.scaled(4) * controls.scaled(4);
        const bool has_flown = glm::distance(*eye_at_press_, view.camera.eye()) > view.camera.span() / 100;
        const Projection projection = projection_of(workspace);
        const Vec2 mouse = from_imgui(ImGui::GetMousePos());
        const std::optional<Vec3> surface =
            has_dragged || has_flown ? std::nullopt : surface_pointed_at(workspace, projection, mouse);
        if (surface) {
            surface_ = rounded(*surface);
            end_ = end_pointed_at(workspace, projection, mouse).value_or(surface_);
            is_on_mesh_ = pointed_at(workspace, projection, mouse).mesh.has_value();
            ImGui::OpenPopup(name);
        }
    }
    if (!ImGui::BeginPopup(name)) return;
    workspace.view.pointed_at = surface_;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {controls.scaled(12), controls.scaled(9)});
    list_commands(controls, commands_at(workspace, surface_, end_, is_on_mesh_));
    ImGui::PopStyleVar();
    ImGui::EndPopup();
}

}  // namespace navscope::viewer
