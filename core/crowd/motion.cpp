#include "core/crowd/motion.h"

#include <algorithm>
#include <bit>
#include <ranges>

#include "core/base/flatten.h"
#include "core/base/hash.h"
#include "core/base/prefetch.h"
#include "core/base/random.h"
#include "core/crowd/headings.h"
#include "core/crowd/orca.h"

namespace navscope {
namespace {

constexpr std::size_t separation_passes = 3;
/// Metres of overlap that are let be, so that agents at rest stay at rest; and the most that one pass moves an agent.
constexpr double overlap_allowance = 0.005;
constexpr double longest_push = 0.08;
/// What is left of its speed to an agent whose collider rubs along a wall.
constexpr double scraping_pace = 0.25;

/// Agents ahead of the one in hand. Thousands of them outgrow the cache.
constexpr std::size_t lookahead = 4;

/// All of it but its history.
void prefetch(const Agent& agent) {
    prefetch_bytes(&agent, sizeof(Agent) - sizeof(MotionHistory::trail) - sizeof(MotionHistory::speeds));
}

std::vector<const Mover*> loose_obstacles(std::span<const Mover> movers) {
    std::vector<const Mover*> loose;
    for (const Mover& mover : movers) {
        if (!mover.pose().has_hole) loose.push_back(&mover);
    }
    return loose;
}

void slide(Agent& agent, const NavMesh& mesh, Vec2 target, SurfaceMover& surface) {
    agent.place = surface.slide(agent.terrain(mesh), agent.place, target);
    for (const PolygonId polygon : surface.entered()) {
        agent.trip.has_strayed |= agent.trip.corridor.enter(polygon);
        agent.trip.corners_ahead = 0;
    }
}

/// An agent that could not brake in time bumps into the other, and does not go on into it.
Vec2 stopped_short(Vec2 velocity, const Body& self, std::span<const Neighbour> neighbours, const Bodies& bodies) {
    for (const Neighbour& neighbour : std::views::reverse(neighbours)) {
        const Body& other = bodies[neighbour.body];
        const Vec2 offset = other.position - self.position;
        const double room = self.collider_radius + other.collider_radius;
        const double towards = glm::dot(velocity, offset);
        // Quicker than a square root, and true of all but those that are about to touch.
        if (other.is_ghost || towards <= 0 || 4 * towards * tick_seconds < neighbour.distance_squared - room * room)
            continue;
        const double apart = glm::length(offset);
        const double receding = std::max(0.0, glm::dot(other.velocity, offset) / apart);
        const double excess = towards / apart - std::max(0.0, apart - room) / (2 * tick_seconds) - 0.7 * receding;
        if (excess > 0) velocity -= offset * (excess / apart);
    }
    return velocity;
}

/// Opposite for the two, and different for each pair.
Vec2 parting_heading(std::uint32_t agent, std::uint32_t other) {
    Random random(std::uint64_t{std::min(agent, other)} << 32U | std::max(agent, other));
    const double x = random.between(-1, 1);
    return unit_or_zero({x, random.between(-1, 1)}) * (agent < other ? 1.0 : -1.0);
}

void note_blockers(const Agent& agent, const Body& self, const VelocityChooser& chooser, const TickView& tick_view,
                   AvoidanceDetail& detail) {
    const bool gives_way = agent.history.state == AgentState::giving_way;
    for (const Neighbour& neighbour : chooser.neighbours()) {
        const Body& other = tick_view.bodies[neighbour.body];
        const ActorId id = tick_view.agents[other.agent].id;
        detail.neighbours.push_back(id);
        const bool blocks = gives_way ? other.is_pressing && other.right_of_way < self.right_of_way &&
                                            is_in_way(other, other.heading, self)
                                      : is_in_way(self, chooser.course().heading, other);
        if (blocks) detail.blocking_agents.push_back(id);
    }
    std::ranges::sort(detail.blocking_agents);
    for (const Mover* obstacle : chooser.obstacles()) {
        const Rim rim = nearest_rim(obstacle->room(), agent.position());
        if (!gives_way && rim.distance < 1 && glm::dot(rim.outward, chooser.course().heading) < 0)
            detail.blocking_obstacles.push_back(obstacle->pose().id);
    }
}

}  // namespace

NAVSCOPE_FLATTEN void Motion::walk(Batch& batch, Agent& agent, std::uint32_t index, const TickView& tick_view) {
    const std::uint32_t body = bodies_.body_of(index);
    TickMotion& stride = strides_[index] = {agent.position()};
    const Vec2 chosen = agent.is_on_foot() ? batch.chooser.choose(agent, body, tick_view) : Vec2{0};
    if (agent.crossing) {
        fly(agent);
        if (body != no_index) positions_[0][body] = positions_[1][body] = stride.from;
        stride.from = agent.position() - agent.velocity * tick_seconds;
        return;
    }
    if (body == no_index) return;

    accelerate(agent, batch.chooser.course(), chosen);
    agent.velocity = stopped_short(agent.velocity, bodies_[body], batch.chooser.neighbours(), bodies_);
    Vec2 move = agent.velocity * tick_seconds;
    const double bulge = agent.collider_radius - tick_view.ground.agent.radius;
    if (bulge > 0 && move != Vec2{0} &&
        !batch.surface.walls_within(agent.terrain(tick_view.mesh), agent.place, bulge).empty()) {
        stride.scraped = true;
        move = limited(move, scraping_pace * agent.movement.speed * tick_seconds);
    }
    Vec2 target = stride.from + move;
    for (const Mover* obstacle : batch.chooser.obstacles()) {
        const Rim rim = nearest_rim(obstacle->room(), target);
        if (rim.distance < 0) target += rim.outward * std::min(-rim.distance, 0.5);
    }
    if (target != stride.from) {
        slide(agent, tick_view.mesh, target, batch.surface);
        if (agent.position() != stride.from + agent.velocity * tick_seconds) {
            const Vec2 made = agent.position() - stride.from;
            stride.scraped |= batch.chooser.neighbours().empty() && batch.chooser.obstacles().empty() &&
                              glm::dot(made, move) < 0.5 * glm::dot(move, move);
            // A car that rubs along a wall keeps its engine running.
            if (agent.movement.turn_before_moving)
                agent.velocity = limited(made / tick_seconds, glm::length(agent.velocity));
        }
    }
    positions_[0][body] = positions_[1][body] = agent.position();

    const Body& self = bodies_[body];
    if (self.is_fixed) return;
    Contact contact{index, count_of(batch.touched)};
    for (const Neighbour& neighbour : batch.chooser.neighbours()) {
        const Body& other = bodies_[neighbour.body];
        const double closing =
            std::abs(self.velocity.x - other.velocity.x) + std::abs(self.velocity.y - other.velocity.y);
        const double reach = self.collider_radius + other.collider_radius + closing * tick_seconds + longest_push;
        if (!other.is_ghost && neighbour.distance_squared < reach * reach) batch.touched.push_back(neighbour.body);
    }
    contact.count = count_of(batch.touched) - contact.first;
    if (contact.count > 0) batch.contacts.push_back(contact);
}

NAVSCOPE_FLATTEN void Motion::separate(Batch& batch, std::span<Agent> agents, const NavMesh& mesh, std::size_t pass) {
    const std::vector<Vec2>& positions = positions_[pass % 2];
    for (const Contact& contact : batch.contacts) {
        const std::uint32_t body = bodies_.body_of(contact.agent);
        const double radius = bodies_[body].collider_radius - overlap_allowance;
        Vec2 push{0};
        for (const std::uint32_t touched : std::span(batch.touched).subspan(contact.first, contact.count)) {
            const Body& other = bodies_[touched];
            const Vec2 offset = positions[body] - positions[touched];
            const double room = radius + other.collider_radius;
            if (room <= 0 || glm::dot(offset, offset) >= room * room) continue;
            const double apart = glm::length(offset);
            const Vec2 away = apart > 1e-9 ? offset / apart : parting_heading(contact.agent, other.agent);
            push += away * ((room + overlap_allowance / 2 - apart) * (other.is_fixed ? 1 : 0.5));
        }
        Vec2 position = positions[body];
        if (push != Vec2{0}) {
            Agent& agent = agents[contact.agent];
            slide(agent, mesh, position + limited(push, longest_push), batch.surface);
            agent.traffic.was_pushed = true;
            position = agent.position();
        }
        positions_[1 - pass % 2][body] = position;
    }
}

std::uint64_t Motion::step(std::span<Agent> agents, const Scene& scene, Executor& executor) {
    bodies_.begin(agents.size());
    strides_.resize(agents.size());
    const std::vector<const Mover*> loose = loose_obstacles(scene.movers);
    const TickView tick_view{scene.ground, scene.mesh, agents, bodies_, loose, scene.tick};

    const std::size_t threads = executor.concurrency();
    batches_.resize(threads == 1 ? 1 : std::clamp<std::size_t>(agents.size() / 64, 1, 4 * threads));
    const auto for_each_batch = [&](auto work) {
        if (batches_.size() == 1) return work(batches_.front());
        executor.run(batches_.size(), [&](std::size_t batch) { work(batches_[batch]); });
    };
    for (std::size_t batch = 0; batch < batches_.size(); ++batch) {
        batches_[batch].first = agents.size() * batch / batches_.size();
        batches_[batch].end = agents.size() * (batch + 1) / batches_.size();
    }
    for_each_batch([&](const Batch& batch) {
        for (std::size_t index = batch.first; index < batch.end; ++index) {
            if (index + lookahead < batch.end) prefetch(agents[index + lookahead]);
            bodies_.describe(agents[index], static_cast<std::uint32_t>(index));
        }
    });
    bodies_.sort();
    for (std::vector<Vec2>& positions : positions_) positions.resize(bodies_.size());
    // By place, so that each agent finds its neighbours and its ground in the cache.
    const std::span<const std::uint32_t> order = bodies_.agents_by_place();
    for_each_batch([&](Batch& batch) {
        batch.contacts.clear();
        batch.touched.clear();
        for (std::size_t turn = batch.first; turn < batch.end; ++turn) {
            if (turn + lookahead < batch.end) prefetch(agents[order[turn + lookahead]]);
            if (turn + 1 < batch.end) agents[order[turn + 1]].trip.corridor.prefetch();
            walk(batch, agents[order[turn]], order[turn], tick_view);
        }
    });
    for (std::size_t pass = 0; pass + 1 < separation_passes; ++pass) {
        for_each_batch([&](Batch& batch) { separate(batch, agents, scene.mesh, pass); });
    }
    for_each_batch([&](Batch& batch) {
        separate(batch, agents, scene.mesh, separation_passes - 1);
        batch.hash = 0;
        for (std::size_t turn = batch.first; turn < batch.end; ++turn) {
            if (turn + lookahead < batch.end) prefetch(agents[order[turn + lookahead]]);
            const std::uint32_t index = order[turn];
            Agent& agent = agents[index];
            record_motion(agent, strides_[index]);
            const Vec3 point = agent.place.point;
            batch.hash += scramble(scramble(std::bit_cast<std::uint64_t>(point.x) + index) +
                                   std::bit_cast<std::uint64_t>(point.z)) ^
                          std::bit_cast<std::uint64_t>(point.y);
        }
    });
    std::uint64_t hash = 0;
    for (const Batch& batch : batches_) hash += batch.hash;
    return hash;
}

std::vector<AvoidanceDetail> Motion::avoidance_details(std::span<const Agent> agents,
                                                       std::span<const std::size_t> chosen, const Scene& scene) {
    Bodies bodies;
    bodies.begin(agents.size());
    for (std::uint32_t index = 0; index < agents.size(); ++index) bodies.describe(agents[index], index);
    bodies.sort();
    const std::vector<const Mover*> loose = loose_obstacles(scene.movers);
    const TickView tick_view{scene.ground, scene.mesh, agents, bodies, loose, scene.tick};
    VelocityChooser chooser;
    SurfaceMover surface;
    std::vector<AvoidanceDetail> avoidance_details;
    for (const std::size_t index : chosen) {
        Agent agent = agents[index];
        AvoidanceDetail& detail = avoidance_details.emplace_back(AvoidanceDetail{
            .neighbour_range = VelocityChooser::neighbour_range(agent), .speed_limit = agent.movement.speed});
        recall_speeds(agent, detail);
        if (!agent.is_on_foot()) continue;
        for (const Edge* wall :
             surface.walls_within(agent.terrain(scene.mesh), agent.place, VelocityChooser::wall_range(agent))) {
            detail.walls.push_back({wall->from.metres(), wall->to.metres()});
        }
        detail.chosen_velocity = chooser.choose(agent, bodies.body_of(index), tick_view);
        detail.desired_velocity = agent.desired_velocity;
        for (HalfPlane plane : chooser.half_planes()) {
            if (plane.source == HalfPlane::Source::agent) plane.other = agents[plane.other].id;
            detail.half_planes.push_back(plane);
        }
        detail.allowed_region = allowed_region(detail.half_planes, detail.speed_limit);
        note_blockers(agent, bodies[bodies.body_of(index)], chooser, tick_view, detail);
    }
    return avoidance_details;
}

}  // namespace navscope
