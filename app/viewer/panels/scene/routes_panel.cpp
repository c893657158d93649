#include <fmt/format.h>

#include "app/viewer/model/jobs/live_routes.h"
#include "app/viewer/model/view/preferences.h"
#include "app/viewer/panels/panel.h"
#include "app/viewer/panels/scene/markup_controls.h"
#include "app/viewer/tools/placing.h"
#include "app/viewer/widgets/controls.h"

namespace navscope::viewer {
namespace {

void draw_route_row(Workspace& workspace, const NamedRoute& route) {
    Controls& controls = workspace.controls;
    const RouteVerdict* verdict = workspace.routes.verdict_on(route.id);
    const std::string name = shown_name(route);
    next_cell();
    if (verdict == nullptr) {
        controls.text("Not run", theme::muted);
    } else {
        controls.bold(verdict->passes ? "Passes" : "Fails", verdict->passes ? theme::good : theme::error);
    }
    next_cell();
    const Entity entity = Entity::item(route.id);
    const std::string label = controls.fitted(name, ImGui::GetContentRegionAvail().x - controls.scaled(16));
    if (controls.quiet_button((label + "###name").c_str(), "Selects the route, to see its path and change it.",
                              workspace.view.selection.has(entity))) {
        workspace.view.selection = {{entity}};
    }
    controls.describe("Route/" + name, {});
    next_cell();
    if (verdict != nullptr) {
        controls.paragraph(verdict->message);
        if (ImGui::IsItemHovered()) workspace.view.pointed_at = verdict->at;
    } else if (!route.agent_type.empty()) {
        controls.paragraph(fmt::format("It is for the agent type “{}”.", route.agent_type), theme::muted);
    }
    next_cell();
    if (controls.quiet_button("Show as path",
                              "Puts the path's pins on this route's ends, to step through its search.")) {
        workspace.view.ends.start = route.from;
        workspace.view.ends.goal = route.to;
    }
}

class RoutesPanel final : public Panel {
public:
    [[nodiscard]] const char* title() const override { return "Routes"; }
    [[nodiscard]] float least_height() const override { return table_tab_height; }
    [[nodiscard]] std::size_t badge(const Workspace& workspace) const override { return workspace.routes.failures(); }

    void draw_beside_tabs(Workspace& workspace) override {
        const PathEnds& ends = workspace.view.ends;
        ImGui::BeginDisabled(!ends.start || !ends.goal);
        if (workspace.controls.button("Add the path as a route", "Keeps the path's two ends in the project.")) {
            place_draft(workspace, {.routes = {{.from = rounded(*ends.start), .to = rounded(*ends.goal)}}});
        }
        ImGui::EndDisabled();
    }

    void draw(Workspace& workspace) override {
        const std::vector<NamedRoute>& routes = workspace.project().routes;
        if (routes.empty()) {
            workspace.controls.paragraph(
                "A route is a start and a destination that must stay connected, or must stay separate. Each is checked "
                "after every bake. Place one with the Route tool.",
                theme::muted);
            return;
        }
        if (!begin_list(workspace.controls, "routes", {{"Result", 60}, {"Route", 220}, {"Why", 0}, {"", 104}})) return;
        for (const NamedRoute& route : routes) {
            ImGui::PushID(static_cast<int>(route.id));
            draw_route_row(workspace, route);
            ImGui::PopID();
        }
        ImGui::EndTable();
    }
};

}  // namespace

std::unique_ptr<Panel> make_routes_panel() {
    return std::make_unique<RoutesPanel>();
}

}  // namespace navscope::viewer
