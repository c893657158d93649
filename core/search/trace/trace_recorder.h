#pragma once

#include <cstdint>
#include <unordered_map>

#include "core/search/trace/trace.h"

namespace navscope {

/// The observer that writes a trace.
class TraceRecorder {
public:
    TraceRecorder(const NavMesh& mesh, Trace& trace) : mesh_(&mesh), trace_(&trace) {}

    /// When an excluded area makes a search fail, a second one looks for the nearest reachable point. Only that is
    /// kept.
    void search_begun(Algorithm algorithm);
    void funnel_begun();

    /// For an entry taken from the open list, a decision need give only the id, and its f as `g`.
    template <class MakeDecision>
    void decided(MakeDecision make) {
        if (trace_->search.size() < Trace::most_search_steps) {
            add(make());
        } else {
            ++trace_->steps_not_kept;
        }
    }

    template <class MakeStep>
    void funnelled(MakeStep make) {
        trace_->funnel.push_back(make());
    }

private:
    void add(const Decision& decision);
    void add_taking(const Decision& decision);
    [[nodiscard]] std::uint32_t latest_entry(std::uint32_t id) const;

    const NavMesh* mesh_;
    Trace* trace_;
    /// By id: the step that last opened it.
    std::unordered_map<std::uint32_t, std::uint32_t> opened_by_;
    /// By step: whether its entry has been taken from the open list.
    std::vector<bool> taken_;
    /// The step that opened the node being expanded.
    std::uint32_t current_ = no_index;
};

}  // namespace navscope
