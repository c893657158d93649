#include "core/search/path_stepper.h"

#include <algorithm>
#include <stdexcept>

#include "core/mesh/locate.h"
#include "core/search/trace_recorder.h"

namespace navscope {
namespace {

/// Calls `step` until it returns false, which gives true, or the steps are spent.
template <class Step>
bool run_out(std::uint64_t& steps, Step step) {
    while (steps > 0) {
        --steps;
        if (!step()) return true;
    }
    return false;
}

}  // namespace

template <class Observer>
void PathStepper<Observer>::begin(const NavMesh& mesh, const PathQuery& query, const CellGrid* cells,
                                  Observer& observer) {
    mesh_ = &mesh;
    cells_ = cells;
    observer_ = &observer;
    algorithm_ = query.search.algorithm;
    phase_ = Phase::finished;
    took_line_of_sight_ = false;
    path_.corridor.clear();
    path_.corners.clear();
    path_.corner_polygons.clear();
    path_.cells.clear();
    path_.effort = {};
    if (!snap_ends(query)) return;
    if (algorithm_ == Algorithm::grid) return begin_on_cells(query.search);
    took_line_of_sight_ = query.search.line_of_sight && sees_goal();
    if (took_line_of_sight_) return begin_funnel();

    phase_ = Phase::searching;
    const PolygonGraph graph{&mesh, start_, goal_, query.search};
    if (algorithm_ == Algorithm::astar) by_crossings_.begin({graph}, query.search.open_list, observer);
    if (algorithm_ == Algorithm::midpoint) by_midpoints_.begin({graph}, query.search.open_list, observer);
    if (algorithm_ == Algorithm::shortest) exact_.begin(mesh, start_, goal_, observer);
}

/// Islands say at once whether the goal can be reached, so a search never has to visit a whole island to find out.
template <class Observer>
bool PathStepper<Observer>::snap_ends(const PathQuery& query) {
    const std::optional<MeshPoint> start = nearest_point(*mesh_, query.start, query.snap);
    const std::optional<MeshPoint> goal = nearest_point(*mesh_, query.goal, query.snap);
    if (!start || !goal) {
        path_.status = PathStatus::invalid;
        path_.reason = start ? PathReason::goal_off_mesh : PathReason::start_off_mesh;
        return false;
    }
    const std::uint32_t island = mesh_->island(start->polygon);
    const bool connected = island == mesh_->island(goal->polygon);
    path_.status = connected ? PathStatus::complete : PathStatus::partial;
    path_.reason = connected ? PathReason::connected : PathReason::disconnected;
    start_ = *start;
    goal_ = connected ? *goal : nearest_point_on_island(*mesh_, goal->point, island);
    return true;
}

template <class Observer>
bool PathStepper<Observer>::sees_goal() {
    const SurfaceRay& ray = rays_.cast(*mesh_, start_, plan(goal_.point));
    if (!ray.clear) return false;
    at_goal_.find(*mesh_, goal_.polygon, plan(goal_.point));
    if (!at_goal_.includes(ray.end.polygon)) return false;
    path_.corridor = ray.corridor;
    return true;
}

template <class Observer>
void PathStepper<Observer>::begin_on_cells(const SearchOptions& options) {
    const std::optional<std::uint32_t> start = cells_ != nullptr ? cells_->nearest(start_.point) : std::nullopt;
    const std::optional<std::uint32_t> goal = cells_ != nullptr ? cells_->nearest(goal_.point) : std::nullopt;
    if (!start || !goal) {
        path_.status = PathStatus::invalid;
        path_.reason = PathReason::no_cells;
        return;
    }
    phase_ = Phase::searching;
    by_cells_.begin({cells_, *start, *goal, options}, options.open_list, *observer_);
}

template <class Observer>
bool PathStepper<Observer>::advance(std::uint64_t steps) {
    if (phase_ == Phase::searching) advance_search(steps);
    if (phase_ == Phase::pulling_taut && run_out(steps, [&] { return funnel_.step(*observer_); })) {
        phase_ = Phase::finished;
    }
    return phase_ == Phase::finished;
}

template <class Observer>
void PathStepper<Observer>::advance_search(std::uint64_t& steps) {
    const auto ends = [&](auto& search, auto step) {
        const bool ended = run_out(steps, step);
        path_.effort = search.effort();
        return ended;
    };
    const auto advance_on_polygons = [&](auto& search) {
        if (!ends(search, [&] { return search.step(*observer_); })) return false;
        search.walk_back([&](std::uint32_t, const auto& place) { path_.corridor.push_back(place.polygon); });
        return true;
    };
    switch (algorithm_) {
        case Algorithm::astar:
            if (!advance_on_polygons(by_crossings_)) return;
            break;
        case Algorithm::midpoint:
            if (!advance_on_polygons(by_midpoints_)) return;
            break;
        case Algorithm::shortest:
            if (!ends(exact_, [&] { return exact_.step(); })) return;
            exact_.append_corridor_backwards(path_.corridor);
            break;
        case Algorithm::grid:
            if (ends(by_cells_, [&] { return by_cells_.step(*observer_); })) finish_on_cells();
            return;
    }
    if (path_.corridor.empty()) throw std::logic_error("a search did not reach a goal on its own island");
    std::ranges::reverse(path_.corridor);
    begin_funnel();
}

template <class Observer>
void PathStepper<Observer>::begin_funnel() {
    funnel_.begin(*mesh_, start_.point, goal_.point, path_);
    phase_ = Phase::pulling_taut;
}

template <class Observer>
void PathStepper<Observer>::finish_on_cells() {
    phase_ = Phase::finished;
    std::vector<Vec3>& line = path_.cells;
    by_cells_.walk_back([&](std::uint32_t cell, const auto&) { line.push_back(cells_->cells[cell].centre.metres()); });
    if (line.empty()) {
        // An end on a sliver of mesh can be nearer to a cell of the island next to it.
        path_.status = PathStatus::invalid;
        path_.reason = PathReason::no_cells;
        return;
    }
    // Each end stands in for the centre of its own cell.
    line.front() = goal_.point;
    if (line.size() == 1) line.emplace_back();
    line.back() = start_.point;
    std::ranges::reverse(line);
    path_.corners = line;
    path_.corner_polygons.assign(line.size(), 0);
    drop_straight_corners(path_);
}

template class PathStepper<NoObserver>;
template class PathStepper<TraceRecorder>;

}  // namespace navscope
