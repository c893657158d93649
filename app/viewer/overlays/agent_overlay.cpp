// Agents, and what each of them sees and means to do.
#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "app/viewer/model/items/actors.h"
#include "app/viewer/model/items/item_shapes.h"
#include "app/viewer/model/jobs/live_crowd.h"
#include "app/viewer/overlays/overlays.h"
#include "app/viewer/overlays/state_looks.h"
#include "app/viewer/theme.h"
#include "core/crowd/task_goal.h"
#include "core/diagnose/cause.h"
#include "core/project/edits.h"

namespace navscope::viewer {
namespace {

/// An arrow reaches to where the agent would be after so many seconds.
constexpr double arrow_seconds = 0.6;
/// An agent baked with no radius must still be seen, in parts of its height.
constexpr double slimmest = 0.08;

/// The paths of more selected agents than this would be a tangle, so they get only their goals and one short arrow.
constexpr std::size_t most_selected_paths = 6;

bool is_a_crowd(const std::vector<ActorId>& detailed, const CrowdView& view) {
    return detailed.size() > most_selected_paths && !view.for_all;
}

void add_bodies(const Frame& frame, const ViewState& view, Drawing& drawing) {
    std::array<bool, agent_state_count> seen{};
    for (const FrameAgent& pose : frame.agents) {
        if (!is_shown(pose.id, pose.position.y, view.visibility)) continue;
        seen[static_cast<std::size_t>(pose.state)] = true;
        const Colour colour = look_of(pose.state).colour;
        const bool selected = view.selection.has(Entity::item(pose.id));
        const double radius = std::max(pose.collider_radius, slimmest * pose.height);
        drawing.shapes.figures.push_back({.foot = pose.position,
                                          .facing = pose.facing,
                                          .size = {radius, pose.height, radius},
                                          .colour = colour,
                                          .trim = selected ? theme::selection : theme::agent_base,
                                          .lit = selected});
    }
    for (std::size_t state = 0; state < seen.size(); ++state) {
        const StateLook& look = look_of(static_cast<AgentState>(state));
        // Agents that are all of one colour have nothing to be told apart by.
        const bool all_alike = std::ranges::count(seen, true) == 1;
        if (seen[state]) drawing.legend.push_back({look.words, LegendEntry::Mark::dot, {look.colour}, all_alike});
    }
}

/// Over the selected agents, those that they wait for or are blocked by, and those that have names of their own.
void add_names(const Frame& frame, const ViewState& view, Drawing& drawing) {
    constexpr std::size_t most_names = 24;
    std::vector<const FrameAgent*> named;
    const auto add = [&](const FrameAgent* agent) {
        if (agent == nullptr || named.size() == most_names || std::ranges::count(named, agent) > 0 ||
            !is_shown(agent->id, agent->position.y, view.visibility))
            return;
        named.push_back(agent);
        const bool is_selected = view.selection.has(Entity::item(agent->id));
        const bool says_why = is_selected && view.selection.entities.size() == 1 && agent->waits_for &&
                              (agent->state == AgentState::queuing || agent->state == AgentState::giving_way);
        const std::string name = agent->name.empty() ? capitalised(agent_name(*agent)) : agent->name;
        drawing.labels.push_back({agent->position + Vec3{0, agent->height, 0},
                                  says_why ? name + ": " + describe_state(frame, *agent) : name,
                                  is_selected ? theme::text : theme::muted});
    };
    if (view.selection.entities.size() <= most_selected_paths) {
        for (const ItemId id : view.selection.items()) add(frame.agent(id));
    }
    if (const FrameAgent* agent = first_selected_agent(frame, view.selection)) {
        if (agent->waits_for) add(frame.agent(*agent->waits_for));
        for (const ActorId id : frame.avoidance_of(agent->id).blocking_agents)
            add(agent->state == AgentState::blocked ? frame.agent(id) : nullptr);
    }
    if (std::ranges::count_if(frame.agents, [](const FrameAgent& agent) { return !agent.name.empty(); }) >
        std::ptrdiff_t{most_names})
        return;
    for (const FrameAgent& agent : frame.agents) add(agent.name.empty() ? nullptr : &agent);
}

void add_velocity(const Vec3& from, Vec2 velocity, const char* name, Colour colour, float width, Drawing& drawing) {
    drawing.add_legend_once({name, LegendEntry::Mark::line, {colour}});
    const Vec3 shaft = Vec3{velocity.x, 0, velocity.y} * arrow_seconds;
    const double length = glm::length(shaft);
    if (length < 0.02) return;
    const Vec3 back = shaft * -std::min(0.3, 0.3 / length);
    const Vec3 aside = Vec3{-back.z, 0, back.x} * 0.55;
    const Vec3 tip = from + shaft;
    for (const Vec3& end : {from, tip + back + aside, tip + back - aside})
        drawing.shapes.lines.push_back({end, tip, colour, width});
}

void add_goal(const Vec3& goal, Drawing& drawing) {
    add_rimmed_dot(goal, theme::goal, 8, drawing.shapes);
    drawing.add_legend_once({"Agent's goal", LegendEntry::Mark::dot, {theme::goal}});
}

/// What the project says, which is all there is before a run.
void add_task(const NamedAgent& agent, const CrowdSettings& settings, bool walking, bool with_lines, Drawing& drawing) {
    const std::vector<Vec3>& patrol = agent.task.patrol;
    for (std::size_t index = 0; !agent.task.chase && index < patrol.size(); ++index) {
        if (with_lines && (index > 0 || patrol.size() > 2))
            drawing.shapes.add_dashes(patrol[(index + patrol.size() - 1) % patrol.size()], patrol[index], theme::goal,
                                      1.5F);
        add_goal(patrol[index], drawing);
    }
    if (const std::optional<Vec3> goal = goal_of(agent.task, settings); goal && !walking) {
        if (with_lines) drawing.shapes.add_dashes(agent.position, *goal, theme::goal.with_opacity(0.6), 1.2F);
        add_goal(*goal, drawing);
    }
}

void add_agent_path(const CrowdView& view, const Frame& frame, const AgentPose& pose, bool with_lines,
                    Drawing& drawing) {
    const AgentPath& path = frame.path_of(pose.id);
    // A corridor on another type's mesh cannot be shown on this one.
    const NavMesh* mesh = path.mesh == frame.carved.mesh ? path.mesh.get() : nullptr;
    Shapes& shapes = drawing.shapes;
    if (view.corridor && mesh != nullptr && shapes.polygon_colours.size() == mesh->polygon_count()) {
        for (const PolygonId polygon : path.corridor)
            shapes.polygon_colours[mesh->number(polygon)] = theme::agent_corridor;
        drawing.add_legend_once({"Agent's corridor", LegendEntry::Mark::area, {theme::agent_corridor}});
    }
    if (view.trails) {
        for (std::size_t end = 1; end < path.trail.size(); ++end) {
            const double freshness = static_cast<double>(end) / static_cast<double>(path.trail.size());
            shapes.lines.push_back(
                {path.trail[end - 1], path.trail[end], theme::trail.with_opacity(0.15 + 0.8 * freshness), 2});
        }
        drawing.add_legend_once({"Trail", LegendEntry::Mark::line, {theme::trail}});
    }
    if (!view.corners) return;
    if (pose.goal) add_goal(*pose.goal, drawing);
    if (!with_lines) return;
    Vec3 last = pose.position;
    for (const Vec3& corner : path.corners) {
        shapes.lines.push_back({std::exchange(last, corner), corner, theme::goal, 1.8F});
        shapes.add_dot(corner, theme::goal, 5.5F);
    }
    if (pose.goal && frame.is_recorded)
        shapes.add_dashes(pose.position, *pose.goal, theme::goal.with_opacity(0.6), 1.2F);
}

void add_avoidance(const CrowdView& view, const Frame& frame, const AgentPose& pose, Drawing& drawing) {
    if (!frame.avoidance.contains(pose.id)) return;
    const AvoidanceDetail& detail = frame.avoidance_of(pose.id);
    Shapes& shapes = drawing.shapes;
    if (view.neighbour_range) {
        shapes.add_line_strip(circle_about(pose.position, pose.avoidance_radius + detail.neighbour_range, 48),
                              theme::neighbour.with_opacity(0.7), 1.2F);
        drawing.add_legend_once({"Neighbour range", LegendEntry::Mark::line, {theme::neighbour.with_opacity(0.7)}});
    }
    if (view.neighbours) {
        for (const ActorId id : detail.neighbours) {
            if (const FrameAgent* other = frame.agent(id))
                shapes.lines.push_back({pose.position, other->position, theme::neighbour, 2});
        }
        drawing.add_legend_once({"Neighbour", LegendEntry::Mark::line, {theme::neighbour}});
    }
    if (view.walls) {
        for (const auto& [from, to] : detail.walls) shapes.lines.push_back({from, to, theme::seen_wall, 3.5F});
        drawing.add_legend_once({"Nearby wall", LegendEntry::Mark::line, {theme::seen_wall}});
    }
}

}  // namespace

void add_agents(const Frame& frame, bool in_motion, const ViewState& view, Drawing& drawing) {
    if (frame.marker) drawing.pins.push_back({*frame.marker, theme::marker, "M"});
    add_bodies(frame, view, drawing);
    add_traffic(frame, view, drawing);
    add_names(frame, view, drawing);

    const std::vector<ActorId> detailed = agents_in_detail(frame, view);
    const bool is_crowd = is_a_crowd(detailed, view.crowd);
    if (is_crowd) {
        drawing.legend.push_back({fmt::format("Select up to {} agents to see their paths", most_selected_paths),
                                  LegendEntry::Mark::line,
                                  {theme::goal}});
    } else if (detailed.size() == most_agents_in_detail) {
        drawing.legend.push_back({fmt::format("Details of the {} nearest agents", most_agents_in_detail),
                                  LegendEntry::Mark::line,
                                  {theme::muted}});
    }
    for (const ActorId id : detailed) {
        const FrameAgent& agent = *frame.agent(id);
        if (agent.avoidance_radius != agent.collider_radius && !is_crowd) {
            drawing.shapes.add_line_strip(circle_about(agent.position, agent.avoidance_radius, 24), theme::handle,
                                          1.2F);
            drawing.add_legend_once({"Avoidance radius", LegendEntry::Mark::line, {theme::handle}});
        }
        if (!in_motion) continue;
        add_agent_path(view.crowd, frame, agent, !is_crowd, drawing);
        add_avoidance(view.crowd, frame, agent, drawing);
    }
    if (!in_motion || !view.crowd.velocities) return;
    for (const ActorId id : detailed) {
        const FrameAgent& agent = *frame.agent(id);
        if (!frame.is_recorded && !is_crowd)
            add_velocity(agent.position, agent.desired_velocity, "Desired velocity", theme::desired_velocity, 3.6F,
                         drawing);
        add_velocity(agent.position, agent.velocity * (is_crowd ? 0.5 : 1), "Velocity", theme::velocity, 2, drawing);
    }
}

void add_agent_overlay(const OverlaySource& source, Drawing& drawing) {
    const ViewState& view = source.view;
    const bool in_motion = source.crowd.shows_motion();
    if (const std::optional<CrowdView::Brush>& brush = view.crowd.brush)
        drawing.shapes.add_line_strip(circle_about(brush->centre, brush->radius, 48), theme::selection, 2);
    const std::vector<ActorId> detailed = agents_in_detail(source.frame(), view);
    for (const ActorId id : detailed) {
        const NamedAgent* agent = find_item(source.project().agents, id);
        if (agent != nullptr && view.crowd.corners)
            add_task(*agent, source.project().crowd, in_motion, !is_a_crowd(detailed, view.crowd), drawing);
    }
    add_agents(source.frame(), in_motion, view, drawing);
}

}  // namespace navscope::viewer
