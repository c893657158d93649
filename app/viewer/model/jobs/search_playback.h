#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "app/viewer/model/jobs/shown_path.h"
#include "app/viewer/model/view/search_view.h"
#include "core/search/trace/trace_cursor.h"

namespace navscope::viewer {

/// A trace at the step that the user has chosen. A site is what gets a colour in the view: a polygon, or for the grid
/// search a cell, by its number. It may have any number of entries.
class SearchPlayback {
public:
    struct Range {
        double low = infinity;
        double high = -infinity;
    };

    /// `shown` must have a trace.
    explicit SearchPlayback(const ShownPath& shown);

    void follow(const SearchView& view);

    [[nodiscard]] const Trace& trace() const { return *trace_; }
    [[nodiscard]] const NavMesh& mesh() const { return *mesh_; }
    /// Null unless the search is over cells.
    [[nodiscard]] const CellGrid* cells() const { return cells_.get(); }
    [[nodiscard]] const TraceCursor& cursor() const { return cursor_; }
    [[nodiscard]] bool finished() const { return cursor_.position() == trace_->size(); }
    /// The cursor's, kept from frame to frame.
    [[nodiscard]] const std::vector<std::uint32_t>& open_list() const { return open_list_; }
    [[nodiscard]] std::size_t closed_count() const { return closed_count_; }

    [[nodiscard]] std::uint32_t site_of(const SearchStep& step) const;
    [[nodiscard]] std::optional<std::uint32_t> site_at(const std::optional<Vec3>& point) const;
    [[nodiscard]] std::optional<std::uint32_t> inspected() const { return inspected_; }
    /// The steps that concern the inspected site.
    [[nodiscard]] const std::vector<std::uint32_t>& history() const { return history_; }
    /// The position just after the next of those steps, or after the first when none is left.
    [[nodiscard]] std::optional<std::size_t> next_visit() const;

    /// Over the whole search, so that a node keeps its colour from step to step.
    [[nodiscard]] Range range_of(NodeColouring colouring) const { return ranges_[static_cast<std::size_t>(colouring)]; }
    /// The lowest and highest sites that the search opens.
    [[nodiscard]] std::pair<std::uint32_t, std::uint32_t> site_span() const { return site_span_; }

private:
    std::shared_ptr<const Trace> trace_;
    std::shared_ptr<const NavMesh> mesh_;
    std::shared_ptr<const CellGrid> cells_;
    TraceCursor cursor_;
    std::vector<std::uint32_t> open_list_;
    std::size_t closed_count_ = 0;
    std::optional<std::uint32_t> inspected_;
    std::vector<std::uint32_t> history_;
    std::array<Range, 4> ranges_;
    std::pair<std::uint32_t, std::uint32_t> site_span_{no_index, 0};
};

/// The step's g, h or f.
[[nodiscard]] inline double cost_of(const SearchStep& step, NodeColouring colouring) {
    if (colouring == NodeColouring::g) return step.g;
    return colouring == NodeColouring::h ? step.h : step.f();
}

}  // namespace navscope::viewer
