#include "app/viewer/panels/scene/item_fields.h"

#include <algorithm>

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

#include "app/viewer/model/items/entities.h"
#include "app/viewer/model/items/item_shapes.h"
#include "app/viewer/model/jobs/live_routes.h"
#include "app/viewer/panels/diagnose/why_panel.h"
#include "app/viewer/panels/panel.h"
#include "app/viewer/panels/scene/field_rows.h"
#include "app/viewer/panels/scene/markup_controls.h"
#include "app/viewer/widgets/controls.h"
#include "core/project/derive.h"
#include "core/project/edits.h"

namespace navscope::viewer {
namespace {

/// An empty list means all types, so the last one that is ticked stays.
void edit_agent_types(Rows& rows, const Project& project, std::vector<std::string>& chosen) {
    if (project.agent_types.size() == 1 && chosen.empty()) return;
    Controls& controls = rows.controls;
    std::vector<std::string> ticked;
    for (const NamedAgentType& type : project.agent_types) {
        if (applies_to_type(chosen, type.name)) ticked.push_back(type.name);
    }
    const char* label = "For";
    for (const NamedAgentType& type : project.agent_types) {
        bool is_for_it = applies_to_type(chosen, type.name);
        controls.row(std::exchange(label, ""));
        ImGui::PushID(static_cast<int>(&type - project.agent_types.data()));
        ImGui::BeginDisabled(is_for_it && ticked.size() == 1);
        const std::string name = controls.fitted(type.name, ImGui::GetContentRegionAvail().x - controls.scaled(26));
        const bool clicked = controls.toggle(name.c_str(), {}, is_for_it);
        controls.describe("For/" + type.name, "Whether it applies to this agent type. At least one type stays ticked.");
        ImGui::EndDisabled();
        ImGui::PopID();
        if (!clicked) continue;
        if (std::erase(ticked, type.name) == 0) ticked.push_back(type.name);
        chosen = ticked.size() == project.agent_types.size() ? std::vector<std::string>() : ticked;
        rows.changed = "Agent types";
    }
}

void edit_corners(Rows& rows, std::vector<Vec2>& corners) {
    Controls& controls = rows.controls;
    const bool open =
        ImGui::TreeNodeEx("corners", ImGuiTreeNodeFlags_NoTreePushOnOpen | ImGuiTreeNodeFlags_SpanAvailWidth,
                          "%zu corners", corners.size());
    controls.describe("Corners", "Lists the corners, to type or remove them. The Resize handles drag and add them.");
    for (std::size_t index = 0; open && index < corners.size(); ++index) {
        const std::string label = fmt::format("Corner {}", index + 1);
        ImGui::PushID(static_cast<int>(index));
        controls.row(label, corners.size() > 3 ? ImGui::GetFrameHeight() : 0);
        if (controls.plan_point(label.c_str(), "A corner of the outline, seen from above.", corners[index]))
            rows.changed = "Corner";
        if (corners.size() > 3) {
            ImGui::SameLine(0, 0);
            if (remove_button(controls, "Remove " + label, "Removes this corner.")) {
                corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(index));
                rows.changed = "Remove corner";
            }
        }
        ImGui::PopID();
    }
}

}  // namespace

void edit_placement(Workspace& workspace, const std::vector<ItemId>& items) {
    Rows rows{workspace.controls};
    Motion motion{.pivot = pivot_of_items(workspace.project(), items)};
    Vec3 position = motion.pivot;
    rows.point("Position", "The middle of the selection.", position);
    rows.number("Turn by", "Type an angle in degrees to turn the selection by, anticlockwise seen from above.",
                motion.yaw_degrees);
    if (rows.changed == nullptr) return;
    motion.shift = position - motion.pivot;
    request_edit(workspace, motion.yaw_degrees != 0 ? "Turn" : "Move", [=](Project& project) {
        for (const ItemId id : items) visit_item(project, id, [&](auto& item) { move_item(item, motion); });
    });
}

const char* edit_fields(Workspace& workspace, Block& block) {
    Rows rows{workspace.controls};
    rows.choice("Shape", "A ramp is the box cut along its diagonal. It rises along its own X.", {"Box", "Ramp"},
                block.shape);
    rows.point("Centre", "The middle of the box.", block.centre);
    rows.point("Size", "The size along the block's own axes. The centre stays in place.", block.size);
    block.size = glm::max(block.size, Block::least_size);
    rows.slider({"Yaw", "%.0f°", -180, 180,
                 "The rotation around the Y axis, in degrees. A higher value turns it anticlockwise, seen from above."},
                block.yaw_degrees);
    block.yaw_degrees = std::remainder(block.yaw_degrees, 360);
    if (block.shape == Block::Shape::ramp) {
        const double slope = glm::degrees(std::atan2(block.size.y, block.size.x));
        const bool steep = slope > workspace.agent().max_slope_degrees;
        workspace.controls.fact("Slope", fmt::format("{:.0f}°{}", slope, steep ? ", too steep to walk" : ""));
    }
    return rows.changed;
}

