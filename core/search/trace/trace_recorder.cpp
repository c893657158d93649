#include "core/search/trace/trace_recorder.h"

namespace navscope {

void TraceRecorder::search_begun(Algorithm algorithm) {
    trace_->query.search.algorithm = algorithm;
    trace_->search.clear();
    trace_->steps_not_kept = 0;
    opened_by_.clear();
    taken_.clear();
    current_ = no_index;
}

void TraceRecorder::funnel_begun() {
    if (!trace_->funnel.empty()) ++trace_->earlier_funnel_runs;
    trace_->funnel.clear();
}

std::uint32_t TraceRecorder::latest_entry(std::uint32_t id) const {
    const auto found = opened_by_.find(id);
    return found == opened_by_.end() ? no_index : found->second;
}

void TraceRecorder::add(const Decision& decision) {
    std::vector<SearchStep>& steps = trace_->search;
    taken_.push_back(false);
    SearchStep step{decision.kind,    decision.node,     current_,   latest_entry(decision.id),
                    decision.polygon, decision.position, decision.g, decision.h};
    if (step.takes()) return add_taking(decision);
    step.id = decision.id;
    step.link = decision.link;
    step.has_sibling = decision.has_sibling;

    if (trace_->query.search.algorithm == Algorithm::shortest) {
        step.left = mesh_->on_ground(step.polygon, decision.left);
        step.right = mesh_->on_ground(step.polygon, decision.right);
        // A root is the parent's own, or else a vertex of the parent's polygon or of this one.
        if (current_ != no_index && plan(steps[current_].position) == plan(step.position)) {
            step.position = steps[current_].position;
        } else {
            step.position =
                mesh_->on_ground(current_ == no_index ? step.polygon : steps[current_].polygon, plan(step.position));
        }
    } else {
        if (step.polygon.valid()) step.position = mesh_->on_ground(step.polygon, plan(step.position));
        step.left = step.right = step.position;
    }
    if (step.opens()) opened_by_[step.id] = count_of(steps);
    steps.push_back(step);
}

void TraceRecorder::add_taking(const Decision& decision) {
    std::vector<SearchStep>& steps = trace_->search;
    std::uint32_t entry = latest_entry(decision.id);
    if (decision.kind == Decision::Kind::discarded) {
        while (taken_[entry] || steps[entry].f() != decision.g) entry = steps[entry].earlier;
    } else {
        current_ = entry;
    }
    taken_[entry] = true;
    SearchStep step = steps[entry];
    step.kind = decision.kind;
    step.earlier = entry;
    steps.push_back(step);
}

}  // namespace navscope
