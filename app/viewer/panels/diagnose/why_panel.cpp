#include "app/viewer/panels/diagnose/why_panel.h"

#include <algorithm>

#include <fmt/format.h>
#include <imgui.h>

#include "app/viewer/model/jobs/live_meshes.h"
#include "app/viewer/model/number_words.h"
#include "app/viewer/overlays/why_words.h"
#include "app/viewer/panels/diagnose/fix_button.h"
#include "app/viewer/panels/panel.h"
#include "app/viewer/widgets/controls.h"

namespace navscope::viewer {
namespace {

void fly_to_cause(Workspace& workspace, const Cause& cause) {
    const AgentType& agent = workspace.agent();
    Box box{cause.at, cause.at};
    for (const Vec3& point : cause.measure) box.include(point);
    const Vec3 middle{box.centre().x, std::max(box.centre().y, box.min.y + agent.height / 8), box.centre().z};
    fly_to(workspace.view, *workspace.level, middle, std::max(2.2 * agent.height, glm::length(box.size())),
           std::max(box.max.y + agent.height / 4, box.min.y + agent.height * 0.9));
    workspace.requests.another_frame = true;
}

void apply_remedy(Workspace& workspace, const Remedy& remedy) {
    request_edit(workspace, remedy.words, [fix = remedy.fix, type = workspace.view.agent_type](Project& project) {
        apply_fix(fix, project, type);
    });
    // The path's own exclusions are no part of the project.
    for (const Change& change : remedy.fix.changes) {
        if (const auto* allowed = std::get_if<AllowArea>(&change))
            std::erase(workspace.view.excluded_areas, allowed->area);
    }
}

/// A button that chooses the cause and flies to it, and its sentence beside that.
void draw_cause_row(Workspace& workspace, std::size_t index, const std::string& heading, const Cause& cause) {
    Controls& controls = workspace.controls;
    WhyView& why = workspace.view.why;
    const std::string number = std::to_string(index + 1);
    if (controls.button((heading + "###" + number).c_str(), {}, index == why.chosen, controls.scaled(168))) {
        why.chosen = index;
        fly_to_cause(workspace, cause);
    }
    controls.describe("Cause/" + number,
                      "Moves the camera there, and shows the measurement and the object that causes it.");
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    controls.paragraph(cause.message);
}

void draw_remedies(Workspace& workspace, const RouteAnswer& route) {
    Controls& controls = workspace.controls;
    if (route.remedies.empty()) {
        controls.paragraph(route.is_sealed_off
                               ? sealed_off_words
                               : "No small change was found that opens the path. Move the start or the destination "
                                 "onto the mesh, or raise Snap in the Path tab.",
                           theme::muted);
    }
    for (std::size_t index = 0; index < route.remedies.size(); ++index) {
        const Remedy& remedy = route.remedies[index];
        ImGui::BeginGroup();
        if (draw_fix_button(controls, std::to_string(index + 1), remedy.fix, remedy.words, index == 0))
            apply_remedy(workspace, remedy);
        ImGui::SameLine();
        ImGui::BeginGroup();
        ImGui::AlignTextToFramePadding();
        controls.paragraph(remedy.words + ".");
        ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
        controls.paragraph(describe_effects(remedy), remedy.effects.breaks_routes() || remedy.proof == Proof::none
                                                         ? theme::warning
                                                         : theme::muted);
        ImGui::EndGroup();
        ImGui::EndGroup();
        if (ImGui::IsItemHovered()) workspace.view.why.pointed_remedy = index;
    }
}

void draw_blockages(Workspace& workspace, const RouteAnswer& route) {
    for (std::size_t index = 0; index < route.blockages.size(); ++index) {
        const char* heading = heading_of(route.blockages[index].reason);
        draw_cause_row(workspace, index,
                       route.blockages.size() > 1 ? fmt::format("{}. {}", index + 1, heading) : heading,
                       route.blockages[index]);
    }
}

void draw_detour(Workspace& workspace, const Detour& detour) {
    workspace.controls.paragraph(describe(detour));
    workspace.controls.describe({}, "Lengths are measured from above, as the searches measure them.");
    for (std::size_t index = 0; index < detour.shares.size(); ++index) {
        const DetourShare& share = detour.shares[index];
        draw_cause_row(workspace, index, fmt::format("{} {:+.2f} m", heading_of(share.kind), share.metres),
                       share.cause);
    }
}

void draw_answer(Workspace& workspace, const RouteAnswer& route) {
    if (route.detour && route.remedies.empty()) return draw_detour(workspace, *route.detour);
    const float gap = workspace.controls.scaled(24);
    ImGui::BeginChild("causes", {std::floor((ImGui::GetContentRegionAvail().x - gap) * 0.56F), 0});
    if (route.detour) draw_detour(workspace, *route.detour);
    draw_blockages(workspace, route);
    ImGui::EndChild();
    ImGui::SameLine(0, gap);
    ImGui::BeginChild("remedies");
    draw_remedies(workspace, route);
    ImGui::EndChild();
}

class WhyPanel final : public Panel {
public:
    [[nodiscard]] const char* title() const override { return why_tab.title; }
    [[nodiscard]] float least_height() const override { return why_tab.height; }

