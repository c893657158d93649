#pragma once

#include <cstdint>

#include "core/crowd/agent.h"

// One order settles every conflict between agents: at a passage, and where they meet. An agent that makes room for
// another takes over that one's right of way, so a claim passes through a crowd. That is the priority inheritance of
// Okumura, Machida, Défago and Tamura (2019).

namespace navscope {

/// A right of way passes through fewer agents than this. Its lowest bits count them.
inline constexpr RightOfWay inheritance_depths = 64;
inline constexpr unsigned precedence_bits = 52;

/// By `number` and priority, and then by the agent's own number. With `no_index`, only by priority.
[[nodiscard]] inline std::uint64_t precedence_from(std::uint32_t number, const Agent& agent, std::uint32_t index) {
    constexpr unsigned index_bits = 17;
    static_assert(most_agents <= 1U << index_bits);
    const std::uint64_t sum = number + std::uint64_t{crowd_parameters.ticks_per_priority} * agent.movement.priority;
    return sum << index_bits | (number == no_index ? 0 : index);
}

/// By priority and time waited.
[[nodiscard]] inline std::uint64_t precedence_of(const Agent& agent, std::uint32_t index) {
    return precedence_from(agent.traffic.ticket, agent, index);
}

/// `precedence_of` within the first of a few ranks.
template <class AnyRank>
[[nodiscard]] std::uint64_t ranked(AnyRank rank, std::uint64_t precedence) {
    return static_cast<std::uint64_t>(rank) << precedence_bits | precedence;
}

/// Whether it is in a passage on its turn, or just out of it.
[[nodiscard]] inline bool is_passing_through(const Agent& agent, std::uint32_t tick) {
    return agent.phase == Phase::walking && tick < agent.transit.exits_until;
}

/// The first part of a right of way.
enum class Rank : std::uint8_t {
    leaving,
    passing_through,
    entering,
    walking,
    returning_to_place,
    joining_queue,
    given_up
};

[[nodiscard]] inline Rank rank_of(RightOfWay right_of_way) {
    return static_cast<Rank>(right_of_way / inheritance_depths >> precedence_bits);
}

/// Its own, and not one that it has inherited.
[[nodiscard]] inline RightOfWay right_of_way_of(const Agent& agent, std::uint32_t index, std::uint32_t tick) {
    if (!agent.is_under_way()) return no_right_of_way;
    std::uint64_t precedence = precedence_of(agent, index);
    Rank rank = agent.trip.has_been_there ? Rank::returning_to_place : Rank::walking;
    if (agent.phase != Phase::leaving && tick < agent.traffic.gives_up_until) {
        rank = Rank::given_up;
    } else if (agent.is_waiting()) {
        rank = agent.phase == Phase::leaving ? Rank::leaving : Rank::joining_queue;
    } else if (is_passing_through(agent, tick)) {
        rank = Rank::passing_through;
    } else if (agent.transit.has_turn && !agent.is_by_its_place()) {
        // Those who have the turn enter in the order in which they stand, so nobody pushes from behind.
        const double steps = glm::distance(agent.position(), agent.transit.entrance) / crowd_parameters.on_the_spot;
        rank = Rank::entering;
        precedence = precedence_from(static_cast<std::uint32_t>(std::min(steps, 1e9)), agent, index);
    }
    return ranked(rank, precedence) * inheritance_depths;
}

}  // namespace navscope
