#include "core/crowd/motion/velocity_chooser.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "core/crowd/headings.h"
#include "core/crowd/motion/conditions.h"
#include "core/crowd/motion/orca.h"
#include "core/crowd/right_of_way.h"

namespace navscope {
namespace {

/// How much of the avoiding is this agent's to do.
double share_of_effort(const Body& self, const Body& other) {
    if (other.is_fixed || other.is_ghost || other.is_still()) return 1;
    if (self.priority == other.priority) return 0.5;
    return self.priority < other.priority ? crowd_parameters.senior_effort : 1 - crowd_parameters.senior_effort;
}

/// The neighbours whose right of way an agent heeds.
class Seniors {
public:
    Seniors(const Neighbourhood& around, RightOfWay own, bool has_claim) {
        for (const Neighbour& neighbour : around.neighbours()) {
            const Body& other = around.body_of(neighbour);
            neighbours_[count_] = &neighbour;
            rights_[count_] = other.right_of_way;
            count_ += one_if_all(other.right_of_way < own, !other.is_fixed, !other.is_ghost) &
                      one_if_any(other.is_claiming, has_claim);
        }
    }

    /// Takes out the one with the best right of way, or the nearest of several. Null unless that is better than
    /// `limit`.
    const Neighbour* take_best(RightOfWay limit) {
        RightOfWay least = limit;
        for (std::size_t i = 0; i < count_; ++i) least = std::min(least, RightOfWay{rights_[i]});
        if (least == limit) return nullptr;
        std::uint32_t holders = 0;
        for (std::size_t i = 0; i < count_; ++i) holders |= one_if_all(rights_[i] == least) << i;
        const int best = std::countr_zero(holders);
        rights_[best] = no_right_of_way;
        return neighbours_[best];
    }

private:
    std::array<const Neighbour*, Traffic::most_neighbours> neighbours_;
    std::array<RightOfWay, Traffic::most_neighbours> rights_;
    std::size_t count_ = 0;
};

void update_claim(Agent& agent, std::uint32_t tick) {
    Traffic& traffic = agent.traffic;
    const bool is_held_up = traffic.stall > crowd_parameters.patience;
    if (!agent.is_under_way()) {
        traffic.claim_ticks = 0;
    } else if (is_held_up || agent.phase == Phase::leaving || is_passing_through(agent, tick)) {
        traffic.claim_ticks = crowd_parameters.claim_ticks;
        if (agent.takes_turns()) traffic.ticket = std::min(traffic.ticket, tick);
    } else if (traffic.claim_ticks > 0) {
        --traffic.claim_ticks;
    }
}

/// Counts the ticks for which it is held up although it waits for nobody.
void note_futility(Agent& agent, bool heeds_another) {
    Traffic& traffic = agent.traffic;
    if (!agent.is_under_way() || distance_squared(traffic.anchor, agent.position()) > agent.radius() * agent.radius()) {
        traffic.anchor = agent.position();
        traffic.futile_ticks = 0;
    } else if (traffic.stall > crowd_parameters.patience && !heeds_another) {
        ++traffic.futile_ticks;
    }
}

}  // namespace

std::optional<HalfPlane> wall_met(Vec2 from, Vec2 target, Vec2 end, double seconds) {
    if (distance_squared(end, target) < 1e-12) return std::nullopt;
    const Vec2 normal = glm::normalize(end - target);
    return HalfPlane{normal * (std::min(0.0, glm::dot(end - from, normal)) / seconds), normal};
}

void VelocityChooser::note_who_is_ahead(Traffic& traffic) const {
    for (const Neighbour& neighbour : around_.neighbours()) {
        const Body& other = around_.body_of(neighbour);
        if (other.phase == Phase::queuing) {
            traffic.meets_queue |= glm::dot(other.position() - around_.self().position(), course_.heading) > 0;
        } else if (other.phase == Phase::resting && !traffic.resting_ahead &&
                   around_.is_in_way(neighbour, course_.heading)) {
            traffic.resting_ahead = other.id;
        }
    }
}

void VelocityChooser::note_whose_way_it_crosses(Traffic& traffic) const {
    const Body& self = around_.self();
    double most = self.radius() * self.radius();
    for (const Neighbour& neighbour : around_.neighbours()) {
        const Body& other = around_.body_of(neighbour);
        const double gain =
            other.group == self.group ? gain_from_swap(self.position(), self.place, other.position(), other.place) : 0;
        if (gain <= most) continue;
        most = gain;
        traffic.crosses = other.id;
    }
}

void VelocityChooser::keep_off_high_costs(const Agent& agent, const TickView& view) {
    const NavMesh& mesh = *terrain_.mesh;
    if (std::has_single_bit(mesh.areas_used()) || around_.self().is_impatient) return;
    for (const Neighbour& neighbour : around_.neighbours()) {
        if (around_.body_of(neighbour).is_impatient) return;
    }
    const AreaCosts& areas = view.ground_of(agent).costs;
    const double present = areas.costs[mesh.area_id(agent.location.polygon)];
    for (std::uint64_t left = mesh.areas_used() & ~agent.route().areas_ahead(mesh); left != 0; left &= left - 1) {
        const int area = std::countr_zero(left);
        if (areas.costs[area] > present) terrain_.excluded_areas |= std::uint64_t{1} << area;
    }
}

void VelocityChooser::add_obstacles(const Agent& agent) {
    for (const Mover* obstacle : around_.obstacles()) {
        const Rim rim = nearest_rim(obstacle->room(), agent.position());
        const double least =
            glm::dot(obstacle->pose().velocity, rim.outward) - rim.distance / crowd_parameters.obstacle_horizon;
        if (least <= -agent.movement.speed) continue;
        planes_.push_back({rim.outward * std::min(least, 0.99 * agent.movement.speed), rim.outward,
                           HalfPlane::Source::obstacle, obstacle->pose().id});
    }
}

/// Out of the claim's way, to the side that the agent is on unless only the other side has room.
Vec2 VelocityChooser::step_aside(const Agent& agent, const Neighbour& neighbour) {
    const Body& claimant = around_.body_of(neighbour);
    const double room = neighbour.distance - neighbour.gap;
    Vec2 aside = left_of(unit_or_zero(claimant.claim));
    if (glm::dot(agent.position() - claimant.position(), aside) < -0.05 * room) aside = -aside;
    const double offset = glm::dot(agent.position() - claimant.position(), aside);
    const auto reach = [&](Vec2 side) {
        const Vec2 end = surface_.slide_level(terrain_, agent.location, agent.position() + side * (room * 1.5));
        return std::min(glm::dot(end - claimant.position(), side), room);
    };
    return offset > 0.7 * room || reach(aside) + room / 4 >= reach(-aside) ? aside : -aside;
}

Vec2 VelocityChooser::make_room(Agent& agent, RightOfWay own, Vec2 wished) {
    Traffic& traffic = agent.traffic;
    Seniors seniors(around_, own, traffic.claim_ticks > 0);
    const double pace = crowd_parameters.yielding_pace * agent.movement.speed;
    while (const Neighbour* neighbour = seniors.take_best(traffic.inherited)) {
        const Body& other = around_.body_of(*neighbour);
        const Vec2 away = around_.away_from(*neighbour);
        const double claimed = other.is_claiming ? glm::dot(other.claim, away) : -infinity;
        const double coming = std::min(pace, std::max(claimed, glm::dot(other.velocity, away)));
        const double pushed = coming - std::max(0.0F, neighbour->gap) / crowd_parameters.claim_horizon;
        const double following = crowd_parameters.following_radii * agent.radius() / crowd_parameters.claim_horizon;
        const double least = pushed > 0 ? pushed : std::min(0.0, pushed + following);
        if (least <= -agent.movement.speed) continue;
        planes_.push_back({away * least, away, HalfPlane::Source::agent, other.id});
        if (traffic.inherited != no_right_of_way) continue;
        const RightOfWay depth = other.right_of_way % inheritance_depths;
        if (least > 1e-3 && claimed > 0 && depth + 1 < inheritance_depths) {
            traffic.inherited = other.right_of_way + 1;
            heeded_ = other.id;
            push_ = away * least;
            const double alike = glm::dot(course_.heading, unit_or_zero(other.claim));
            traffic.gives_way = alike <= crowd_parameters.same_direction;
            if (alike < -crowd_parameters.same_direction && agent.phase == Phase::walking && !agent.is_by_its_place()) {
                // When all step to their right, two streams sort themselves into lanes.
                wished = (course_.heading / 2.0 - left_of(course_.heading)) * pace;
            } else if (traffic.gives_way) {
                wished = depth == 0 ? step_aside(agent, *neighbour) * std::min(pace, 2 * least) : Vec2{0};
            }
        } else if (!heeded_ && glm::dot(wished, away) < least) {
            heeded_ = other.id;
        }
    }
    return wished;
}

void VelocityChooser::share_avoiding(const Agent& agent, RightOfWay own) {
    const Body& self = around_.self();
    for (const Neighbour& neighbour : around_.neighbours()) {
        const Body& other = around_.body_of(neighbour);
        // A claim has settled who avoids whom. Between equals it settles nothing, and they jam.
        const bool is_settled = agent.traffic.claim_ticks > 0 || (other.is_claiming && other.right_of_way < own);
        if ((is_settled && !other.is_fixed) || neighbour.distance == 0) continue;
        // One that stands will not come nearer, so there is no need to keep clear of it for long.
        const double horizon = quality_of(agent).horizon * (other.is_still() ? 0.4 : 1);
        HalfPlane& plane = planes_.emplace_back(
            half_plane_for({other.position() - self.position(), self.velocity, other.velocity,
                            self.avoidance_radius + other.avoidance_radius, horizon, share_of_effort(self, other)}));
        plane.other = other.id;
    }
}

Vec2 VelocityChooser::parting_velocity() const {
    Vec2 velocity{0};
    for (const Neighbour& neighbour : around_.neighbours()) {
        if (neighbour.gap >= 0) break;
        const Body& other = around_.body_of(neighbour);
        const double overlap = around_.self().collider_radius + other.collider_radius - neighbour.distance;
        if (overlap > crowd_parameters.resting_overlap && !other.is_ghost)
            velocity += around_.away_from(neighbour) * (overlap / crowd_parameters.contact_time);
    }
    return velocity;
}

/// The mesh is already a radius from the walls, so the agent is a point to them. Only a wall that a velocity would meet
/// becomes a half-plane. The agent's own path is known to be clear, and no wall may forbid it.
Vec2 VelocityChooser::nearest_within_walls(const Agent& agent, Vec2 wished) {
    constexpr int most_walls = 2;
    constexpr double horizon = crowd_parameters.wall_horizon;
    const Vec2 on_path = agent.traffic.inherited == no_right_of_way ? agent.desired_velocity : Vec2{0};
    for (int walls = 0;; ++walls) {
        const Vec2 velocity = nearest_allowed(planes_, wished, agent.movement.speed, kept_);
        if (walls == most_walls || distance_squared(velocity, on_path) < 1e-6) return velocity;
        const Vec2 target = agent.position() + velocity * horizon;
        const Vec2 end = surface_.slide_level(terrain_, agent.location, target);
        std::optional<HalfPlane> wall = wall_met(agent.position(), target, end, horizon);
        if (!wall) return velocity;
        if (glm::dot(on_path - wall->point, wall->normal) < 0) wall->point = on_path;
        if (glm::dot(velocity - wall->point, wall->normal) > -1e-6) return velocity;
        planes_.insert(planes_.begin(), *wall);
    }
}

Vec2 VelocityChooser::choose(Agent& agent, std::uint32_t index, const Bodies& bodies, const TickView& view) {
    Traffic& traffic = agent.traffic;
    // As the others see it on this tick.
    const RightOfWay own = right_of_way_of(agent, index, view.tick);
    planes_.clear();
    heeded_.reset();
    push_ = Vec2{0};
    traffic.resting_ahead.reset();
    traffic.crosses.reset();
    traffic.meets_queue = traffic.gives_way = false;
    terrain_ = view.terrain_of(agent);
    course_ = steer(agent, view, rays_);
    traffic.inherited = no_right_of_way;
    if (agent.movement.turn_before_moving)
        course_.speed *=
            std::clamp(1.6 * glm::dot(agent.facing, course_.heading) - 0.2, traffic.stall > 0 ? 0.5 : 0, 1.0);
    agent.desired_velocity = course_.heading * course_.speed;
    update_claim(agent, view.tick);
    around_.look_round(agent, bodies.body_of(index), bodies, view);

    Vec2 chosen = course_.is_held ? Vec2{0} : agent.desired_velocity;
    if (!around_.self().is_fixed && !around_.is_empty()) {
        const bool walks = course_.heading != Vec2{0} && !course_.is_held;
        keep_off_high_costs(agent, view);
        if (walks) {
            note_who_is_ahead(traffic);
            if (around_.self().group != no_index && (view.tick + agent.tick_offset) % 2 == 0)
                note_whose_way_it_crosses(traffic);
            chosen = passing_.heading_past(agent, course_, around_) * course_.speed;
        }
        add_obstacles(agent);
        chosen = make_room(agent, own, chosen);
        if (walks && traffic.inherited == no_right_of_way) share_avoiding(agent, own);
        chosen = nearest_within_walls(agent, chosen + parting_velocity());
    }
    // It claims no room while it waits for another agent, and none beyond the place where it will stop.
    const bool stops = traffic.inherited == no_right_of_way && agent.trip.corners_ahead == 1 && !course_.is_held &&
                       agent.trip.ahead[0].kind == Corner::Kind::end;
    traffic.claim = stops ? limited(chosen, course_.distance / crowd_parameters.claim_horizon) : chosen;
    if (heeded_ && traffic.inherited == no_right_of_way) traffic.claim = Vec2{0};
    if (!agent.is_waiting()) traffic.waits_for = heeded_;
    note_futility(agent, heeded_.has_value());
    if (push_ != Vec2{0} && (agent.phase == Phase::idle || glm::dot(chosen, push_) < glm::dot(push_, push_) / 2)) {
        ++traffic.cornered_ticks;
    } else if (traffic.cornered_ticks > 0 && view.tick % 4 == 0) {
        --traffic.cornered_ticks;
    }
    return chosen;
}

}  // namespace navscope