    void draw_beside_tabs(Workspace& workspace) override {
        Controls& controls = workspace.controls;
        const ViewState& view = workspace.view;
        const RouteAnswer* route = workspace.why.route();
        ImGui::AlignTextToFramePadding();
        if (workspace.why.route_is_current()) {
            controls.bold(route->detour ? "Connected" : counted(route->blockages.size(), "blockage"),
                          route->detour ? theme::good : theme::warning);
        } else if (view.why.is_stopped) {
            if (controls.button("Ask again", "Looks for the cause once more.")) workspace.view.why.is_stopped = false;
        } else if (view.ends.start && view.ends.goal && workspace.why.failure().empty()) {
            controls.text(
                workspace.meshes.up_to_date() ? "Finding the cause and testing fixes…" : "Waiting for the bake…",
                theme::muted);
            ImGui::SameLine();
            if (controls.button("Stop", "Stops looking for the cause.")) workspace.view.why.is_stopped = true;
        }
    }

    void draw(Workspace& workspace) override {
        ViewState& view = workspace.view;
        view.why.was_drawn = true;
        workspace.requests.another_frame |= !view.why.is_open;
        const RouteAnswer* route = workspace.why.route();
        if (!workspace.why.failure().empty()) workspace.controls.paragraph(workspace.why.failure(), theme::error);
        if (!view.ends.start || !view.ends.goal) {
            workspace.controls.paragraph(
                "Place the start and the destination with the Path tool, to learn what blocks the path or makes it "
                "long.",
                theme::muted);
        }
        if (route == nullptr) return;
        const bool is_current = workspace.why.route_is_current();
        if (is_current && std::exchange(view.why.wants_camera_move, false) && !route->detour)
            fly_to_cause(workspace, route->blockages.front());
        ImGui::BeginDisabled(!is_current);
        draw_answer(workspace, *route);
        ImGui::EndDisabled();
    }
};

}  // namespace

std::unique_ptr<Panel> make_why_panel() {
    return std::make_unique<WhyPanel>();
}

void ask_why(Workspace& workspace) {
    workspace.preferences.layout.show(why_tab);
    workspace.view.why.wants_camera_move = true;
    workspace.requests.another_frame = true;
}

void draw_probe_answer(Workspace& workspace, ItemId probe) {
    Controls& controls = workspace.controls;
    const ProbeAnswer* answer = workspace.why.probe(probe);
    if (answer == nullptr) return;
    const Look look = look_of(*answer);
    controls.bold(look.words, look.colour);
    controls.paragraph(answer->cause.message);
    if (answer->is_reached == false &&
        controls.button("Why is it unreachable?",
                        "Puts the path's pins on the spawn and here, and finds what blocks the path.")) {
        ViewState& view = workspace.view;
        view.ends.goal = answer->feet;
        if (!workspace.project().spawns.empty()) view.ends.start = workspace.project().spawns.front().position;
        ask_why(workspace);
    }
    if (const Remedy* remedy = workspace.why.probe_remedy()) {
        controls.paragraph(fmt::format("{}. {}", remedy->words, describe_effects(*remedy)), theme::muted);
        if (draw_fix_button(controls, "", remedy->fix, remedy->words, true)) apply_remedy(workspace, *remedy);
    } else if (answer->suggestion && workspace.why.is_trying_fix()) {
        controls.text("Trying a fix…", theme::muted);
    }
}

}  // namespace navscope::viewer
