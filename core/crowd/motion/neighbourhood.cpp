#include "core/crowd/motion/neighbourhood.h"

#include <algorithm>
#include <cmath>

#include "core/base/random.h"
#include "core/crowd/headings.h"

namespace navscope {

double Neighbourhood::range(const Agent& agent) {
    if (agent.is_ghost()) return 0;
    // An agent that stands, or that presses on, only needs to see who could touch it or claim its room.
    const bool looks_ahead = agent.is_under_way() && agent.traffic.claim_ticks == 0;
    const double seconds = looks_ahead ? quality_of(agent).range : crowd_parameters.claim_horizon;
    return std::max(seconds * agent.movement.speed, agent.avoidance_radius);
}

void Neighbourhood::look_round(Agent& agent, std::uint32_t body, const Bodies& bodies, const TickView& view) {
    bodies_ = &bodies;
    self_ = &bodies[body];
    obstacles_.clear();
    Box within = Box::around(agent.location.point, crowd_parameters.obstacle_range);
    within.min.y = within.max.y = agent.location.point.y;
    for (const Mover* obstacle : view.grounds[agent.type].loose_obstacles) {
        if (obstacle->bounds().overlaps(within)) obstacles_.push_back(obstacle);
    }
    count_ = 0;
    if (agent.is_ghost()) return;
    // More of the smaller agents fit round a large one.
    const double size = std::clamp(agent.radius() / std::max(bodies.smallest_radius(), 0.01), 1.0, 4.0);
    const auto wanted = static_cast<std::size_t>(static_cast<double>(quality_of(agent).neighbours) * size);
    const std::span<Neighbour> room = std::span(neighbours_).first(std::min(wanted, neighbours_.size()));
    // In a dense crowd the nearest few are close, and most of the range need not be looked through.
    double& gap = agent.traffic.neighbour_gap;
    count_ = bodies.find_nearest(body, std::min(range(agent), gap), room);
    gap = count_ == room.size() ? std::max(room.back().gap, 0.0F) + 3 * agent.movement.speed * tick_seconds : infinity;
    drop_those_behind_walls(agent, view);
}

bool Neighbourhood::can_walk_to(const Neighbour& neighbour, const TickView& view) {
    const auto mesh_radius = [&](const Body* body) { return view.grounds[body->type].ground->agent.radius; };
    const Body* walker = self_;
    const Body* target = &body_of(neighbour);
    // The smaller type's mesh has the other's ground too.
    if (mesh_radius(target) < mesh_radius(walker)) std::swap(walker, target);
    const double margin = walker->type == target->type ? 0 : mesh_radius(target);
    return surface_.reaches({view.grounds[walker->type].mesh.get()}, walker->location, target->location.point, margin);
}

void Neighbourhood::drop_those_behind_walls(Agent& agent, const TickView& view) {
    Traffic& traffic = agent.traffic;
    if ((view.tick + agent.id) % crowd_parameters.ticks_between_neighbour_checks == 0) traffic.known_count = 0;
    const double own_radius = view.ground_of(agent).agent.radius;
    const auto is_behind_wall = [&](const Neighbour& neighbour) {
        const Body& other = body_of(neighbour);
        // Each keeps its mesh's radius from any wall.
        if (neighbour.distance < own_radius + view.grounds[other.type].ground->agent.radius) return false;
        if (other.type == agent.type && other.location.polygon == agent.location.polygon) return false;
        const std::span<const ActorId> known = std::span(traffic.known).first(traffic.known_count);
        if (!other.location.polygon.valid() || std::ranges::find(known, other.id) != known.end()) return false;
        if (!can_walk_to(neighbour, view)) return true;
        if (traffic.known_count < traffic.known.size()) traffic.known[traffic.known_count++] = other.id;
        return false;
    };
    count_ -= std::ranges::remove_if(std::span(neighbours_).first(count_), is_behind_wall).size();
}

Vec2 Neighbourhood::away_from(const Neighbour& neighbour) const {
    const Body& other = body_of(neighbour);
    if (neighbour.distance > 1e-9F) [[likely]]
        return (self_->position() - other.position()) * (1.0 / neighbour.distance);
    Random random(std::uint64_t{std::min(self_->agent, other.agent)} << 32U | std::max(self_->agent, other.agent));
    const double x = random.between(-1, 1);
    return unit_or_zero({x, random.between(-1, 1)}) * (self_->agent < other.agent ? 1.0 : -1.0);
}

bool Neighbourhood::is_in_way(const Neighbour& neighbour, Vec2 heading) const {
    const Vec2 offset = body_of(neighbour).position() - self_->position();
    const double room = neighbour.distance - neighbour.gap;
    return neighbour.gap < room / 2 && glm::dot(offset, heading) > 0.1 * room && std::abs(turn(heading, offset)) < room;
}

}  // namespace navscope
