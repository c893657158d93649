#include "app/viewer/model/jobs/search_playback.h"

#include <algorithm>

#include "core/mesh/locate.h"

namespace navscope::viewer {

SearchPlayback::SearchPlayback(const ShownPath& shown)
    : trace_(shown.trace),
      mesh_(shown.mesh),
      cells_(shown.query.search.algorithm == Algorithm::grid ? shown.cells : nullptr),
      cursor_(*trace_) {
    for (const SearchStep& step : trace_->search) {
        if (!step.opens()) continue;
        site_span_ = {std::min(site_span_.first, site_of(step)), std::max(site_span_.second, site_of(step))};
        for (const NodeColouring colouring : {NodeColouring::g, NodeColouring::h, NodeColouring::f}) {
            Range& range = ranges_[static_cast<std::size_t>(colouring)];
            range = {std::min(range.low, cost_of(step, colouring)), std::max(range.high, cost_of(step, colouring))};
        }
    }
}

void SearchPlayback::follow(const SearchView& view) {
    if (std::min(view.step, trace_->size()) != cursor_.position()) {
        cursor_.seek(view.step);
        open_list_ = cursor_.open_list();
        closed_count_ = std::ranges::count(cursor_.states(), TraceCursor::State::closed);
    }
    if (const std::optional<std::uint32_t> site = site_at(view.inspected); site != inspected_) {
        inspected_ = site;
        history_.clear();
        if (site) history_ = cells_ ? history_of_node(*trace_, *site) : history_of(*trace_, mesh_->polygon(*site));
    }
}

std::uint32_t SearchPlayback::site_of(const SearchStep& step) const {
    return cells_ ? step.node : mesh_->number(step.polygon);
}

std::optional<std::uint32_t> SearchPlayback::site_at(const std::optional<Vec3>& point) const {
    if (!point) return std::nullopt;
    if (cells_) return cells_->nearest(*point);
    const std::optional<MeshPoint> nearest = nearest_point(*mesh_, *point, 0.25);
    return nearest ? std::optional(mesh_->number(nearest->polygon)) : std::nullopt;
}

std::optional<std::size_t> SearchPlayback::next_visit() const {
    if (history_.empty()) return std::nullopt;
    const auto next = std::ranges::lower_bound(history_, cursor_.position());
    return std::size_t{next == history_.end() ? history_.front() : *next} + 1;
}

}  // namespace navscope::viewer
