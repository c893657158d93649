#include "core/crowd/traffic/transit_finder.h"

#include <algorithm>

#include "core/crowd/motion/steering.h"

namespace navscope {
namespace {

/// An agent looks along its path again when it has gone this many radii.
constexpr double radii_between_looks = 3;

double passage_gap(const Agent& agent) {
    return agent.phase == Phase::leaving ? infinity : crowd_parameters.passage_gap_radii * agent.radius();
}

bool have_a_part_in_common(const Transit& first, const Transit& second) {
    const auto is_in_first = [&](const Traversal& crossing) {
        return std::ranges::any_of(first.crossings, [&](const Traversal& it) {
            return it.section.id == crossing.section.id && it.is_forwards == crossing.is_forwards;
        });
    };
    const auto lands_alike = [&](const Flight& flight) {
        return std::ranges::count(first.flights, flight.landing, &Flight::landing) > 0;
    };
    return std::ranges::any_of(second.flights, lands_alike) || std::ranges::any_of(second.crossings, is_in_first);
}

/// The cross-sections at a mouth fan out, and which of them an agent crosses depends on where it comes from. The
/// narrowest is the same for all.
Vec2 entrance_of(const Transit& transit, double radius) {
    if (transit.is_empty()) return Vec2{0};
    if (transit.crossings.empty() || transit.link_distance < transit.crossings.front().distance)
        return plan(transit.flights.front().take_off);
    const CrossSection* narrowest = &transit.crossings.front().section;
    for (const Traversal& crossing : transit.crossings) {
        if (crossing.distance > transit.crossings.front().distance + 3 * radius) break;
        if (crossing.section.width < narrowest->width - 0.01) narrowest = &crossing.section;
    }
    return narrowest->middle;
}

}  // namespace

double distance_to_transit(const Agent& agent) {
    const Transit& transit = agent.transit;
    double distance = transit.link_distance;
    if (!transit.crossings.empty()) distance = std::min(distance, transit.crossings.front().distance);
    if (!transit.at_end.empty()) distance = std::min(distance, transit.at_end.front().distance);
    return distance_now(agent, distance);
}

double asking_distance(const Agent& agent) {
    return (crowd_parameters.mouth_radii + 1) * agent.radius() + braking_distance(agent.movement) +
           agent.movement.speed * 2 * crowd_parameters.ticks_between_rounds * tick_seconds;
}

void TransitFinder::add_crossings(const Agent& agent, const Corridor::Stretch& stretch, double girth, double walked,
                                  double& horizon) {
    // A path that crosses a line and comes back does so within a few crossings.
    constexpr std::size_t most_between = 24;
    const double length = glm::distance(stretch.from, stretch.to);
    in_stretch_.clear();
    passages_->for_each_crossed(agent, stretch.polygon, stretch.from, stretch.to,
                                [&](const CrossSection& section, double share, bool is_forwards) {
                                    if (section.is_narrow_for(girth))
                                        in_stretch_.push_back({section, is_forwards, walked + share * length});
                                });
    std::ranges::sort(in_stretch_, {}, [](const Traversal& it) { return std::pair(it.distance, it.section.id); });
    std::vector<Traversal>& crossings = found_.crossings;
    for (const Traversal& crossing : in_stretch_) {
        if (crossing.distance > horizon) return;
        const auto recent = crossings.end() - static_cast<std::ptrdiff_t>(std::min(most_between, crossings.size()));
        const auto earlier = std::find_if(recent, crossings.end(),
                                          [&](const Traversal& it) { return it.section.id == crossing.section.id; });
        if (earlier == crossings.end()) {
            crossings.push_back(crossing);
        } else if (earlier->is_forwards != crossing.is_forwards) {
            crossings.erase(earlier);
        }
        horizon = std::min(crossing.distance + passage_gap(agent), crowd_parameters.longest_turn);
    }
}

void TransitFinder::note_end(const Agent& agent, const TickView& view, Vec2 comes_from, double walked) {
    const Trip& trip = agent.trip;
    const MeshPoint end{trip.corridor.last_polygon(), trip.corridor.end()};
    for (Traversal& crossing : found_.crossings) {
        if (walked - crossing.distance < 4 * agent.radius())
            crossing.overrun = std::abs(crossing.section.ahead(plan(end.point)));
    }
    // One of a group does not know yet where it will stop.
    if (agent.is_on_patrol() || (!trip.place && trip.group_size > 1)) return;
    const double girth = girth_of(agent, view);
    static_cast<void>(passages_->under(agent, end, [&](const CrossSection& section) {
        const bool is_forwards = section.ahead(plan(end.point)) > section.ahead(comes_from);
        const double overrun = section.ahead(plan(end.point)) * (is_forwards ? 1 : -1);
        if (section.is_narrow_for(girth)) found_.at_end.push_back({section, is_forwards, walked - overrun});
        return false;
    }));
}

void TransitFinder::find(Agent& agent, const TickView& view) {
    Transit& transit = agent.transit;
    const bool is_leaving = agent.phase == Phase::leaving;
    const bool looks_far = transit.has_turn || agent.is_waiting() || agent.traffic.meets_queue;
    double horizon = asking_distance(agent) + radii_between_looks * agent.radius();
    if (looks_far) horizon = std::max(horizon, crowd_parameters.longest_queue);
    if (is_leaving || agent.phase == Phase::crossing) horizon = passage_gap(agent);
    found_.crossings.clear();
    found_.flights.clear();
    found_.at_end.clear();
    found_.link_distance = infinity;
    if (agent.phase == Phase::crossing) found_.flights.push_back(agent.flight());

    const Corridor& corridor = is_leaving ? agent.wait.corridor : agent.trip.corridor;
    const double girth = girth_of(agent, view);
    double walked = 0;
    Vec2 comes_from = agent.position();
    corridor.for_each_stretch(view.mesh_of(agent), agent.position(), [&](const Corridor::Stretch& stretch) {
        add_crossings(agent, stretch, girth, walked, horizon);
        walked += glm::distance(stretch.from, stretch.to);
        if (glm::distance(stretch.from, plan(corridor.end())) > 2 * agent.radius()) comes_from = stretch.from;
        if (stretch.flight && walked <= horizon) {
            found_.flights.push_back(*stretch.flight);
            found_.link_distance = std::min(found_.link_distance, walked);
            horizon = walked + passage_gap(agent);
        }
        return walked <= horizon;
    });
    if (walked <= horizon && !is_leaving && corridor.has_polygons()) note_end(agent, view, comes_from, walked);

    if (!have_a_part_in_common(transit, found_)) {
        transit.has_turn = transit.is_inside = transit.has_no_room = false;
        transit.refused_ticks = 0;
    }
    transit.crossings = found_.crossings;
    transit.flights = found_.flights;
    transit.at_end = found_.at_end;
    transit.link_distance = found_.link_distance;
    transit.entrance = entrance_of(found_, agent.radius());
    transit.found_at = agent.position();
    transit.found_on = view.tick;
    transit.is_stale = false;
}

void TransitFinder::refresh(Agent& agent, const TickView& view) {
    Transit& transit = agent.transit;
    const double moved = glm::distance(transit.found_at, agent.position());
    // In a crowd it may be pushed back and forth over a line, and come no further.
    const bool is_old = moved > agent.radius() / 4 && view.tick >= transit.found_on + crowd_parameters.retry_ticks;
    const bool has_met_queue = agent.traffic.meets_queue && transit.is_empty() &&
                               view.tick >= transit.found_on + 2 * crowd_parameters.ticks_between_rounds;
    if (transit.is_stale || is_old || has_met_queue || moved > radii_between_looks * agent.radius())
        return find(agent, view);
    std::erase_if(transit.crossings, [&](const Traversal& crossing) {
        return crossing.distance < moved + 2 * agent.radius() &&
               (crossing.section.ahead(agent.position()) > 0) == crossing.is_forwards &&
               crossing.section.beside(agent.position()) < 2 * agent.radius();
    });
}

}  // namespace navscope
