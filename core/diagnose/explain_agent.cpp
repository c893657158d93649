#include "core/diagnose/explain_agent.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <fmt/format.h>

#include "core/diagnose/explain/explain_point.h"
#include "core/mesh/locate.h"
#include "core/mesh/snap.h"
#include "core/project/derive.h"
#include "core/project/edits.h"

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
    std::string message = fmt::format("{} {} from the mesh, but {}.", is_start ? "It stands" : "Its goal is",
                                      in_metres(gap), why_not_snapped(gap, query.snap, in_metres(query.snap)));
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

/// An actor that is not in the project has the name that its frame gives it.
std::string label_of(const DiagnosisContext& context, const Frame& frame, ActorId id) {
    std::string label = item_label(context.project, id);
    if (!label.empty()) return label;
    if (const FrameAgent* agent = frame.agent(id)) return agent_name(*agent);
    return "obstacle " + short_name(frame, id);
}

/// "agent 3", "agent 3 and Crate", "agent 3, agent 4, Crate and 2 more".
std::string in_a_list(const DiagnosisContext& context, const Frame& frame, const std::vector<ActorId>& actors) {
    constexpr std::size_t most_named = 3;
    std::vector<std::string> names;
    for (std::size_t i = 0; i < std::min(actors.size(), most_named); ++i)
        names.push_back(label_of(context, frame, actors[i]));
    if (actors.size() > most_named) names.push_back(fmt::format("{} more", actors.size() - most_named));
    return joined_with_and(names);
}

/// Why the first of those in the way does not move aside.
std::string why_it_stays(const DiagnosisContext& context, const Frame& frame, const FrameAgent& agent) {
    const AvoidanceDetail& detail = frame.avoidance_of(agent.id);
    if (!detail.blocking_obstacles.empty())
        return fmt::format(" The path ignores {}, which does not carve the mesh.",
                           label_of(context, frame, detail.blocking_obstacles.front()));
    const NamedAgent* own = find_item(context.project.agents, agent.id);
    const NamedAgent* other = find_item(context.project.agents, detail.blocking_agents.front());
    if (own == nullptr || other == nullptr) return "";
    if (other->movement.pinned && !frame.is_from_engine)
        return fmt::format(" Because {} is pinned, it never moves aside.", label_of(context, frame, other->id));
    if (agent.avoidance_radius > 1.2 * agent.collider_radius)
        return fmt::format(" Its avoidance radius is {}, which is more than its body needs.",
                           in_metres(agent.avoidance_radius));
    if (frame.is_from_engine || own->movement.take_turns || other->movement.priority != own->movement.priority)
        return "";
    return fmt::format(" It does not take turns, and both have priority {}.", own->movement.priority);
}

/// The obstacles that narrow its choice of velocity, and then its neighbours.
std::vector<ItemId> those_near(const AvoidanceDetail& detail) {
    std::vector<ItemId> ids;
    for (const HalfPlane& plane : detail.half_planes) {
        if (plane.source == HalfPlane::Source::obstacle && std::ranges::count(ids, plane.other) == 0)
            ids.push_back(plane.other);
    }
    ids.insert(ids.end(), detail.neighbours.begin(), detail.neighbours.end());
    return ids;
}

