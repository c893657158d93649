#include "core/diagnose/explain_agent.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include <fmt/format.h>

#include "core/diagnose/explain/explain_point.h"
#include "core/mesh/locate.h"
#include "core/project/derive.h"
#include "core/search/path_finder.h"

namespace navscope {
namespace {

using Fault = AgentAnswer::Fault;

AgentAnswer place_off_the_mesh(const DiagnosisContext& context, const NavMesh& mesh, const PathQuery& query,
                               bool is_start) {
    const Vec3& place = is_start ? query.start : query.goal;
    const std::optional<MeshPoint> nearest = nearest_point(mesh, place, infinity);
    if (!nearest) return {Fault::path, "There is no mesh.", place};
    const double gap = glm::distance(nearest->point, place);
    const Cause cause = explain_point(context, place, query.snap).cause;
    std::string message = fmt::format("{} {} from the mesh, where {} is allowed.",
                                      is_start ? "It stands" : "Its goal is", in_metres(gap), in_metres(query.snap));
    if (cause.reason != Reason::walkable && context.has_scene()) message += " " + cause.message;
    return {.fault = Fault::path,
            .message = message,
            .at = place,
            .culprit = cause.culprit,
            .measured = gap,
            .limit = query.snap,
            .blocked = RouteEnds{query.start, query.goal},
            .stray = place};
}

const ObstaclePose* first_hole_along(const DiagnosisContext& context, const std::vector<Vec3>& line,
                                     const std::vector<ObstaclePose>& obstacles) {
    for (std::size_t i = 1; i < line.size(); ++i) {
        const ObstaclePose* first = nullptr;
        double earliest = infinity;
        for (const ObstaclePose& pose : obstacles) {
            const double share = nearest_fraction(plan(line[i - 1]), plan(line[i]), plan(pose.obstacle.centre));
            if (!pose.has_hole || share >= earliest ||
                !hole_of(pose.obstacle, context.agent()).contains(glm::mix(line[i - 1], line[i], share)))
                continue;
            earliest = share;
            first = &pose;
        }
        if (first != nullptr) return first;
    }
    return nullptr;
}

/// "agent 3", "agent 3 and Crate", "agent 3, agent 4, Crate and 2 more".
std::string in_a_list(const DiagnosisContext& context, const std::vector<ItemId>& items) {
    constexpr std::size_t most_named = 3;
    std::vector<std::string> names;
    for (std::size_t i = 0; i < std::min(items.size(), most_named); ++i)
        names.push_back(item_label(context.project, items[i]));
    if (items.size() > most_named) names.push_back(fmt::format("{} more", items.size() - most_named));
    if (names.size() == 1) return names.front();
    return fmt::format("{} and {}", fmt::join(names.begin(), names.end() - 1, ", "), names.back());
}

const NamedAgent* agent_item(const DiagnosisContext& context, ItemId id) {
    const auto found = std::ranges::lower_bound(context.project.agents, id, {}, &NamedAgent::id);
    return found != context.project.agents.end() && found->id == id ? &*found : nullptr;
}

/// Why the first of those in the way does not clear it.
std::string why_it_stays(const DiagnosisContext& context, const NamedAgent& agent, const AvoidanceDetail& sight) {
    if (!sight.blocking_obstacles.empty())
        return fmt::format(" The path ignores {}, which has no hole in the mesh.",
                           item_label(context.project, sight.blocking_obstacles.front()));
    const NamedAgent* other = agent_item(context, sight.blocking_agents.front());
    if (other == nullptr) return "";
    const double radius = context.agent().radius;
    const double room = agent.movement.avoidance_radius.value_or(radius);
    if (other->movement.pinned)
        return fmt::format(" Being pinned, {} never gives way.", item_label(context.project, other->id));
    if (room > 1.2 * agent.movement.collider_radius.value_or(radius))
        return fmt::format(" It keeps a radius of {} clear, which is more than its body needs.", in_metres(room));
    if (other->movement.priority == agent.movement.priority)
        return fmt::format(" Both have priority {}.", agent.movement.priority);
    return "";
}

/// The obstacles that narrow its choice of velocity, and then its neighbours.
std::vector<ItemId> those_near(const AvoidanceDetail& sight) {
    std::vector<ItemId> ids;
    for (const HalfPlane& plane : sight.half_planes) {
        if (plane.source == HalfPlane::Source::obstacle && std::ranges::count(ids, plane.other) == 0)
            ids.push_back(plane.other);
    }
    ids.insert(ids.end(), sight.neighbours.begin(), sight.neighbours.end());
    return ids;
}

void blame_the_crowd(const DiagnosisContext& context, const NamedAgent& agent, AgentState state,
                     const AvoidanceDetail& sight, AgentAnswer& answer) {
    answer.in_the_way = sight.blocking_obstacles;
    answer.in_the_way.insert(answer.in_the_way.end(), sight.blocking_agents.begin(), sight.blocking_agents.end());
    const bool is_hindered = !answer.in_the_way.empty();
    if (!is_hindered) answer.in_the_way = those_near(sight);
    const char* verb = state == AgentState::jittering ? "is pushed back and forth by" : "is held up by";
    if (state == AgentState::giving_way) verb = "gives way to";
    if (answer.in_the_way.empty()) {
        answer.message = "It makes no headway, though nobody is near.";
        return;
    }
    answer.culprit = context.culprit(answer.in_the_way.front());
    answer.message = fmt::format("It {} {}.{}", verb, in_a_list(context, answer.in_the_way),
                                 is_hindered ? why_it_stays(context, agent, sight) : "");
}

void blame_the_turning(const NamedAgent& agent, double to_goal, AgentAnswer& answer) {
    const Movement& movement = agent.movement;
    const double circle = movement.speed / std::max(movement.turn_rate * std::numbers::pi / 180, 1e-9);
    answer.measured = circle;
    answer.limit = to_goal;
    answer.message = movement.turn_before_moving
                         ? fmt::format("It circles its goal, too fast at {:g} m/s to stop on it.", movement.speed)
                         : fmt::format(
                               "It circles its goal: it moves while it turns, and at {:g} m/s and {:g}° a second its "
                               "tightest circle has a radius of {}.",
                               movement.speed, movement.turn_rate, in_metres(circle));
}

void blame_the_wall(const DiagnosisContext& context, const AgentPose& pose, AgentAnswer& answer) {
    const double radius = context.agent().radius;
    const double reach = std::max(pose.collider_radius, radius) + 2 * context.cell_size();
    const Vec3 waist = pose.position + Vec3{0, std::max(context.agent().height / 2, reach), 0};
    if (const std::optional<FaceHit> wall =
            context.has_scene() ? context.faces.nearest(waist, reach * 0.999) : std::nullopt)
        answer.culprit = context.culprit(wall->face.part);
    answer.message = fmt::format("It scrapes along {}", answer.culprit.name_or("a wall"));
    if (pose.collider_radius <= radius) {
        answer.message += ", as it cannot turn as sharply as its path does.";
        return;
    }
    answer.measured = pose.collider_radius;
    answer.limit = radius;
    answer.message += fmt::format(": its collider has a radius of {}, and the mesh keeps only {} from walls.",
                                  in_metres(pose.collider_radius), in_metres(radius));
}

}  // namespace

AgentAnswer explain_missing_path(const DiagnosisContext& context, const NavMesh& mesh,
                                 const std::vector<ObstaclePose>& obstacles, const PathQuery& query) {
    PathFinder finder;
    const Path path = finder.find(mesh, query);
    if (path.reason == PathReason::start_off_mesh || path.reason == PathReason::goal_off_mesh)
        return place_off_the_mesh(context, mesh, query, path.reason == PathReason::start_off_mesh);
    if (path.status == PathStatus::complete)
        return {Fault::none, "A way has opened, and it has yet to plan again.", query.start};
    AgentAnswer answer{.fault = Fault::path,
                       .at = path.corners.empty() ? query.start : path.corners.back(),
                       .blocked = RouteEnds{query.start, query.goal}};
    if (path.reason == PathReason::excluded_area) {
        answer.message = "An area that is closed to it is in the way.";
        return answer;
    }
    answer.measured = glm::distance(answer.at, query.goal);
    answer.message = fmt::format("Its goal is cut off, and it can get no nearer than {}.", in_metres(*answer.measured));
    const Path& uncarved = finder.find(*context.baked.mesh, query);
    if (uncarved.status != PathStatus::complete) return answer;
    if (const ObstaclePose* obstacle =
            first_hole_along(context, surface_line(*context.baked.mesh, uncarved), obstacles)) {
        answer.culprit = context.culprit(obstacle->id);
        answer.in_the_way = {obstacle->id};
    }
    answer.message += fmt::format(" The hole of {} shuts the way.", answer.culprit.name_or("an obstacle"));
    return answer;
}

AgentAnswer explain_agent(const DiagnosisContext& context, const Crowd& crowd, std::size_t agent) {
    const AgentPose pose = crowd.pose(agent);
    const AgentPath way = crowd.way(agent);
    const NamedAgent* item = agent_item(context, pose.id);
    if (item == nullptr) return {Fault::none, "It is not in the project.", pose.position};
    const Vec3 goal = way.goal.value_or(pose.position);
    if (pose.state == AgentState::no_path || (way.goal && way.status != PathStatus::complete)) {
        PathQuery query{
            .start = pose.position, .goal = goal, .snap = crowd.ground().snap, .areas = crowd.ground().costs};
        query.areas.excluded |= plan_of(*item, area_names(context.project)).excluded_areas;
        return explain_missing_path(context, *crowd.carved().mesh, crowd.obstacles(), query);
    }
    AgentAnswer answer{.fault = Fault::walking, .at = pose.position};
    switch (pose.state) {
        case AgentState::standing:
            return {Fault::none, "It has nowhere to go: give it a target.", pose.position};
        case AgentState::waiting_for_path:
            return {Fault::path,
                    fmt::format("Its request for a path waits in a queue of {}.", crowd.counters().waiting),
                    pose.position};
        case AgentState::arrived:
            return {Fault::none,
                    fmt::format("It has arrived, {} from its goal.",
                                in_metres(glm::distance(plan(pose.position), plan(goal)))),
                    pose.position};
        case AgentState::blocked:
        case AgentState::giving_way:
        case AgentState::jittering:
            blame_the_crowd(context, *item, pose.state, crowd.avoidance_details(std::array{agent}).front(), answer);
            return answer;
        case AgentState::circling:
            blame_the_turning(*item, glm::distance(plan(pose.position), plan(goal)), answer);
            return answer;
        case AgentState::scraping:
            blame_the_wall(context, pose, answer);
            return answer;
        default:
            break;
    }
    if (item->movement.speed > 0 && item->movement.acceleration > 0)
        return {Fault::none, "It is on its way, along a complete path.", pose.position};
    answer.message = fmt::format("Its {} is 0.", item->movement.speed == 0 ? "speed" : "acceleration");
    return answer;
}

AgentAnswer explain_standstill(const DiagnosisContext& context, const Crowd& crowd, std::size_t agent) {
    AgentAnswer answer = explain_agent(context, crowd, agent);
    const NamedAgent* item = agent_item(context, crowd.pose(agent).id);
    if (answer.fault != Fault::none || item == nullptr) return answer;
    answer.fault = Fault::walking;
    blame_the_crowd(context, *item, AgentState::blocked, crowd.avoidance_details(std::array{agent}).front(), answer);
    return answer;
}

}  // namespace navscope
