#pragma once

#include <cstdint>

namespace navscope {

struct Agent;

/// An agent's state machine. It is in one phase at a time, and only `notify` changes that.
enum class Phase : std::uint8_t {
    /// It has no destination.
    idle,
    /// It has a destination, and no path yet.
    planning,
    /// It follows its path.
    walking,
    /// It has been refused a turn at a narrow passage or a link. It goes to a place in the queue, and waits there.
    queuing,
    /// It is in the way of another agent's turn, and goes to a place where it is not. Nothing interrupts that.
    leaving,
    /// It is on a link.
    crossing,
    /// It is at its place, or can get no nearer.
    resting,
};

enum class Event : std::uint8_t {
    /// Its destination, its path or its place is another.
    trip_changed,
    reached_end,
    /// It has been pushed off its place.
    displaced,
    turn_refused,
    turn_given,
    /// It stands where another agent has the turn.
    found_in_the_way,
    /// It has got out of that agent's way.
    left_the_way,
    took_off,
    landed,
    /// What it was doing cannot go on: its ground has changed, or it gets nowhere.
    interrupted,
};

/// Takes the agent to the phase that follows from the event, and drops what belonged to the phase before.
void notify(Agent& agent, Event event);

}  // namespace navscope
