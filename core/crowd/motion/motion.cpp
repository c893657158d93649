#include "core/crowd/motion/motion.h"

#include <algorithm>

#include "core/base/flatten.h"
#include "core/base/prefetch.h"
#include "core/crowd/headings.h"
#include "core/crowd/motion/orca.h"

namespace navscope {
namespace {

/// Agents ahead of the one in hand. Thousands of them outgrow the cache.
constexpr std::size_t prefetch_distance = 4;

/// All of it but its history.
void prefetch(const Agent& agent) {
    prefetch_bytes(&agent, sizeof(Agent) - sizeof(MotionHistory::trail) - sizeof(MotionHistory::speeds));
}

void note_blockers(const VelocityChooser& chooser, AvoidanceDetail& detail) {
    const Neighbourhood& around = chooser.around();
    for (const Neighbour& neighbour : around.neighbours()) {
        const ActorId id = around.body_of(neighbour).id;
        if (std::ranges::count(detail.neighbours, id) > 0) continue;
        detail.neighbours.push_back(id);
        if (around.is_in_way(neighbour, chooser.course().heading)) detail.blocking_agents.push_back(id);
    }
    std::ranges::sort(detail.blocking_agents);
    for (const Mover* obstacle : around.obstacles()) {
        const Rim rim = nearest_rim(obstacle->room(), around.self().position());
        if (rim.distance < 1 && glm::dot(rim.outward, chooser.course().heading) < 0)
            detail.blocking_obstacles.push_back(obstacle->pose().id);
    }
}

}  // namespace

/// Each of two agents may use half of the gap between them in one tick, so they cannot come to overlap. Standing still
/// always keeps these limits.
void Motion::Walker::limit_closing_speeds(double speed) {
    const Neighbourhood& around = chooser.around();
    const double own = around.self().collider_radius;
    contacts.clear();
    for (const Neighbour& neighbour : around.neighbours()) {
        if (neighbour.gap > speed * crowd_parameters.contact_time) break;
        const Body& other = around.body_of(neighbour);
        const double width = 2 * std::min(own, other.collider_radius);
        const double overlap = own + other.collider_radius - neighbour.distance;
        if (other.is_ghost || overlap >= crowd_parameters.deep_overlap * width) continue;
        const double gap = std::max(0.0, crowd_parameters.contact_slack * width - overlap);
        const Vec2 away = around.away_from(neighbour);
        const double receding = std::max(0.0, -glm::dot(other.velocity, away));
        const double limit = std::min(gap / (2 * tick_seconds), gap / crowd_parameters.contact_time + receding);
        contacts.push_back({away * -limit, away, HalfPlane::Source::agent});
    }
}

/// The last slide of `surface` leads to the result, unless that is where the agent stands.
MeshPoint Motion::Walker::step_without_overlap(Agent& agent, Vec2 velocity) {
    constexpr int most_walls = 2;
    limit_closing_speeds(glm::length(velocity));
    for (int walls = 0; walls <= most_walls; ++walls) {
        const Vec2 allowed =
            contacts.empty() ? velocity : nearest_allowed(contacts, velocity, agent.movement.speed, kept);
        const Vec2 target = agent.position() + allowed * tick_seconds;
        const Vec2 end = surface.slide_level(chooser.terrain(), agent.location, target);
        const std::optional<HalfPlane> wall = wall_met(agent.position(), target, end, tick_seconds);
        // Sliding along a wall may lead into a neighbour.
        const Vec2 made = (end - agent.position()) / tick_seconds;
        const auto is_kept = [&](const HalfPlane& plane) {
            return plane.source == HalfPlane::Source::wall || glm::dot(made - plane.point, plane.normal) > -1e-4;
        };
        if (!wall || std::ranges::all_of(contacts, is_kept))
            return surface.on_ground(*chooser.terrain().mesh, agent.location.polygon, end, agent.triangle);
        contacts.push_back(*wall);
    }
    return agent.location;
}

void Motion::Walker::move_to(Agent& agent, const MeshPoint& end) const {
    const bool leaves_polygon = end.polygon != agent.location.polygon;
    agent.location = end;
    if (!leaves_polygon) return;
    agent.trip.corners_ahead = 0;
    for (const PolygonId polygon : surface.entered()) {
        agent.trip.has_strayed |= agent.trip.corridor.enter(polygon);
        agent.trip.has_strayed |= agent.wait.corridor.enter(polygon);
    }
}

NAVSCOPE_FLATTEN void Motion::Walker::walk(Agent& agent, std::uint32_t index, const Bodies& bodies,
                                           const TickView& view) {
    TickMotion stride{agent.position()};
    if (!agent.is_on_foot()) {
        if (agent.phase == Phase::crossing) fly(agent);
        return record_motion(agent, {agent.position() - agent.velocity * tick_seconds});
    }
    const Vec2 chosen = chooser.choose(agent, index, bodies, view);
    accelerate(agent, chooser.course(), chosen);
    if (Vec2 velocity = agent.velocity; velocity != Vec2{0}) {
        const double bulge = agent.collider_radius - view.ground_of(agent).agent.radius;
        stride.scraped = bulge > 0 && !surface.walls_within(view.terrain_of(agent), agent.location, bulge).empty();
        if (stride.scraped) velocity = limited(velocity, crowd_parameters.scraping_pace * agent.movement.speed);
        MeshPoint end = step_without_overlap(agent, velocity);
        const Vec2 made = (plan(end.point) - stride.from) / tick_seconds;
        const double longest = crowd_parameters.climbing_pace * agent.movement.speed * tick_seconds;
        for (int tries = 0; tries < 3 && glm::distance(end.point, agent.location.point) > longest; ++tries) {
            const double share = 0.95 * longest / glm::distance(end.point, agent.location.point);
            end =
                surface.slide(chooser.terrain(), agent.location, stride.from + (plan(end.point) - stride.from) * share);
        }
        move_to(agent, end);
        stride.scraped |= chooser.around().is_empty() && glm::dot(made, velocity) < 0.5 * glm::dot(velocity, velocity);
        // A car that rubs along a wall keeps its engine running.
        if (distance_squared(made, velocity) > 1e-12 && (agent.movement.turn_before_moving || !contacts.empty()))
            agent.velocity = limited(made, glm::length(agent.velocity));
    }
    for (const Mover* obstacle : chooser.around().obstacles()) {
        constexpr double longest_shove = 0.5;
        const Rim rim = nearest_rim(obstacle->room(), agent.position());
        if (rim.distance >= 0) continue;
        const Vec2 target = agent.position() + rim.outward * std::min(-rim.distance, longest_shove);
        move_to(agent, surface.slide(view.terrain_of(agent), agent.location, target));
    }
    record_motion(agent, stride);
}

void Motion::step(std::span<Agent> agents, const TickView& view, Executor& executor) {
    const std::size_t threads = executor.concurrency();
    walkers_.resize(threads == 1 ? 1 : std::clamp<std::size_t>(agents.size() / 64, 1, 4 * threads));
    const auto in_batches = [&](auto work) {
        const auto batch = [&](std::size_t number) {
            work(walkers_[number], agents.size() * number / walkers_.size(),
                 agents.size() * (number + 1) / walkers_.size());
        };
        walkers_.size() == 1 ? batch(0) : executor.run(walkers_.size(), batch);
    };
    bodies_.begin(agents.size());
    in_batches([&](const Walker& /*walker*/, std::size_t first, std::size_t end) {
        for (std::size_t index = first; index < end; ++index) {
            if (index + prefetch_distance < end) prefetch(agents[index + prefetch_distance]);
            bodies_.describe(agents[index], static_cast<std::uint32_t>(index), view);
        }
    });
    bodies_.sort(agents);
    // By place, so that each agent finds its neighbours and its ground in the cache.
    const std::span<const std::uint32_t> order = bodies_.agents_by_place();
    in_batches([&](Walker& walker, std::size_t first, std::size_t end) {
        for (std::size_t turn = first; turn < end; ++turn) {
            if (turn + prefetch_distance < end) prefetch(agents[order[turn + prefetch_distance]]);
            if (turn + 1 < end) agents[order[turn + 1]].route().prefetch();
            walker.walk(agents[order[turn]], order[turn], bodies_, view);
        }
    });
}

std::vector<AvoidanceDetail> Motion::avoidance_details(std::span<const Agent> agents,
                                                       std::span<const std::size_t> chosen, const TickView& view) {
    Bodies bodies;
    bodies.begin(agents.size());
    for (std::uint32_t index = 0; index < agents.size(); ++index) bodies.describe(agents[index], index, view);
    bodies.sort(agents);
    VelocityChooser chooser;
    SurfaceMover surface;
    std::vector<AvoidanceDetail> details;
    for (const std::size_t index : chosen) {
        Agent agent = agents[index];
        AvoidanceDetail& detail = details.emplace_back(
            AvoidanceDetail{.neighbour_range = Neighbourhood::range(agent), .speed_limit = agent.movement.speed});
        if (!agent.is_on_foot()) continue;
        for (const Edge* wall : surface.walls_within(view.terrain_of(agent), agent.location,
                                                     agent.movement.speed * crowd_parameters.wall_horizon))
            detail.walls.push_back({wall->from.metres(), wall->to.metres()});
        detail.chosen_velocity = chooser.choose(agent, static_cast<std::uint32_t>(index), bodies, view);
        detail.desired_velocity = agent.desired_velocity;
        detail.half_planes.assign(chooser.half_planes().begin(), chooser.half_planes().end());
        detail.allowed_region = allowed_region(detail.half_planes, detail.speed_limit);
        note_blockers(chooser, detail);
    }
    return details;
}

}  // namespace navscope
