#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/search/trace/trace.h"

namespace navscope {

/// The state of a search after any number of its trace's steps. Moving costs a little for each step passed, forwards
/// or backwards.
///
/// An entry is a step that opened a node, named by its place in `Trace::search`; it holds the node's place and costs.
class TraceCursor {
public:
    enum class State : std::uint8_t {
        /// Not yet made, or replaced, or thrown away; also every step that is no entry.
        absent,
        open,
        /// Replaced by a better way, but still waiting in a lazy open list.
        stale,
        closed,
    };

    /// The trace must outlast the cursor. Starts before the first step.
    explicit TraceCursor(const Trace& trace);

    /// Goes to just after `steps` steps, or to the end.
    void seek(std::size_t steps);
    [[nodiscard]] std::size_t position() const { return position_; }

    /// By entry, for the search's steps so far.
    [[nodiscard]] std::span<const State> states() const { return std::span(states_).first(searched()); }
    /// The open and stale entries, in the order in which they would be taken.
    [[nodiscard]] std::vector<std::uint32_t> open_list() const;
    /// The entry that was last expanded.
    [[nodiscard]] std::optional<std::uint32_t> current() const;
    /// The steps since then that tried its neighbours.
    [[nodiscard]] std::span<const SearchStep> just_tried() const;
    /// The positions from the start to the current entry.
    [[nodiscard]] std::vector<Vec3> best_so_far() const;

    /// The funnel's last step, once the search's are over.
    [[nodiscard]] const FunnelStep* funnel() const;
    /// The start, the corners that the funnel has made so far, and the end once it has finished.
    [[nodiscard]] std::vector<Vec3> funnel_corners() const;

    bool operator==(const TraceCursor&) const = default;

private:
    [[nodiscard]] std::size_t searched() const { return std::min(position_, trace_->search.size()); }
    [[nodiscard]] std::size_t after_last_expansion() const;
    void apply(std::size_t index);
    void undo(std::size_t index);

    const Trace* trace_;
    std::size_t position_ = 0;
    std::vector<State> states_;
    /// By step: what its earlier entry was before it, while the step is applied.
    std::vector<State> replaced_;
};

/// The places in `Trace::search` of the steps that concern a polygon.
[[nodiscard]] std::vector<std::uint32_t> history_of(const Trace& trace, PolygonId polygon);

/// The same for a node by its number, which is how a cell's is found.
[[nodiscard]] std::vector<std::uint32_t> history_of_node(const Trace& trace, std::uint32_t node);

}  // namespace navscope
