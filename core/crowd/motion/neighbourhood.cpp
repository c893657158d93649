#include "core/crowd/motion/neighbourhood.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "core/base/flatten.h"
#include "core/base/random.h"
#include "core/crowd/headings.h"
#include "core/crowd/motion/conditions.h"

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
    const std::size_t wanted = std::min(
        static_cast<std::size_t>(static_cast<double>(quality_of(agent).neighbours) * size), Traffic::most_neighbours);
    // In a dense crowd the nearest few are close, and most of the range need not be looked through.
    double& gap = agent.traffic.neighbour_gap;
    const std::span<const Neighbour> nearest =
        bodies.find_nearest(body, std::min(range(agent), gap), wanted, neighbours_);
    count_ = nearest.size();
    gap = count_ == wanted ? std::max(nearest.back().gap, 0.0F) + 3 * agent.movement.speed * tick_seconds : infinity;
    drop_those_behind_walls(agent, view);
}

bool Neighbourhood::can_walk_to(const Neighbour& neighbour, const TickView& view) {
    const Body* walker = self_;
    const Body* target = &body_of(neighbour);
    // The smaller type's mesh has the other's ground too.
    if (target->mesh_radius < walker->mesh_radius) std::swap(walker, target);
    const double margin = walker->type == target->type ? 0 : target->mesh_radius;
    return surface_.reaches({view.grounds[walker->type].mesh.get()}, walker->location, target->location.point, margin);
}

void Neighbourhood::drop_those_behind_walls(Agent& agent, const TickView& view) {
    Traffic& traffic = agent.traffic;
    if ((view.tick + agent.tick_offset) % crowd_parameters.ticks_between_neighbour_checks == 0) traffic.known_count = 0;
    if (traffic.known_count == 0) traffic.known.fill(agent.id);
    const PolygonId own = agent.location.polygon;
    std::uint32_t in_doubt = those_that([&](const Neighbour& neighbour, const Body& other) {
        const PolygonId polygon = other.location.polygon;
        // Each keeps its mesh's radius from any wall.
        return one_if_all(neighbour.distance >= self_->mesh_radius + other.mesh_radius, polygon.valid()) &
               one_if_any(other.type != agent.type, polygon.tile != own.tile, polygon.index != own.index);
    });
    std::uint32_t hidden = 0;
    for (; in_doubt != 0; in_doubt &= in_doubt - 1) {
        const int place = std::countr_zero(in_doubt);
        const ActorId id = body_of(neighbours_[place]).id;
        std::uint32_t matches = 0;
        NAVSCOPE_KEEP_LOOP
        for (const ActorId known : traffic.known) matches += one_if_all(known == id);
        if (matches > 0) continue;
        if (!can_walk_to(neighbours_[place], view)) {
            hidden |= 1U << place;
        } else if (traffic.known_count < traffic.known.size()) {
            traffic.known[traffic.known_count++] = id;
        }
    }
    if (hidden == 0) return;
    const std::size_t seen = std::exchange(count_, 0);
    for (std::size_t place = 0; place < seen; ++place) {
        neighbours_[count_] = neighbours_[place];
        count_ += ~hidden >> place & 1U;
    }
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
