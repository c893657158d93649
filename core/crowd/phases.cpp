#include "core/crowd/phases.h"

#include "core/crowd/agent.h"

namespace navscope {
namespace {

/// The phase that it would be in if there were no other agents.
Phase phase_of_trip(const Agent& agent) {
    const Trip& trip = agent.trip;
    if (!trip.destination) return Phase::idle;
    if (!trip.corridor.leads_somewhere()) return trip.has_answer ? Phase::resting : Phase::planning;
    if (trip.has_no_place) return Phase::resting;
    return agent.phase == Phase::resting && trip.place && !agent.is_displaced() ? Phase::resting : Phase::walking;
}

Phase phase_after(const Agent& agent, Event event) {
    const Phase own = phase_of_trip(agent);
    switch (event) {
        case Event::trip_changed:
            if (agent.phase == Phase::leaving || agent.phase == Phase::crossing) return agent.phase;
            return agent.phase == Phase::queuing && own == Phase::walking ? Phase::queuing : own;
        case Event::reached_end:
            return Phase::resting;
        case Event::turn_refused:
            return Phase::queuing;
        case Event::found_in_the_way:
            return Phase::leaving;
        case Event::left_the_way:
            return own == Phase::walking ? Phase::queuing : own;
        case Event::took_off:
            return Phase::crossing;
        case Event::displaced:
        case Event::turn_given:
        case Event::landed:
        case Event::interrupted:
            break;
    }
    return own;
}

}  // namespace

void notify(Agent& agent, Event event) {
    const Phase next = phase_after(agent, event);
    if (next == agent.phase && event != Event::trip_changed && event != Event::interrupted) return;
    agent.phase = next;
    agent.trip.corners_ahead = 0;
    agent.transit.is_stale = true;
    if (!agent.is_waiting()) agent.wait = {};
    if (agent.is_waiting() || agent.is_at_rest()) agent.transit.end_turn();
    if (agent.is_at_rest()) {
        agent.transit = {};
        agent.traffic.ticket = no_index;
    }
}

}  // namespace navscope
