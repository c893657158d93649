#include "core/search/trace/trace_cursor.h"

#include <algorithm>
#include <utility>

#include "core/search/steppers/open_list.h"

namespace navscope {
namespace {

template <class Concerns>
std::vector<std::uint32_t> steps_that(const Trace& trace, Concerns concerns) {
    std::vector<std::uint32_t> steps;
    for (std::uint32_t index = 0; index < trace.search.size(); ++index) {
        if (concerns(trace.search[index])) steps.push_back(index);
    }
    return steps;
}

}  // namespace

TraceCursor::TraceCursor(const Trace& trace)
    : trace_(&trace), states_(trace.search.size()), replaced_(trace.search.size()) {}

void TraceCursor::seek(std::size_t steps) {
    std::size_t applied = searched();
    position_ = std::min(steps, trace_->size());
    for (; applied < searched(); ++applied) apply(applied);
    while (applied > searched()) undo(--applied);
}

void TraceCursor::apply(std::size_t index) {
    const SearchStep& step = trace_->search[index];
    if (step.opens()) states_[index] = State::open;
    if (step.earlier == no_index) return;
    State& earlier = states_[step.earlier];
    replaced_[index] = earlier;
    if (step.kind == Decision::Kind::improved && trace_->query.search.open_list == OpenListKind::lazy) {
        earlier = State::stale;
    } else if (step.opens() || step.kind == Decision::Kind::discarded) {
        earlier = State::absent;
    } else if (step.takes()) {
        earlier = State::closed;
    }
}

void TraceCursor::undo(std::size_t index) {
    states_[index] = State::absent;
    const std::uint32_t earlier = trace_->search[index].earlier;
    if (earlier != no_index) states_[earlier] = std::exchange(replaced_[index], State::absent);
}

std::vector<std::uint32_t> TraceCursor::open_list() const {
    std::vector<std::pair<OpenList::Entry, std::uint32_t>> waiting;
    for (std::uint32_t index = 0; index < searched(); ++index) {
        if (states_[index] != State::open && states_[index] != State::stale) continue;
        const SearchStep& step = trace_->search[index];
        waiting.emplace_back(OpenList::entry(step.id, step.g, step.h), index);
    }
    std::ranges::stable_sort(waiting, [](const auto& a, const auto& b) { return a.first.before(b.first); });
    std::vector<std::uint32_t> entries;
    entries.reserve(waiting.size());
    for (const auto& [key, index] : waiting) entries.push_back(index);
    return entries;
}

std::size_t TraceCursor::after_last_expansion() const {
    const auto expands = [](const SearchStep& step) { return step.takes() && step.kind != Decision::Kind::discarded; };
    std::size_t after = searched();
    while (after > 0 && !expands(trace_->search[after - 1])) --after;
    return after;
}

std::optional<std::uint32_t> TraceCursor::current() const {
    const std::size_t after = after_last_expansion();
    return after == 0 ? std::nullopt : std::optional(trace_->search[after - 1].earlier);
}

std::span<const SearchStep> TraceCursor::just_tried() const {
    const std::size_t first = after_last_expansion();
    std::size_t end = first;
    while (first > 0 && end < searched() && !trace_->search[end].takes()) ++end;
    return std::span(trace_->search).subspan(first, end - first);
}

std::vector<Vec3> TraceCursor::best_so_far() const {
    std::vector<Vec3> line;
    for (std::uint32_t entry = current().value_or(no_index); entry != no_index; entry = trace_->search[entry].parent) {
        const Vec3& position = trace_->search[entry].position;
        if (line.empty() || line.back() != position) line.push_back(position);
    }
    std::ranges::reverse(line);
    return line;
}

const FunnelStep* TraceCursor::funnel() const {
    return position_ > searched() ? &trace_->funnel[position_ - searched() - 1] : nullptr;
}

std::vector<Vec3> TraceCursor::funnel_corners() const {
    std::vector<Vec3> corners;
    for (const FunnelStep& step : std::span(trace_->funnel).first(position_ - searched())) {
        if (corners.empty()) corners.push_back(step.apex);
        if (step.kind == FunnelStep::Kind::corner_left) corners.push_back(step.left);
        if (step.kind == FunnelStep::Kind::corner_right) corners.push_back(step.right);
        if (step.kind == FunnelStep::Kind::waypoint) corners.insert(corners.end(), {step.left, step.right});
        if (step.kind == FunnelStep::Kind::finished) return trace_->path.corners;
    }
    return corners;
}

std::vector<std::uint32_t> history_of(const Trace& trace, PolygonId polygon) {
    return steps_that(trace, [&](const SearchStep& step) { return step.polygon == polygon; });
}

std::vector<std::uint32_t> history_of_node(const Trace& trace, std::uint32_t node) {
    return steps_that(trace, [&](const SearchStep& step) { return step.node == node; });
}

}  // namespace navscope
