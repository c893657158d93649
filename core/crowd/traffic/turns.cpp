#include "core/crowd/traffic/turns.h"

#include <algorithm>

#include "core/crowd/right_of_way.h"

namespace navscope {
namespace {

/// Turns are given in this order, and within each standing by precedence.
enum class Standing : std::uint8_t {
    /// It is on a link, or leaving a passage. It is never refused.
    committed,
    /// It can wait nowhere, as in a full dead end.
    has_no_room,
    inside_with_turn,
    inside,
    has_turn,
    newcomer,
};

Standing standing_of(const Agent& agent, std::uint32_t tick) {
    const Transit& transit = agent.transit;
    if (agent.phase == Phase::leaving || agent.phase == Phase::crossing) return Standing::committed;
    if (tick < agent.traffic.gives_up_until) return Standing::newcomer;
    if (transit.has_no_room) return Standing::has_no_room;
    if (transit.is_inside) return transit.has_turn ? Standing::inside_with_turn : Standing::inside;
    return transit.has_turn ? Standing::has_turn : Standing::newcomer;
}

/// It goes to the back of every order, so that those who could not make room for it get their chance.
void give_up_right_of_way(Agent& agent, std::span<Agent> agents, std::uint32_t tick) {
    Traffic& traffic = agent.traffic;
    traffic.futile_ticks = 0;
    // When giving up has not helped, it is wedged between others, and backs out as a cornered agent does.
    const bool is_again = traffic.gives_up_until > 0 && tick < traffic.gives_up_until + crowd_parameters.relapse_ticks;
    const Agent* const nearest = traffic.known_count > 0 ? agent_with_id(agents, traffic.known.front()) : nullptr;
    if (is_again && nearest != nullptr && nearest->takes_turns()) {
        traffic.waits_for = nearest->id;
        traffic.cornered_ticks = crowd_parameters.cornered_ticks + 1;
    }
    traffic.ticket = tick;
    traffic.gives_up_until = tick + crowd_parameters.futile_ticks;
    agent.transit.end_turn();
    agent.transit.has_no_room = false;
    Trip& trip = agent.trip;
    if (agent.phase == Phase::walking && trip.place &&
        glm::distance(*trip.place, agent.location.point) < 4 * agent.radius())
        trip.place_fault = Trip::PlaceFault::unreachable;
    notify(agent, Event::interrupted);
}

}  // namespace

std::uint32_t Turns::awaited_by(const Agent& agent) const {
    const Agent* const other = agent.traffic.waits_for ? agent_with_id(agents_, *agent.traffic.waits_for) : nullptr;
    return other != nullptr ? static_cast<std::uint32_t>(other - agents_.data()) : no_index;
}

bool Turns::is_in_passage(const Agent& agent) {
    const double girth = girth_of(agent, *view_);
    const auto is_narrow = [&](const CrossSection& section) { return section.is_narrow_for(girth); };
    return passages_->under(agent, agent.location, is_narrow) != nullptr;
}

void Turns::note_whether_inside(Agent& agent) {
    Transit& transit = agent.transit;
    if (transit.has_turn && transit.is_inside && !transit.is_empty()) return;
    const bool is_at_link = transit.has_turn && distance_now(agent, transit.link_distance) < 2 * agent.radius();
    transit.is_inside = is_at_link || (distance_to_transit(agent) < 3 * agent.radius() && is_in_passage(agent));
}

void Turns::ask(std::uint32_t index) {
    Agent& agent = agents_[index];
    Transit& transit = agent.transit;
    if (agent.is_at_rest()) return;
    if (agent.traffic.futile_ticks > crowd_parameters.futile_ticks) give_up_right_of_way(agent, agents_, view_->tick);
    if (agent.is_at_rest()) return;
    transits_.refresh(agent, *view_);
    if (agent.phase == Phase::leaving && transit.is_empty() && agent.wait.cause != WaitCause::link_held &&
        agent.wait.cause != WaitCause::cornered && agent.trip.corridor.leads_somewhere() && !is_in_passage(agent)) {
        notify(agent, Event::left_the_way);
        transits_.refresh(agent, *view_);
    }
    if (agent.phase == Phase::queuing && agent.wait.cause == WaitCause::others_go_further)
        lets_go_first_[index] = awaited_by(agent);
    const double distance = distance_to_transit(agent);
    const bool is_near = distance < asking_distance(agent) || (agent.traffic.meets_queue && distance < infinity);
    const bool may_end_on_link = agent.trip.has_been_there && !view_->mesh_of(agent).link_table().lanes.empty();
    if (agent.phase == Phase::walking && !transit.has_turn && !is_near && !may_end_on_link) return;
    note_whether_inside(agent);
    if (!transit.is_empty()) agent.traffic.ticket = std::min(agent.traffic.ticket, view_->tick);
    askers_.emplace_back(ranked(standing_of(agent, view_->tick), precedence_of(agent, index)), index);
    if (agent.phase != Phase::leaving) reservations_.request(index);
}

/// Two with one goal need not pass each other. Returns whether they are such a pair.
bool Turns::swap_if_alike(Agent& first, Agent& second) {
    if (!ArrivalPlaces::are_interchangeable(first, second)) return false;
    const auto can_swap = [](const Agent& it) { return it.trip.place && (it.is_at_rest() || !it.transit.is_stale); };
    if (can_swap(first) && can_swap(second)) arrivals_->swap_places(first, second);
    return true;
}

bool Turns::must_let_pass(std::uint32_t index, const Traversal& own, const Reservations::Request& request) {
    Agent& agent = agents_[index];
    Agent& other = agents_[request.agent];
    if (request.agent == index || own.section.width >= girth_of(agent, *view_) + girth_of(other, *view_) ||
        !request.crossing->passes(plan(agent.trip.corridor.end()), agent.radius()))
        return false;
    if (request.crossing->is_forwards == own.is_forwards) {
        const double lead = distance_now(agent, own.distance) - distance_now(other, request.crossing->distance);
        const bool is_ahead = agent.transit.is_inside && lead < 0;
        if (is_ahead && swap_if_alike(agent, other)) return false;
        // Outside the passage, either may still overtake the other.
        if (other.transit.has_turn && other.transit.is_inside &&
            lead > (agent.transit.is_inside ? 1 : 3) * agent.radius())
            return false;
    }
    if (agent.transit.has_turn || ArrivalPlaces::are_interchangeable(agent, other)) return false;
    std::uint32_t first = request.agent;
    for (std::size_t steps = 0; first != index && first != no_index && steps < askers_.size(); ++steps)
        first = lets_go_first_[first];
    return first == no_index;
}

/// One that has yet to pass the place in a passage where this agent will stop.
std::uint32_t Turns::one_who_goes_further(std::uint32_t index) {
    for (const Traversal& own : agents_[index].transit.at_end) {
        const std::uint32_t found = reservations_.find_request(
            own.section, [&](const Reservations::Request& request) { return must_let_pass(index, own, request); });
        if (found != no_index) return lets_go_first_[index] = found;
    }
    return no_index;
}

Turns::Refusal Turns::refusal_of(std::uint32_t index) {
    const Agent& agent = agents_[index];
    const Standing standing = standing_of(agent, view_->tick);
    Refusal refusal{index};
    lets_go_first_[index] = no_index;
    if (standing == Standing::committed) return refusal;
    if (const std::uint32_t further = one_who_goes_further(index); further != no_index)
        return {index, further, WaitCause::others_go_further};
    const double girth = girth_of(agent, *view_);
    for (const Traversal& crossing : agent.transit.crossings) {
        const Reservations::Use& against = reservations_.use_against(crossing);
        const double width = crossing.section.width;
        if (against.holder != no_index && width < girth + against.holders_girth)
            return {index, against.holder, WaitCause::passage_held};
        if (standing == Standing::newcomer && against.waiter != no_index && width < girth + against.waiters_girth &&
            agent.movement.priority > against.most_priority)
            refusal = {index, against.waiter, WaitCause::others_waiting};
    }
    std::uint32_t blocker = reservations_.holder_of_links(index);
    if (blocker == no_index && agent.trip.has_been_there && agent.trip.place)
        blocker = reservations_.holder_of_link_at(index, *agent.trip.place, 1);
    return blocker != no_index ? Refusal{index, blocker, WaitCause::link_held} : refusal;
}

void Turns::give_turn(std::uint32_t index) {
    Agent& agent = agents_[index];
    Transit& transit = agent.transit;
    if (agent.phase == Phase::queuing) notify(agent, Event::turn_given);
    transit.has_turn = !transit.is_empty() && agent.phase != Phase::leaving;
    transit.refused_ticks = 0;
    const bool passes = transit.is_inside || transit.has_no_room || agent.phase == Phase::crossing;
    if (transit.has_turn && passes && !agent.is_by_its_place())
        transit.exits_until = view_->tick + crowd_parameters.exit_ticks;
    reservations_.hold(index);
}

void Turns::refuse(const Refusal& refusal) {
    Agent& agent = agents_[refusal.agent];
    Agent& blocker = agents_[refusal.blocker];
    Transit& transit = agent.transit;
    const bool meet_inside = refusal.cause == WaitCause::passage_held && transit.is_inside &&
                             agent.phase == Phase::walking && blocker.phase == Phase::walking &&
                             transit.crossings.back().overrun < infinity;
    if (meet_inside && agent.trip.place && blocker.trip.place && swap_if_alike(agent, blocker)) return;
    notify(agent, Event::turn_refused);
    refusals_.push_back(refusal);
    const bool is_held = refusal.cause == WaitCause::passage_held || refusal.cause == WaitCause::link_held;
    transit.refused_ticks = is_held ? transit.refused_ticks + crowd_parameters.ticks_between_rounds : 0;
    if (!is_held) return;
    // A lower priority number takes the turn from one that has not begun to use it, on the next round.
    if (agent.movement.priority < blocker.movement.priority && !blocker.transit.is_inside &&
        precedence_of(agent, refusal.agent) < precedence_of(blocker, refusal.blocker))
        blocker.transit.has_turn = false;
    const int most_priority = transit.refused_ticks >= crowd_parameters.overdue_ticks ? -1 : agent.movement.priority;
    const double girth = girth_of(agent, *view_);
    for (const Traversal& crossing : transit.crossings) {
        Reservations::Use& use = reservations_.use_of(crossing);
        use.waiters_girth = std::max(use.waiters_girth, girth);
        if (use.waiter != no_index && use.most_priority <= most_priority) continue;
        use.waiter = refusal.agent;
        use.most_priority = most_priority;
    }
}

void Turns::send_to_wait(const Refusal& refusal) {
    Agent& agent = agents_[refusal.agent];
    const WaitPlaces::Outcome outcome = wait_places_.has_good_place(refusal.agent)
                                            ? WaitPlaces::Outcome::not_now
                                            : wait_places_.find_place(refusal.agent, refusal.blocker, false);
    if (outcome == WaitPlaces::Outcome::no_room && !agent.is_at_rest()) agent.transit.has_no_room = true;
    note_wait(refusal, outcome);
}

void Turns::note_wait(const Refusal& refusal, WaitPlaces::Outcome outcome) {
    Agent& agent = agents_[refusal.agent];
    if (!agent.is_waiting()) return;
    agent.traffic.waits_for = agents_[refusal.blocker].id;
    agent.wait.cause = refusal.cause;
    if (outcome != WaitPlaces::Outcome::found || agent.phase != Phase::leaving) return;
    // Those who leave after it must not come the other way.
    agent.transit.is_stale = true;
    transits_.refresh(agent, *view_);
    reservations_.hold(refusal.agent);
}

void Turns::free_from_corner(std::uint32_t index) {
    Agent& agent = agents_[index];
    const std::uint32_t pusher = awaited_by(agent);
    if (pusher == no_index) return;
    const WaitPlaces::Outcome outcome = wait_places_.find_place(index, pusher, true);
    if (outcome == WaitPlaces::Outcome::not_now) return;
    agent.traffic.cornered_ticks = 0;
    note_wait({index, pusher, WaitCause::cornered}, outcome);
}

/// For an agent that asks for no turn.
void Turns::clear_the_way(std::uint32_t index) {
    Agent& agent = agents_[index];
    const bool is_leaving = agent.phase == Phase::leaving;
    if (is_leaving && wait_places_.has_good_place(index)) return;
    const bool has_way = agent.wait.corridor.has_polygons();
    const MeshPoint place =
        has_way ? MeshPoint{agent.wait.corridor.last_polygon(), agent.wait.corridor.end()} : agent.location;
    const std::uint32_t holder = wait_places_.holder_at(index, place);
    if (holder == no_index) {
        if (is_leaving) notify(agent, Event::interrupted);
        return;
    }
    Agent& other = agents_[holder];
    const bool is_on_link = reservations_.holder_of_link_at(index, place.point, 1) != no_index;
    if (agent.phase == Phase::resting && !is_on_link && other.phase == Phase::walking && swap_if_alike(agent, other))
        return;
    send_to_wait({index, holder, is_on_link ? WaitCause::link_held : WaitCause::passage_held});
}

void Turns::run_round(std::span<Agent> agents, const TickView& view) {
    agents_ = agents;
    view_ = &view;
    reservations_.begin_round(agents, view);
    askers_.clear();
    refusals_.clear();
    lets_go_first_.assign(agents.size(), no_index);
    const auto takes_part = [](const Agent& agent) { return agent.location.polygon.valid() && agent.takes_turns(); };
    for (std::uint32_t index = 0; index < agents.size(); ++index) {
        if (takes_part(agents[index])) {
            ask(index);
        } else if (agents[index].is_waiting() || agents[index].transit.has_turn) {
            agents[index].transit = {};
            notify(agents[index], agents[index].phase == Phase::crossing ? Event::took_off : Event::interrupted);
        }
    }
    std::ranges::sort(askers_);
    for (const auto& [order, index] : askers_) {
        const Refusal refusal = refusal_of(index);
        refusal.blocker == no_index ? give_turn(index) : refuse(refusal);
    }
    wait_places_.begin_round(agents, view);
    for (std::uint32_t index = 0; index < agents.size(); ++index) {
        const Agent& agent = agents[index];
        if (takes_part(agent) && (agent.is_at_rest() || agent.phase == Phase::leaving)) clear_the_way(index);
    }
    for (const Refusal& refusal : refusals_) send_to_wait(refusal);
    for (std::uint32_t index = 0; index < agents.size(); ++index) {
        const Agent& agent = agents[index];
        if (agent.traffic.cornered_ticks > crowd_parameters.cornered_ticks && takes_part(agent) && agent.is_on_foot())
            free_from_corner(index);
    }
}

}  // namespace navscope
