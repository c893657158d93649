#pragma once

#include <cstdint>
#include <vector>

#include "core/base/executor.h"
#include "core/mesh/cell_grid.h"
#include "core/search/path.h"
#include "core/search/steppers/decision.h"

namespace navscope {

/// A decision of a search, with its heights filled in and its references turned into places in the trace.
struct SearchStep {
    Decision::Kind kind = Decision::Kind::pushed;
    /// The number that users see: of a polygon, a cell or an interval. `no_index` for a corner that `shortest`
    /// skipped.
    std::uint32_t node = 0;
    /// The step that opened the node from which this one was reached; `no_index` at the start.
    std::uint32_t parent = no_index;
    /// The step that had last opened this node: the entry that is taken, replaced or kept. `no_index` when new.
    std::uint32_t earlier = no_index;
    /// Not valid for a cell.
    PolygonId polygon;
    /// Where the node is; for `shortest`, the interval's root.
    Vec3 position{0};
    double g = 0;
    double h = 0;
    /// For `shortest`: the ends of the interval. Otherwise both are the position.
    Vec3 left{0};
    Vec3 right{0};
    /// As in `Decision`.
    std::uint32_t id = 0;
    std::uint32_t link = no_index;
    bool has_sibling = false;

    [[nodiscard]] double f() const { return g + h; }
    /// Whether the step puts an entry on the open list.
    [[nodiscard]] bool opens() const { return kind <= Decision::Kind::reopened; }
    /// Whether it takes one off.
    [[nodiscard]] bool takes() const { return kind >= Decision::Kind::popped && kind <= Decision::Kind::discarded; }
};

/// Everything that one query decided, as one timeline: the search's steps and then the funnel's.
struct Trace {
    /// Later steps of the search are counted and not kept.
    static constexpr std::size_t most_search_steps = 1'000'000;

    /// With the search that really ran, if another one replaced the requested one.
    PathQuery query;
    /// The same as an unwatched search gives.
    Path path;
    std::vector<SearchStep> search;
    std::uint64_t steps_not_kept = 0;
    /// A ray reached the goal, so there was no search.
    bool took_line_of_sight = false;
    /// How often the funnel had run before, and shown how to improve the corridor or its waypoints. The portals and
    /// steps are those of its last run.
    std::uint32_t earlier_funnel_runs = 0;
    std::vector<Portal> portals;
    std::vector<FunnelStep> funnel;

    [[nodiscard]] std::size_t size() const { return search.size() + funnel.size(); }
};

/// Runs a query with an observer. `cells` are as for `PathFinder`.
/// The trace is unfinished when `progress` is cancelled.
[[nodiscard]] Trace trace_path(const NavMesh& mesh, const PathQuery& query, const CellGrid* cells = nullptr,
                               const Progress* progress = nullptr);

/// The line from the start through the centre of each polygon between to the end, which the funnel improves on.
[[nodiscard]] std::vector<Vec3> centre_line(const NavMesh& mesh, const Path& path);

}  // namespace navscope
