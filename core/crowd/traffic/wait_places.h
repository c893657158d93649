#pragma once

#include <cstdint>
#include <span>

#include "core/crowd/traffic/arrival_places.h"
#include "core/crowd/traffic/reservations.h"

namespace navscope {

/// Finds places for agents that wait for a turn or stand in the way of one. Keeps its memory.
class WaitPlaces {
public:
    WaitPlaces(Passages& passages, ArrivalPlaces& arrivals, Reservations& reservations)
        : passages_(&passages), arrivals_(&arrivals), reservations_(&reservations) {}

    /// The other calls use these agents and this view until the next.
    void begin_round(std::span<Agent> agents, const TickView& view);

    /// The agent that has the turn where this one would stand, or `no_index`.
    [[nodiscard]] std::uint32_t holder_at(std::uint32_t index, const MeshPoint& place);
    /// Whether the agent has a place to wait, and that is still out of everybody's way.
    [[nodiscard]] bool has_good_place(std::uint32_t index);

    enum class Outcome : std::uint8_t { found, no_room, not_now };
    /// Sends the agent to the nearest place where `blocker` can pass it. One that is in a passage, in the way or
    /// cornered starts leaving. Searches that a round has no time for are left to the next.
    Outcome find_place(std::uint32_t index, std::uint32_t blocker, bool is_cornered);

private:
    [[nodiscard]] double toll(std::uint32_t index, const MeshPoint& from, const MeshPoint& to, double width_needed,
                              bool is_leaving);
    [[nodiscard]] double penalty(std::uint32_t index, const Spot& spot, double width_needed, bool is_leaving);
    [[nodiscard]] bool is_in_passage(const Agent& agent, const MeshPoint& place, double width_needed);

    Passages* passages_;
    ArrivalPlaces* arrivals_;
    Reservations* reservations_;
    std::span<Agent> agents_;
    const TickView* view_ = nullptr;
    DiscSet taken_;
    std::size_t nodes_used_ = 0;
    SpotFinder spots_;
};

}  // namespace navscope