void blame_the_crowd(const DiagnosisContext& context, const Frame& frame, const FrameAgent& agent,
                     AgentAnswer& answer) {
    const AgentState state = agent.state;
    const AvoidanceDetail& detail = frame.avoidance_of(agent.id);
    answer.in_the_way = detail.blocking_obstacles;
    answer.in_the_way.insert(answer.in_the_way.end(), detail.blocking_agents.begin(), detail.blocking_agents.end());
    if (state == AgentState::giving_way && agent.waits_for) answer.in_the_way = {*agent.waits_for};
    const bool is_hindered = !answer.in_the_way.empty();
    if (!is_hindered) answer.in_the_way = those_near(detail);
    const char* verb = state == AgentState::jittering ? "is pushed back and forth by" : "is blocked by";
    if (state == AgentState::giving_way) verb = "gives way to";
    if (answer.in_the_way.empty()) {
        answer.message = frame.avoidance.contains(agent.id) ? "It makes no progress, although no other agent is near."
                                                            : "It makes no progress.";
        return;
    }
    answer.culprit = context.culprit(answer.in_the_way.front());
    answer.message =
        fmt::format("It {} {}.{}", verb, in_a_list(context, frame, answer.in_the_way),
                    is_hindered && state != AgentState::giving_way ? why_it_stays(context, frame, agent) : "");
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

void blame_the_wall(const DiagnosisContext& context, const FrameAgent& pose, AgentAnswer& answer) {
    const NamedAgent* item = find_item(context.project.agents, pose.id);
    const double radius =
        item != nullptr ? type_of(*item, context.project, context.agent_type).agent.radius : context.agent().radius;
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
    const std::unique_ptr<PathSearch> search = context.backend().make_search();
    const Path path = *search->find(mesh, query);
    if (path.reason == PathReason::start_off_mesh || path.reason == PathReason::goal_off_mesh)
        return place_off_the_mesh(context, mesh, query, path.reason == PathReason::start_off_mesh);
    if (path.status == PathStatus::complete)
        return {Fault::none, "A path has opened, but the agent has not searched for it yet.", query.start};
    AgentAnswer answer{.fault = Fault::path,
                       .at = path.corners.empty() ? query.start : path.corners.back(),
                       .blocked = RouteEnds{query.start, query.goal}};
    if (path.reason == PathReason::excluded_area) {
        answer.message = "One of its excluded areas is in the way.";
        return answer;
    }
    answer.measured = glm::distance(answer.at, query.goal);
    answer.message = fmt::format("Its goal cannot be reached. The nearest reachable point is {} from the goal.",
                                 in_metres(*answer.measured));
    const Path& uncarved = *search->find(*context.baked.mesh, query);
    if (uncarved.status != PathStatus::complete) return answer;
    if (const ObstaclePose* obstacle =
            first_hole_along(context, surface_line(*context.baked.mesh, uncarved), obstacles)) {
        answer.culprit = context.culprit(obstacle->id);
        answer.in_the_way = {obstacle->id};
    }
    answer.message += fmt::format(" The hole that {} carves blocks the path.", answer.culprit.name_or("an obstacle"));
    return answer;
}

AgentAnswer explain_agent(const DiagnosisContext& context, const Frame& frame, const FrameAgent& agent, double snap) {
    const NamedAgent* item = find_item(context.project.agents, agent.id);
    const Vec3 goal = agent.goal.value_or(agent.position);
    if (agent.state == AgentState::no_path || (agent.goal && agent.status != PathStatus::complete)) {
        if (item != nullptr && !item->is_of_type(context.type_name())) {
            return {
                Fault::path,
                fmt::format("It has no complete path on the mesh of its agent type, {}. Choose that type to see why.",
                            item->agent_type),
                agent.position};
        }
        PathQuery query{.start = agent.position, .goal = goal, .snap = snap, .areas = context.costs};
        if (item != nullptr) query.areas.excluded |= area_mask(area_names(context.project), item->excluded_areas);
        return explain_missing_path(context, frame.carved.mesh ? *frame.carved.mesh : *context.mesh,
                                    {frame.obstacles.begin(), frame.obstacles.end()}, query);
    }

    AgentAnswer answer{.fault = Fault::walking, .at = agent.position};
    switch (agent.state) {
        case AgentState::standing:
            return {Fault::none, "It has no destination.", agent.position};
        case AgentState::waiting_for_path:
            return {Fault::path,
                    frame.stats
                        ? fmt::format("Its request for a path waits in a queue of {}.", frame.stats->counters.waiting)
                        : "It waits for a path.",
                    agent.position};
        case AgentState::arrived:
            return {Fault::none,
                    fmt::format("It has arrived, {} from its goal.",
                                in_metres(glm::distance(plan(agent.position), plan(goal)))),
                    agent.position};
        case AgentState::queuing:
        case AgentState::giving_way:
            return {Fault::none, fmt::format("It is {}.", describe_state(frame, agent)), agent.position};
        case AgentState::blocked:
        case AgentState::jittering:
            if (agent.has_no_place) {
                answer.message = "There is no room for it: other agents have taken all the ground that joins its goal.";
                return answer;
            }
            blame_the_crowd(context, frame, agent, answer);
            return answer;
        case AgentState::circling:
            answer.message = "It circles its goal.";
            if (item != nullptr) blame_the_turning(*item, glm::distance(plan(agent.position), plan(goal)), answer);
            return answer;
        case AgentState::scraping:
            blame_the_wall(context, agent, answer);
            return answer;
        default:
            break;
    }
    if (item == nullptr || (item->movement.speed > 0 && item->movement.acceleration > 0))
        return {Fault::none, "It is on its way, along a complete path.", agent.position};
    answer.message = fmt::format("Its {} is 0.", item->movement.speed == 0 ? "speed" : "acceleration");
    return answer;
}

AgentAnswer explain_standstill(const DiagnosisContext& context, const Frame& frame, const FrameAgent& agent,
                               double snap) {
    AgentAnswer answer = explain_agent(context, frame, agent, snap);
    if (answer.fault != Fault::none) return answer;
    answer.fault = Fault::walking;
    blame_the_crowd(context, frame, agent, answer);
    return answer;
}

}  // namespace navscope
