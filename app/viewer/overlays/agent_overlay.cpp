// Agents, and what each of them sees and means to do.
#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "app/viewer/model/items/actors.h"
#include "app/viewer/model/items/item_shapes.h"
#include "app/viewer/overlays/overlays.h"
#include "app/viewer/theme.h"
#include "core/crowd/first_goal.h"
#include "core/project/edits.h"

namespace navscope::viewer {
namespace {

/// More would bury the crowd. Those nearest to where the camera looks are kept.
constexpr std::size_t most_agents_in_detail = 300;
/// An arrow reaches to where the agent would be after so many seconds.
constexpr double arrow_seconds = 0.6;
/// An agent baked with no radius must still be seen, in parts of its height.
constexpr double slimmest = 0.08;

void add_bodies(const OverlaySource& source, const std::vector<AgentPose>& poses, Drawing& drawing) {
    const double height = source.live.agent().height;
    std::array<bool, agent_state_count> seen{};
    for (const AgentPose& pose : poses) {
        if (!is_shown(pose.id, pose.position.y, source.view.visibility)) continue;
        seen[static_cast<std::size_t>(pose.state)] = true;
        const Colour colour = look_of(pose.state).colour;
        const bool selected = source.view.selection.has(Thing::item(pose.id));
        const double radius = std::max(pose.collider_radius, slimmest * height);
        drawing.shapes.figures.push_back({.foot = pose.position,
                                          .facing = pose.facing,
                                          .size = {radius, height, radius},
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

/// Places in `poses`.
std::vector<std::size_t> agents_in_detail(const OverlaySource& source, const std::vector<AgentPose>& poses,
                                          Drawing& drawing) {
    const ViewState& view = source.view;
    std::vector<std::size_t> chosen;
    for (std::size_t index = 0; index < poses.size(); ++index) {
        const AgentPose& pose = poses[index];
        const bool wanted = view.crowd.for_all || view.selection.has(Thing::item(pose.id));
        if (wanted && is_shown(pose.id, pose.position.y, view.visibility)) chosen.push_back(index);
    }
    if (chosen.size() <= most_agents_in_detail) return chosen;
    std::ranges::nth_element(chosen, chosen.begin() + most_agents_in_detail, {}, [&](std::size_t index) {
        return glm::distance(poses[index].position, view.camera.pivot);
    });
    chosen.resize(most_agents_in_detail);
    std::ranges::sort(chosen);
    drawing.legend.push_back(
        {fmt::format("Details of the middle {}", most_agents_in_detail), LegendEntry::Mark::line, {theme::muted}});
    return chosen;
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
    drawing.shapes.add_dot(goal, theme::outline, 11);
    drawing.shapes.add_dot(goal, theme::goal, 8);
    drawing.add_legend_once({"Agent's goal", LegendEntry::Mark::dot, {theme::goal}});
}

/// What the project says, which is all there is before a run.
void add_task(const NamedAgent& agent, const CrowdSettings& settings, bool walking, Drawing& drawing) {
    const std::vector<Vec3>& patrol = agent.task.patrol;
    for (std::size_t index = 0; !agent.task.chase && index < patrol.size(); ++index) {
        if (index > 0 || patrol.size() > 2)
            drawing.shapes.add_dashes(patrol[(index + patrol.size() - 1) % patrol.size()], patrol[index], theme::goal,
                                      1.5F);
        add_goal(patrol[index], drawing);
    }
    if (const std::optional<Vec3> goal = first_goal(agent.task, settings); goal && !walking) {
        drawing.shapes.add_dashes(agent.position, *goal, theme::goal.with_opacity(0.6), 1.2F);
        add_goal(*goal, drawing);
    }
}

void add_way(const CrowdView& view, const NavMesh& mesh, const AgentPose& pose, const AgentPath& way,
             Drawing& drawing) {
    Shapes& shapes = drawing.shapes;
    if (view.corridor && shapes.polygon_colours.size() == mesh.polygon_count()) {
        for (const PolygonId polygon : way.corridor)
            shapes.polygon_colours[mesh.number(polygon)] = theme::agent_corridor;
        drawing.add_legend_once({"Agent's corridor", LegendEntry::Mark::area, {theme::agent_corridor}});
    }
    if (view.trails) {
        for (std::size_t end = 1; end < way.trail.size(); ++end) {
            const double freshness = static_cast<double>(end) / static_cast<double>(way.trail.size());
            shapes.lines.push_back(
                {way.trail[end - 1], way.trail[end], theme::trail.with_opacity(0.15 + 0.8 * freshness), 2});
        }
        drawing.add_legend_once({"Trail", LegendEntry::Mark::line, {theme::trail}});
    }
    if (!view.corners) return;
    Vec3 last = pose.position;
    for (const Vec3& corner : way.corners) {
        shapes.lines.push_back({std::exchange(last, corner), corner, theme::goal, 1.8F});
        shapes.add_dot(corner, theme::goal, 5.5F);
    }
    if (pose.goal) add_goal(*pose.goal, drawing);
}

void add_sight(const CrowdView& view, const Crowd& crowd, const AgentPose& pose, const AvoidanceDetail& sight,
               Drawing& drawing) {
    Shapes& shapes = drawing.shapes;
    if (view.neighbour_range) {
        shapes.add_line_strip(circle_about(pose.position, pose.avoidance_radius + sight.neighbour_range, 48),
                              theme::neighbour.with_opacity(0.7), 1.2F);
        drawing.add_legend_once({"Neighbour range", LegendEntry::Mark::line, {theme::neighbour.with_opacity(0.7)}});
    }
    if (view.neighbours) {
        for (const ActorId id : sight.neighbours) {
            if (const std::optional<std::size_t> other = crowd.find_agent(id))
                shapes.lines.push_back({pose.position, crowd.pose(*other).position, theme::neighbour, 2});
        }
        drawing.add_legend_once({"Neighbour", LegendEntry::Mark::line, {theme::neighbour}});
    }
    if (view.walls) {
        for (const auto& [from, to] : sight.walls) shapes.lines.push_back({from, to, theme::seen_wall, 3.5F});
        drawing.add_legend_once({"Nearby wall", LegendEntry::Mark::line, {theme::seen_wall}});
    }
}

void add_details(const CrowdView& view, const Crowd& crowd, const std::vector<std::size_t>& agents, Drawing& drawing) {
    const bool seeing = view.neighbour_range || view.neighbours || view.walls;
    const std::vector<AvoidanceDetail> avoidance_details =
        seeing ? crowd.avoidance_details(agents) : std::vector<AvoidanceDetail>();
    for (std::size_t place = 0; place < agents.size(); ++place) {
        const AgentPose pose = crowd.pose(agents[place]);
        if (view.corners || view.corridor || view.trails)
            add_way(view, *crowd.carved().mesh, pose, crowd.way(agents[place]), drawing);
        if (seeing) add_sight(view, crowd, pose, avoidance_details[place], drawing);
    }
    for (std::size_t place = 0; view.velocities && place < agents.size(); ++place) {
        const AgentPose pose = crowd.pose(agents[place]);
        add_velocity(pose.position, pose.desired_velocity, "Desired velocity", theme::desired_velocity, 3.6F, drawing);
        add_velocity(pose.position, pose.velocity, "Velocity", theme::velocity, 2, drawing);
    }
}

}  // namespace

void add_agent_overlay(const OverlaySource& source, Drawing& drawing) {
    const LiveProject& live = source.live;
    const ViewState& view = source.view;
    if (const std::optional<CrowdView::Brush>& brush = view.crowd.brush)
        drawing.shapes.add_line_strip(circle_about(brush->centre, brush->radius, 48), theme::selection, 2);
    if (const std::optional<Vec3>& marker = live.staged().crowd.marker)
        drawing.pins.push_back({*marker, theme::marker, "M"});

    const std::vector<AgentPose> poses = agents_on_show(live);
    add_bodies(source, poses, drawing);
    const std::vector<std::size_t> detailed = agents_in_detail(source, poses, drawing);
    const Crowd* crowd = live.crowd().crowd();
    for (const std::size_t index : detailed) {
        const AgentPose& pose = poses[index];
        const NamedAgent* agent = find_item(live.project().agents, pose.id);
        if (agent != nullptr && view.crowd.corners) add_task(*agent, live.project().crowd, crowd != nullptr, drawing);
        if (pose.avoidance_radius == pose.collider_radius) continue;
        drawing.shapes.add_line_strip(circle_about(pose.position, pose.avoidance_radius, 24), theme::handle, 1.2F);
        drawing.add_legend_once({"Avoidance radius", LegendEntry::Mark::line, {theme::handle}});
    }
    if (crowd != nullptr && !detailed.empty()) add_details(view.crowd, *crowd, detailed, drawing);
}

}  // namespace navscope::viewer
