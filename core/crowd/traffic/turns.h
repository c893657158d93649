#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/crowd/traffic/transit_finder.h"
#include "core/crowd/traffic/wait_places.h"

namespace navscope {

/// Decides who may go through each narrow passage and link, and sends everybody else out of their way. Any number of
/// agents may hold a passage in one direction, and one at a time a link. docs/architecture.md has the argument for
/// progress. Keeps its memory, but nothing of a run.
class Turns {
public:
    Turns(Passages& passages, ArrivalPlaces& arrivals)
        : passages_(&passages),
          arrivals_(&arrivals),
          transits_(passages),
          reservations_(passages),
          wait_places_(passages, arrivals, reservations_) {}

    /// Decides everything afresh. `arrivals` must have been updated on this tick.
    void run_round(std::span<Agent> agents, const TickView& view);

private:
    struct Refusal {
        std::uint32_t agent = 0;
        std::uint32_t blocker = no_index;
        WaitCause cause = WaitCause::passage_held;
    };

    [[nodiscard]] std::uint32_t awaited_by(const Agent& agent) const;
    void ask(std::uint32_t index);
    [[nodiscard]] bool is_in_passage(const Agent& agent);
    void note_whether_inside(Agent& agent);
    [[nodiscard]] Refusal refusal_of(std::uint32_t index);
    [[nodiscard]] bool swap_if_alike(Agent& first, Agent& second);
    [[nodiscard]] bool must_let_pass(std::uint32_t index, const Traversal& own, const Reservations::Request& request);
    [[nodiscard]] std::uint32_t one_who_goes_further(std::uint32_t index);
    void give_turn(std::uint32_t index);
    void refuse(const Refusal& refusal);
    void send_to_wait(const Refusal& refusal);
    void note_wait(const Refusal& refusal, WaitPlaces::Outcome outcome);
    void free_from_corner(std::uint32_t index);
    void clear_the_way(std::uint32_t index);

    Passages* passages_;
    ArrivalPlaces* arrivals_;
    TransitFinder transits_;
    Reservations reservations_;
    WaitPlaces wait_places_;

    std::span<Agent> agents_;
    const TickView* view_ = nullptr;
    /// Each agent's number, after its place in the order.
    std::vector<std::pair<std::uint64_t, std::uint32_t>> askers_;
    std::vector<Refusal> refusals_;
    /// By agent: the one that goes further, for which it waits. These never form a ring.
    std::vector<std::uint32_t> lets_go_first_;
};

}  // namespace navscope
