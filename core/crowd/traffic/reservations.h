#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "core/crowd/traffic/disc_set.h"
#include "core/crowd/traffic/passages.h"

namespace navscope {

/// Who holds, waits for and asks for each cross-section and link in one round of turns. Agents are known by their
/// numbers, with `no_index` for nobody. Keeps its memory.
class Reservations {
public:
    /// Of one cross-section, in one direction.
    struct Use {
        /// The widest that has the turn.
        std::uint32_t holder = no_index;
        double holders_girth = 0;
        double holders_overrun = -infinity;
        /// For going against the holders.
        double penalty = 0;
        /// A holder will stop in the passage, here or further on.
        bool leads_to_place = false;

        /// One that has been refused. No newcomer with a priority number above `most_priority` may go before it.
        std::uint32_t waiter = no_index;
        double waiters_girth = 0;
        int most_priority = 0;

        /// The start of its list in `requests_`.
        std::uint32_t first_request = no_index;
    };
    struct Request {
        std::uint32_t agent = 0;
        const Traversal* crossing = nullptr;
        std::uint32_t next = no_index;
    };

    explicit Reservations(Passages& passages) : passages_(&passages) {}

    /// The other calls use these agents and this view until the next.
    void begin_round(std::span<const Agent> agents, const TickView& view);

    /// Valid until the next round.
    [[nodiscard]] std::array<Use, 2>& uses_of(const CrossSection& section);
    [[nodiscard]] Use& use_of(const Traversal& crossing) {
        return uses_of(crossing.section)[crossing.is_forwards ? 1 : 0];
    }
    [[nodiscard]] Use& use_against(const Traversal& crossing) {
        return uses_of(crossing.section)[crossing.is_forwards ? 0 : 1];
    }

    /// Notes that an agent asks for all of its transit, which must stay as it is while requests are looked up.
    void request(std::uint32_t index);
    /// An agent whose request to cross in either direction `accept` accepts.
    template <class Accept>
    [[nodiscard]] std::uint32_t find_request(const CrossSection& section, Accept accept) {
        for (const Use& use : uses_of(section)) {
            for (std::uint32_t at = use.first_request; at != no_index; at = requests_[at].next) {
                if (accept(requests_[at])) return requests_[at].agent;
            }
        }
        return no_index;
    }

    /// Gives an agent all of its transit.
    void hold(std::uint32_t index);

    /// One that holds a link whose arc touches the arc of a link in this agent's transit.
    [[nodiscard]] std::uint32_t holder_of_links(std::uint32_t index) const;
    /// One that holds a link whose arc comes within `scale` times this agent's radius of a point.
    [[nodiscard]] std::uint32_t holder_of_link_at(std::uint32_t index, const Vec3& point, double scale) const;
    /// One that holds a cross-section at this place, and could not pass this agent there.
    [[nodiscard]] std::uint32_t holder_of_passage_at(std::uint32_t index, const MeshPoint& place);

private:
    struct Entry {
        std::array<Use, 2> uses;
        std::uint64_t round = 0;
    };

    Passages* passages_;
    std::span<const Agent> agents_;
    const TickView* view_ = nullptr;
    std::uint64_t round_ = 0;
    std::unordered_map<std::uint64_t, Entry> entries_;
    std::size_t entries_in_use_ = 0;
    std::vector<Request> requests_;
    DiscSet arcs_;
};

}  // namespace navscope
