#include "core/crowd/traffic/wait_places.h"

#include <algorithm>

namespace navscope {
namespace {

/// The nodes that one search may use, and that a round may use besides one for each agent.
constexpr std::size_t nodes_per_search = 3000;
constexpr std::size_t nodes_per_round = 500;

}  // namespace

void WaitPlaces::begin_round(std::span<Agent> agents, const TickView& view) {
    agents_ = agents;
    view_ = &view;
    nodes_used_ = 0;
    taken_.reset(agents.size());
    for (std::uint32_t index = 0; index < agents.size(); ++index) {
        Agent& agent = agents[index];
        if (!agent.is_waiting() || !agent.wait.place) continue;
        // One that is pushed aside in a queue stays there.
        if (!agent.wait.corridor.has_polygons()) agent.wait.place = agent.location.point;
        taken_.add(disc_of(agent, index, *agent.wait.place, view));
    }
}

std::uint32_t WaitPlaces::holder_at(std::uint32_t index, const MeshPoint& place) {
    const std::uint32_t holder = reservations_->holder_of_link_at(index, place.point, 1);
    return holder != no_index ? holder : reservations_->holder_of_passage_at(index, place);
}

bool WaitPlaces::has_good_place(std::uint32_t index) {
    const Agent& agent = agents_[index];
    const Wait& wait = agent.wait;
    if (!wait.place) return false;
    if (agent.phase == Phase::queuing && holder_at(index, agent.location) != no_index) return false;
    const MeshPoint place =
        wait.corridor.has_polygons() ? MeshPoint{wait.corridor.last_polygon(), *wait.place} : agent.location;
    return (!wait.corridor.has_polygons() || holder_at(index, place) == no_index) &&
           arrivals_->is_free(disc_of(agent, index, place.point, *view_, 0.5), place);
}

bool WaitPlaces::is_in_passage(const Agent& agent, const MeshPoint& place, double width_needed) {
    return passages_->under(agent, place, [&](const CrossSection& it) { return it.width < width_needed; }) != nullptr;
}

double WaitPlaces::toll(std::uint32_t index, const MeshPoint& from, const MeshPoint& to, double width_needed,
                        bool is_leaving) {
    const Agent& agent = agents_[index];
    const double girth = girth_of(agent, *view_);
    double highest = 0;
    passages_->for_each_crossed(
        agent, from.polygon, plan(from.point), plan(to.point),
        [&](const CrossSection& section, double /*share*/, bool is_forwards) {
            if (!section.is_narrow_for(girth)) return;
            const Reservations::Use& against = reservations_->use_against({section, is_forwards});
            const bool meets_holder = against.holder != index && section.width < girth + against.holders_girth;
            if (meets_holder) highest = std::max(highest, against.penalty);
            if (reservations_->use_of({section, is_forwards}).leads_to_place)
                highest = std::max(highest, crowd_parameters.holders_place_penalty);
            // An agent that only joins a queue has no right to any passage.
            if (!is_leaving && (meets_holder || section.width < width_needed)) highest = infinity;
        });
    return highest;
}

double WaitPlaces::penalty(std::uint32_t index, const Spot& spot, double width_needed, bool is_leaving) {
    const Agent& agent = agents_[index];
    const Vec3& point = spot.place.point;
    const Disc loose = disc_of(agent, index, point, *view_, 1.9 * crowd_parameters.queue_spacing - 1);
    if (taken_.find(loose) != nullptr || !arrivals_->is_free(disc_of(agent, index, point, *view_), spot.place))
        return infinity;
    if (reservations_->holder_of_link_at(index, point, 1.3) != no_index) return infinity;
    if (is_in_passage(agent, spot.place, width_needed)) {
        const bool is_allowed = is_leaving && reservations_->holder_of_passage_at(index, spot.place) == no_index;
        return is_allowed ? crowd_parameters.narrow_penalty : infinity;
    }
    if (reservations_->holder_of_passage_at(index, spot.place) != no_index) return infinity;
    const bool is_in_mouth = passages_->is_in_mouth(agent, girth_of(agent, *view_), spot.place) ||
                             reservations_->holder_of_link_at(index, point, 2) != no_index;
    return is_in_mouth ? crowd_parameters.mouth_penalty : 0;
}

WaitPlaces::Outcome WaitPlaces::find_place(std::uint32_t index, std::uint32_t blocker, bool is_cornered) {
    Agent& agent = agents_[index];
    if (nodes_used_ > nodes_per_round + agents_.size() || view_->tick < agent.wait.retry_on) return Outcome::not_now;
    const double width_needed = girth_of(agent, *view_) + girth_of(agents_[blocker], *view_);
    const bool is_leaving = is_cornered || agent.phase != Phase::queuing ||
                            is_in_passage(agent, agent.location, width_needed) ||
                            holder_at(index, agent.location) != no_index;
    Spot found;
    const bool has_found =
        spots_.search({.terrain = view_->terrain_of(agent),
                       .costs = &view_->ground_of(agent).costs,
                       .origin = agent.location,
                       .spacing = std::max(2 * agent.radius() * crowd_parameters.queue_spacing, 0.05) / 2,
                       .most_nodes = nodes_per_search,
                       .toll = [&](const MeshPoint& from,
                                   const MeshPoint& to) { return toll(index, from, to, width_needed, is_leaving); },
                       .penalty =
                           [&](const Spot& spot) {
                               return is_cornered && spot.distance < 3 * agent.radius()
                                          ? infinity
                                          : penalty(index, spot, width_needed, is_leaving);
                           },
                       .take =
                           [&](const Spot& spot) {
                               found = spot;
                               return true;
                           }});
    nodes_used_ += spots_.nodes_used();
    const bool stays = !has_found || found.node == 0;
    if (stays && agent.phase == Phase::leaving) notify(agent, Event::left_the_way);
    if (!stays && is_leaving && agent.phase != Phase::leaving && agent.trip.place) {
        const bool is_rival = is_cornered || !agents_[blocker].transit.at_end.empty();
        agent.trip.upsets += is_rival ? crowd_parameters.upsets_per_leaving : 1;
    }
    if (!stays && is_leaving) notify(agent, Event::found_in_the_way);
    agent.wait.corridor = stays ? Corridor() : Corridor(spots_.way_to(found), found.place.point);
    agent.wait.place.reset();
    agent.trip.corners_ahead = 0;
    if (!has_found) {
        agent.wait.retry_on = view_->tick + crowd_parameters.retry_ticks;
        return Outcome::no_room;
    }
    if (agent.is_waiting()) agent.wait.place = found.place.point;
    taken_.add(disc_of(agent, index, found.place.point, *view_));
    return Outcome::found;
}

}  // namespace navscope