const char* edit_fields(Workspace& workspace, Volume& volume) {
    Rows rows{workspace.controls};
    edit_placement(workspace, {volume.id});
    rows.number("Top",
                "The volume does not affect mesh above this height, in metres. Lower it to leave out the floor above.",
                volume.y_max);
    volume.y_min = std::min(volume.y_min, volume.y_max);
    rows.number("Bottom",
                "The volume does not affect mesh below this height, in metres. Raise it to leave out the floor below.",
                volume.y_min);
    volume.y_max = std::max(volume.y_min, volume.y_max);
    rows.on_or_off(
        "Hole",
        "Removes the mesh inside the volume, with no margin for the agent's radius. Its area then has no effect.",
        volume.hole);
    edit_agent_types(rows, workspace.project(), volume.agent_types);
    edit_corners(rows, volume.points);
    return rows.changed;
}

const char* edit_fields(Workspace& workspace, NamedLink& link) {
    Rows rows{workspace.controls};
    Link& way = link.link;
    const PlacedLink* placed = placement_of(workspace.project(), workspace.mesh().get(), link);
    rows.point("From", "Where the link starts. It attaches to mesh within 1 m.", way.from);
    rows.point("To", "Where the link ends. It attaches to mesh within 1 m.", way.to);
    rows.choice("Direction", "A one-way link leads only from its start to its end.", {"One way", "Two ways"},
                way.two_way);
    rows.slider({"Width", "%.1f m", 0, 10,
                 "The link's width, in metres. Paths can cross a wide link anywhere along it. At 0 they all use the "
                 "same two points."},
                way.width);
    way.width = std::max(rounded(way.width), 0.0);
    rows.slider({"Cost", "× %.2f", 0.01, 20,
                 "Multiplies the link's length. With a high cost, paths use the link only when they must. Use a low "
                 "cost for a teleporter.",
                 true},
                way.cost);
    way.cost = std::clamp(way.cost, 0.0, most_cost);
    rows.on_or_off("Enabled", "Off: no agent uses the link. It stays in the project.", link.enabled);
    edit_agent_types(rows, workspace.project(), link.agent_types);
    if (placed != nullptr && !placed->usable())
        workspace.controls.paragraph(unusable_link_message(*placed),
                                     placed->link.rejection.is_intended() ? theme::muted : theme::loose);
    return rows.changed;
}

const char* edit_fields(Workspace& workspace, NamedRoute& route) {
    Controls& controls = workspace.controls;
    Rows rows{controls};
    rows.point("From", "Where the route starts.", route.from);
    rows.point("To", "The route's destination.", route.to);
    rows.choice(
        "Expect",
        "The path status that makes the route pass. Complete: the path reaches the destination. Partial: the "
        "destination is on the mesh but unreachable. Invalid: an end is off the mesh. Blocked: Partial or Invalid.",
        {"Complete", "Partial", "Invalid", "Blocked"}, route.expect);
    if (route.expect == NamedRoute::Expect::complete) {
        double limit = route.max_length.value_or(0);
        rows.slider(
            {"Max length", route.max_length ? "%.1f m" : "Any##%.1f", 0, 200,
             "The route fails when its path is longer, in metres. Lower it to catch detours; at 0 any length passes.",
             false, !route.max_length},
            limit);
        if (limit != route.max_length.value_or(0)) route.max_length = limit > 0 ? std::optional(limit) : std::nullopt;
    }
    std::vector<const char*> types{"Every agent type"};
    for (const NamedAgentType& type : workspace.project().agent_types) types.push_back(type.name.c_str());
    const std::size_t current =
        route.agent_type.empty() ? 0 : std::find(types.begin() + 1, types.end(), route.agent_type) - types.begin();
    if (current == types.size()) types.push_back(route.agent_type.c_str());
    controls.row("For");
    if (const auto chosen =
            controls.drop_down("For", "The agent type whose mesh the route is checked on.", types, current)) {
        route.agent_type = *chosen == 0 ? "" : types[*chosen];
        rows.changed = "Route's agent type";
    }
    if (const RouteVerdict* verdict = workspace.routes.verdict_on(route.id)) {
        controls.paragraph((verdict->passes ? "Passes. " : "Fails. ") + verdict->message,
                           verdict->passes ? theme::good : theme::error);
    }
    return rows.changed;
}

const char* edit_fields(Workspace& workspace, Probe& probe) {
    const char* changed = edit_fields<Probe>(workspace, probe);
    draw_probe_answer(workspace, probe.id);
    return changed;
}

}  // namespace navscope::viewer
