#include "core/crowd/traffic/arrival_places.h"

#include <algorithm>
#include <cmath>

#include "core/crowd/motion/steering.h"

namespace navscope {
namespace {

bool needs_place(const Agent& agent) {
    return agent.trip.destination && !agent.trip.place && agent.location.polygon.valid() && !agent.is_on_patrol();
}

bool gathers(const Agent& agent) {
    return agent.trip.group_size > 1 && agent.movement.stopping_distance == 0 && !agent.is_ghost();
}

double place_spacing(const Agent& agent) {
    return std::max(2 * agent.radius() * crowd_parameters.arrival_spacing, 0.05);
}

/// How far before the places round its goal an agent takes one.
double lead_of(const Agent& agent) {
    return crowd_parameters.arrival_radii * agent.radius() + braking_distance(agent.movement) +
           agent.movement.stopping_distance +
           agent.movement.speed * crowd_parameters.ticks_between_looks * tick_seconds;
}

/// A bound on how far those places reach that holds in all but long dead ends.
double likely_reach(const Agent& agent) {
    const double others = agent.trip.group_size - 1;
    return place_spacing(agent) * std::min(others, 4 * std::sqrt(others));
}

/// The direction of the last few metres of its path.
Vec2 approach_of(const Agent& agent, const NavMesh& mesh) {
    if (!agent.trip.has_answer || !agent.trip.corridor.has_polygons()) return Vec2{0};
    const std::vector<Vec3> corners = agent.trip.corridor.all_corners(mesh, agent.location.point);
    std::size_t from = corners.size() - 2;
    while (from > 0 && glm::distance(corners[from], corners.back()) < place_spacing(agent)) --from;
    return limited(plan(corners.back() - corners[from]) / place_spacing(agent), 1);
}

}  // namespace

const DiscSet& ArrivalPlaces::taken() {
    if (taken_) return *taken_;
    DiscSet& discs = taken_.emplace();
    discs.reset(agents_.size());
    for (const Agent& agent : agents_) {
        if (agent.is_ghost() || !agent.location.polygon.valid()) continue;
        const bool stands = agent.is_fixed() || agent.phase == Phase::idle;
        if (stands || agent.trip.place)
            discs.add(disc_of(agent, index_of(agent), stands ? agent.location.point : *agent.trip.place, *view_));
    }
    return discs;
}

bool ArrivalPlaces::is_free(const Disc& disc, const MeshPoint& at, Care care) {
    const bool is_strict = care != Care::usual;
    const Agent& agent = agents_[disc.owner];
    const double wall_gap = 2 * view_->ground_of(agent).agent.radius;
    const auto is_in_the_way = [&](const Disc& other) {
        const Agent& owner = agents_[other.owner];
        if (!is_strict && owner.phase == Phase::idle && !owner.is_fixed()) return false;
        return owner.type != agent.type || distance_squared(plan(other.foot), plan(at.point)) < wall_gap * wall_gap ||
               surface_.reaches({&view_->mesh_of(agent)}, at, other.foot);
    };
    const auto covers = [&](const Mover* obstacle) { return obstacle->room().contains(at.point); };
    return taken().find(disc, is_in_the_way) == nullptr &&
           !(is_strict && std::ranges::any_of(view_->grounds[agent.type].loose_obstacles, covers));
}

/// Places in a passage are in single file. Of two that are side by side, each would be in the way to the other.
bool ArrivalPlaces::is_abreast(const DiscSet& places, const Agent& agent, const MeshPoint& at) {
    const double girth = girth_of(agent, *view_);
    return passages_->under(agent, at, [&](const CrossSection& section) {
        if (!section.is_narrow_for(girth)) return false;
        const Disc across{{section.middle.x, at.point.y, section.middle.y},
                          section.half_length + agent.radius(),
                          view_->ground_of(agent).agent.height,
                          index_of(agent)};
        return places.find(across, [&](const Disc& other) {
            const Agent& owner = other.owner == no_index ? agent : agents_[other.owner];
            return owner.trip.destination && section.width < girth + girth_of(owner, *view_) &&
                   section.is_within(other.foot, 1.05 * other.radius, other.radius / 2, other.height);
        }) != nullptr;
    }) != nullptr;
}

double ArrivalPlaces::toll(const Agent& agent, const MeshPoint& from, const MeshPoint& to, Vec2 approach) {
    const double girth = girth_of(agent, *view_);
    const bool turns_back = glm::dot(plan(to.point - from.point), approach) < 0;
    double rooms = 0;
    passages_->for_each_crossed(agent, from.polygon, plan(from.point), plan(to.point),
                                [&](const CrossSection& section, double /*share*/, bool /*is_forwards*/) {
                                    // A group whose goal is in a doorway goes through it.
                                    if (section.width < 2 * girth) rooms = turns_back ? 2 : 1;
                                    if (section.width < crowd_parameters.door_radii * agent.radius())
                                        rooms = std::max(rooms, 1.0);
                                });
    return rooms * crowd_parameters.other_room_penalty;
}

std::vector<Spot> ArrivalPlaces::free_spots(const Agent& agent, const MeshPoint& origin, std::size_t count,
                                            Vec2 approach, Care care) {
    const double girth = girth_of(agent, *view_);
    // Those who come later must be able to land. On a small platform there would be nowhere to make way to.
    std::optional<Disc> landing;
    agent.trip.corridor.for_each_stretch(
        view_->mesh_of(agent), agent.position(), [&](const Corridor::Stretch& stretch) {
            if (stretch.flight)
                landing = disc_of(agent, no_index, stretch.flight->landing, *view_, crowd_parameters.link_margin);
            return count > 1;
        });
    // A goal is kept when the body just fits on it. Other places leave a gap.
    const auto disc_at = [&](const Spot& spot) {
        return disc_of(agent, index_of(agent), spot.place.point, *view_,
                       spot.node == 0 ? 0.99 : crowd_parameters.arrival_spacing);
    };
    const auto penalty = [&](const Spot& spot) {
        if (!is_free(disc_at(spot), spot.place, spot.node == 0 ? care : Care::strict) ||
            is_abreast(taken(), agent, spot.place))
            return infinity;
        if (care == Care::out_of_the_way &&
            (spot.distance < 2 * agent.radius() || passages_->is_in_mouth(agent, girth, spot.place)))
            return crowd_parameters.narrow_penalty;
        if (spot.node == 0) return 0.0;
        if (count > 1 && landing && landing->overlaps(disc_at(spot))) return infinity;
        const double too_near = agent.movement.stopping_distance - glm::distance(spot.place.point, agent.trip.end);
        return crowd_parameters.height_penalty * std::abs(spot.place.point.y - origin.point.y) +
               2 * std::max(0.0, too_near) +
               (passages_->is_in_mouth(agent, girth, spot.place) ? crowd_parameters.mouth_penalty : 0);
    };
    std::vector<Spot> spots;
    DiscSet chosen;
    chosen.reset(count);
    const auto take = [&](const Spot& spot) {
        if (chosen.find(disc_at(spot)) != nullptr || (count > 1 && is_abreast(chosen, agent, spot.place))) return false;
        chosen.add(disc_of(agent, no_index, spot.place.point, *view_));
        spots.push_back(spot);
        return spots.size() == count;
    };
    spots_.search({.terrain = view_->terrain_of(agent),
                   .costs = &view_->ground_of(agent).costs,
                   .origin = origin,
                   .spacing = place_spacing(agent),
                   .most_nodes = 2000 + 16 * agents_.size(),
                   .toll = [&](const MeshPoint& from, const MeshPoint& to) { return toll(agent, from, to, approach); },
                   .penalty = penalty,
                   .take = take});
    return spots;
}

std::span<const std::uint32_t> ArrivalPlaces::members_of(std::uint32_t group) {
    const auto group_of = [&](std::uint32_t index) { return agents_[index].trip.group; };
    if (!unplaced_) {
        std::vector<std::uint32_t>& unplaced = unplaced_.emplace();
        for (const Agent& agent : agents_) {
            if (needs_place(agent) && gathers(agent) && agent.movement.speed > 0) unplaced.push_back(index_of(agent));
        }
        std::ranges::stable_sort(unplaced, {}, group_of);
    }
    return std::ranges::equal_range(*unplaced_, group, {}, group_of);
}

Gathering ArrivalPlaces::gather(const Agent& agent) {
    constexpr std::size_t most_samples = 16;
    const Trip& trip = agent.trip;
    std::vector<const Agent*> members{&agent};
    for (const std::uint32_t index : members_of(trip.group)) {
        const Agent& other = agents_[index];
        if (&other != &agent && !other.trip.place && other.radius() == agent.radius() &&
            (!other.trip.has_answer || other.trip.end == trip.end))
            members.push_back(&other);
    }
    // Short when they come from all sides. The places are then filled from the middle.
    Vec2 approach{0};
    const std::size_t samples = std::min(most_samples, members.size());
    for (std::size_t sample = 0; sample < samples; ++sample)
        approach += approach_of(*members[sample * members.size() / samples], view_->mesh_of(agent));
    approach /= static_cast<double>(samples);

    const std::vector<Spot> spots =
        free_spots(agent, {trip.corridor.last_polygon(), trip.end}, members.size(), approach, Care::usual);
    Gathering gathering{.is_too_small = spots.size() < members.size()};
    for (const Spot& spot : spots) gathering.reach = std::max(gathering.reach, spot.distance);
    const Vec2 far_side = plan(trip.end) + approach * (glm::dot(approach, approach) * 2 * gathering.reach);
    for (const Spot& spot : spots) {
        const Vec2 point = plan(spot.place.point);
        const double round_walls = spot.distance - glm::distance(point, plan(trip.end));
        gathering.free_places.push_back({spot.place, glm::distance(point, far_side) + round_walls});
    }
    std::ranges::stable_sort(gathering.free_places, std::greater(), &Gathering::Place::depth);
    return gathering;
}

/// Of the free places in the row that is being filled, the one nearest to the agent.
std::optional<Vec3> ArrivalPlaces::take_from(Gathering& gathering, const Agent& agent) {
    std::vector<Gathering::Place>& places = gathering.free_places;
    while (!places.empty()) {
        const auto row = std::ranges::lower_bound(places, places.back().depth + place_spacing(agent) / 2,
                                                  std::greater(), &Gathering::Place::depth);
        const auto nearest = std::ranges::min_element(row, places.end(), {}, [&](const Gathering::Place& place) {
            return distance_squared(plan(place.at.point), agent.position());
        });
        const MeshPoint at = nearest->at;
        places.erase(nearest);
        if (is_free(disc_of(agent, index_of(agent), at.point, *view_, 0.99), at, Care::usual) &&
            !is_abreast(taken(), agent, at))
            return at.point;
    }
    return std::nullopt;
}

void ArrivalPlaces::route_to_place(Agent& agent, const Vec3& place) {
    Trip& trip = agent.trip;
    if (trip.corridor.end() == place) return;
    const Terrain terrain = view_->terrain_of(agent);
    const NavMesh& mesh = *terrain.mesh;
    const SurfaceRay& ray = rays_.cast(mesh, agent.location, plan(place));
    const auto is_alike = [&](PolygonId polygon) {
        return mesh.area_id(polygon) == mesh.area_id(agent.location.polygon);
    };
    if (ray.clear && std::abs(ray.end.point.y - place.y) < 0.1 && std::ranges::all_of(ray.corridor, is_alike) &&
        ray.corridor.front() == agent.location.polygon) {
        trip.corridor = Corridor(ray.corridor, place);
        return;
    }
    PathQuery query{.start = agent.location.point, .goal = place, .snap = 0.05, .areas = view_->ground_of(agent).costs};
    query.areas.excluded = agent.excluded_areas;
    const Path& path = finder_.find(mesh, query);
    Corridor corridor(mesh, query.areas, path);
    if (path.status == PathStatus::complete && corridor.start_from(terrain, agent.location, query.start, surface_)) {
        trip.corridor = std::move(corridor);
        trip.place = trip.corridor.end();
        return;
    }
    trip.place.reset();
    trip.has_answer = false;
    trip.wants_path = true;
}

void ArrivalPlaces::give_place(Agent& agent, const std::optional<Vec3>& place) {
    agent.trip.place = place;
    agent.trip.has_no_place = !place;
    if (!place) return notify(agent, Event::trip_changed);
    if (taken_ && !agent.is_ghost()) taken_->add(disc_of(agent, index_of(agent), *place, *view_));
    route_to_place(agent, *place);
    notify(agent, Event::trip_changed);
}

void ArrivalPlaces::take_place_near(Agent& agent, const MeshPoint& origin, Care care) {
    if (agent.is_ghost()) return give_place(agent, origin.point);
    const std::vector<Spot> spots = free_spots(agent, origin, 1, Vec2{0}, care);
    if (!spots.empty() || !agent.trip.place)
        give_place(agent, spots.empty() ? std::nullopt : std::optional(spots.front().place.point));
}

void ArrivalPlaces::seek_place(Agent& agent, double distance_left, Gatherings& gatherings) {
    const Trip& trip = agent.trip;
    const bool meets_others = trip.group_size > 1 && agent.traffic.resting_ahead;
    if (!gathers(agent)) {
        if (distance_left > lead_of(agent) && !meets_others) return;
        // It stops short on the last leg of its path.
        const NavMesh& mesh = view_->mesh_of(agent);
        const std::vector<Vec3> corners = trip.corridor.all_corners(mesh, agent.location.point);
        const Vec2 back = limited(plan(corners[corners.size() - 2] - trip.end), agent.movement.stopping_distance);
        const MeshPoint end{trip.corridor.last_polygon(), trip.end};
        return take_place_near(
            agent, back == Vec2{0} ? end : surface_.slide(view_->terrain_of(agent), end, plan(trip.end) + back),
            Care::usual);
    }
    const auto [entry, is_new] =
        gatherings.try_emplace({trip.group, {trip.end.x, trip.end.y, trip.end.z, agent.radius()}});
    Gathering& gathering = entry->second;
    if (is_new) gathering = gather(agent);
    const bool is_near =
        distance_left <= gathering.reach + lead_of(agent) || (meets_others && distance_left < 2 * gathering.reach);
    if (!is_near && !gathering.is_too_small) return;
    std::optional<Vec3> place = take_from(gathering, agent);
    if (!place && gathering.renew_on <= view_->tick) {
        gathering = gather(agent);
        place = take_from(gathering, agent);
        if (!place) gathering.renew_on = view_->tick + crowd_parameters.retry_ticks;
    }
    give_place(agent, place);
}

bool ArrivalPlaces::are_interchangeable(const Agent& first, const Agent& second) {
    return first.type == second.type && first.radius() == second.radius() &&
           first.excluded_areas == second.excluded_areas && first.trip.has_answer && second.trip.has_answer &&
           first.trip.destination && second.trip.destination && !first.is_on_patrol() && !second.is_on_patrol() &&
           glm::distance(first.trip.end, second.trip.end) < first.radius();
}

void ArrivalPlaces::swap_places(Agent& first, Agent& second) {
    if (!first.is_on_foot() || !second.is_on_foot()) return;
    const std::optional<Vec3> firsts = first.trip.place;
    give_place(first, std::optional(second.trip.place));
    give_place(second, firsts);
    taken_.reset();
}

void ArrivalPlaces::keep_place(Agent& agent) {
    Trip& trip = agent.trip;
    const Vec3 place = *trip.place;
    if (trip.corridor.end() != place) return give_place(agent, place);
    const Trip::PlaceFault fault = std::exchange(trip.place_fault, Trip::PlaceFault::none);
    if (trip.upsets > crowd_parameters.most_upsets + trip.group_size) {
        trip.upsets = 0;
        return take_place_near(agent, {trip.corridor.last_polygon(), place}, Care::out_of_the_way);
    }
    if (fault == Trip::PlaceFault::unreachable)
        return take_place_near(agent, {trip.corridor.last_polygon(), place}, Care::strict);
    if (fault == Trip::PlaceFault::overshot) {
        Movement now = agent.movement;
        now.speed = glm::length(agent.velocity);
        const Vec2 stop = agent.position() + unit_or_zero(agent.velocity) * braking_distance(now);
        return take_place_near(agent, surface_.slide(view_->terrain_of(agent), agent.location, stop), Care::usual);
    }
    Agent* const crossed = agent.traffic.crosses ? agent_with_id(agents_, *agent.traffic.crosses) : nullptr;
    if (crossed != nullptr && crossed->trip.place && crossed->sees_its_place() &&
        are_interchangeable(agent, *crossed) &&
        gain_from_swap(agent.position(), plan(place), crossed->position(), plan(*crossed->trip.place)) > 0)
        return swap_places(agent, *crossed);
    // An agent that has arrived moves on to a free place, so that a late one need not push through to it.
    if (agent.phase != Phase::walking || !agent.traffic.resting_ahead || agent.traffic.stall == 0) return;
    Agent* const other = agent_with_id(agents_, *agent.traffic.resting_ahead);
    if (other != nullptr && other->phase == Phase::resting && other->trip.place && are_interchangeable(agent, *other) &&
        glm::distance(*other->trip.place, place) < glm::distance(agent.location.point, place) - agent.radius() / 2)
        swap_places(agent, *other);
}

void ArrivalPlaces::update(std::span<Agent> agents, Gatherings& gatherings, const TickView& view) {
    agents_ = agents;
    view_ = &view;
    taken_.reset();
    unplaced_.reset();
    std::vector<std::pair<double, Agent*>> seekers;
    for (Agent& agent : agents) {
        const Trip& trip = agent.trip;
        if (!agent.is_on_foot() || !trip.has_answer || !trip.corridor.has_polygons()) continue;
        if (trip.place) keep_place(agent);
        const std::uint32_t interval =
            agent.phase == Phase::resting ? crowd_parameters.retry_ticks : crowd_parameters.ticks_between_looks;
        const bool is_due = (view.tick + agent.tick_offset) % interval == 0 || trip.answered_on == view.tick;
        if (!is_due || !trip.has_answer || !needs_place(agent)) continue;
        const double range = lead_of(agent) + likely_reach(agent);
        if (distance_squared(plan(trip.end), agent.position()) > range * range) continue;
        seekers.emplace_back(plan_length_of(trip.corridor.all_corners(view.mesh_of(agent), agent.location.point)),
                             &agent);
    }
    std::ranges::sort(seekers);
    for (const auto& [distance_left, agent] : seekers) seek_place(*agent, distance_left, gatherings);
}

}  // namespace navscope
