#include "core/search/steppers/path_stepper.h"

#include <algorithm>
#include <type_traits>

#include "core/mesh/locate.h"
#include "core/mesh/snap.h"
#include "core/search/trace/trace_recorder.h"

namespace navscope {
namespace {

/// Every round leaves a path that can be walked and costs no more than the last, so stopping only loses an improvement.
constexpr int most_funnel_rounds = 64;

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
void PathStepper<Observer>::reset(const NavMesh& mesh, const PathQuery& query, const CellGrid* cells,
                                  Observer& observer) {
    query_ = query;
    filter_ = QueryFilter(mesh, query_.areas);
    cells_ = cells;
    observer_ = &observer;
    took_line_of_sight_ = was_exhausted_ = has_final_corners_ = false;
    funnel_rounds_ = 0;
    cost_searched_to_ = 0;
    path_.clear();
    path_.algorithm = query.search.algorithm;
}

template <class Observer>
void PathStepper<Observer>::begin(const NavMesh& mesh, const PathQuery& query, const CellGrid* cells,
                                  Observer& observer) {
    reset(mesh, query, cells, observer);
    if (snap_ends()) begin_search();
}

template <class Observer>
void PathStepper<Observer>::begin_along(const NavMesh& mesh, const PathQuery& query, const MeshPoint& start,
                                        const MeshPoint& goal, std::span<const Hop> hops, Observer& observer) {
    reset(mesh, query, nullptr, observer);
    start_ = start;
    goal_ = goal;
    path_.status = PathStatus::complete;
    path_.reason = PathReason::connected;
    corridor_.hops.assign(hops.begin(), hops.end());
    begin_funnel();
}

template <class Observer>
void PathStepper<Observer>::refuse(PathReason reason) {
    path_.status = PathStatus::invalid;
    path_.reason = reason;
    phase_ = Phase::finished;
}

/// Islands say at once whether the goal can be reached, so only an excluded area can empty the open list.
template <class Observer>
bool PathStepper<Observer>::snap_ends() {
    const NavMesh& mesh = filter_.mesh();
    std::optional<MeshPoint> start = snap_point(mesh, query_.start, query_.snap);
    const std::optional<MeshPoint> goal = snap_point(mesh, query_.goal, query_.snap);
    if (!start || (!goal && !nearest_point(mesh, query_.goal, query_.snap))) {
        refuse(start ? PathReason::goal_off_mesh : PathReason::start_off_mesh);
        return false;
    }
    const auto is_allowed = [&](PolygonId polygon) { return filter_.allows(polygon); };
    if (!is_allowed(start->polygon)) start = snap_point(mesh, query_.start, query_.snap, is_allowed);
    if (!start) {
        refuse(PathReason::excluded_area);
        return false;
    }
    start_ = *start;
    if (!goal) {
        end_short_of_hidden_goal();
        return true;
    }
    goal_ = is_allowed(goal->polygon) ? *goal : snap_point(mesh, query_.goal, query_.snap, is_allowed).value_or(*goal);
    path_.status = PathStatus::complete;
    path_.reason = PathReason::connected;
    if (mesh.island(start_.polygon) == mesh.island(goal_.polygon) && is_allowed(goal_.polygon)) return true;

    reach_.spread_over_islands(mesh, start_.polygon, path_.algorithm != Algorithm::grid);
    if (!reach_.includes(goal_.polygon)) end_at_nearest_point(PathReason::disconnected);
    if (!is_allowed(goal_.polygon)) end_at_nearest_point(PathReason::excluded_area);
    return true;
}

template <class Observer>
void PathStepper<Observer>::end_at_nearest_point(PathReason reason) {
    if (path_.status == PathStatus::complete) path_.reason = reason;
    path_.status = PathStatus::partial;
    const auto is_reached = [&](PolygonId polygon) { return reach_.includes(polygon) && filter_.allows(polygon); };
    goal_ = nearest_point(filter_.mesh(), query_.goal, infinity, is_reached).value_or(start_);
}

/// The goal is near enough to the mesh, but behind a wall, a floor or an obstacle. The path ends on the goal's own side
/// of that, if it can.
template <class Observer>
void PathStepper<Observer>::end_short_of_hidden_goal() {
    constexpr double farther = 3;
    path_.status = PathStatus::partial;
    path_.reason = PathReason::goal_off_mesh;
    reach_.spread_over_islands(filter_.mesh(), start_.polygon, path_.algorithm != Algorithm::grid);
    const auto is_reached = [&](PolygonId polygon) { return reach_.includes(polygon) && filter_.allows(polygon); };
    if (const auto in_sight = snap_point(filter_.mesh(), query_.goal, query_.snap + farther, is_reached)) {
        goal_ = *in_sight;
    } else {
        end_at_nearest_point(PathReason::goal_off_mesh);
    }
}

template <class Observer>
void PathStepper<Observer>::begin_search() {
    const NavMesh& mesh = filter_.mesh();
    const SearchOptions& options = query_.search;
    const bool has_links = !mesh.link_table().lanes.empty();
    const bool needs_links = mesh.island(start_.polygon) != mesh.island(goal_.polygon) || (has_links && was_exhausted_);
    if (options.algorithm == Algorithm::shortest && needs_links) path_.algorithm = Algorithm::astar;
    path_.exact = path_.algorithm == Algorithm::shortest && !has_links && !filter_.has_several_costs();
    observer_->search_begun(path_.algorithm);
    corridor_.hops.clear();
    phase_ = Phase::searching;
    if (path_.algorithm == Algorithm::grid) return begin_on_cells();
    const bool is_prepared = std::is_same_v<Observer, NoObserver> && path_.algorithm == Algorithm::shortest &&
                             query_.prepared != nullptr && query_.prepared->mesh.get() == &mesh && !filter_.excludes();
    if (is_prepared && reads_prepared_path()) return;
    took_line_of_sight_ = options.line_of_sight && sees_goal();
    if (took_line_of_sight_) return begin_funnel();

    if (path_.algorithm == Algorithm::astar) by_funnels_.begin(filter_, start_, goal_, options, *observer_);
    if (path_.algorithm == Algorithm::midpoint)
        by_midpoints_.begin({filter_, start_, goal_, options}, options.open_list, *observer_);
    if (path_.algorithm == Algorithm::shortest) exact_.begin(filter_, start_, goal_, *observer_);
}

template <class Observer>
bool PathStepper<Observer>::reads_prepared_path() {
    const SurfaceRay& ray = rays_.cast(filter_.mesh(), start_, plan(goal_.point));
    if (ends_at_goal(ray)) {
        path_.corridor = ray.corridor;
        path_.corners = {start_.point, goal_.point};
        path_.corner_polygons = {0, count_of(ray.corridor) - 1};
    } else if (!prepared_.find(*query_.prepared, start_, goal_, path_)) {
        return false;
    }
    corridor_.waypoints.clear();
    corridor_.finish(filter_, path_);
    phase_ = Phase::finished;
    return true;
}

template <class Observer>
bool PathStepper<Observer>::ends_at_goal(const SurfaceRay& ray) {
    if (!ray.clear || ray.end.polygon == goal_.polygon) return ray.clear;
    at_goal_.find(filter_.mesh(), goal_.polygon, plan(goal_.point));
    return at_goal_.includes(ray.end.polygon);
}

/// A straight line is the best path only when nothing is cheaper than the ground that it crosses.
template <class Observer>
bool PathStepper<Observer>::sees_goal() {
    const SurfaceRay& ray = rays_.cast(filter_.mesh(), start_, plan(goal_.point));
    const auto is_cheapest = [&](PolygonId polygon) {
        return filter_.allows(polygon) && filter_.cost(polygon) <= filter_.cheapest();
    };
    if (!ends_at_goal(ray) || !std::ranges::all_of(ray.corridor, is_cheapest)) return false;
    for (const PolygonId polygon : ray.corridor) corridor_.hops.push_back({polygon});
    return true;
}

template <class Observer>
void PathStepper<Observer>::begin_on_cells() {
    const std::optional<std::uint32_t> start = cells_ != nullptr ? cells_->nearest(start_.point) : std::nullopt;
    const std::optional<std::uint32_t> goal = cells_ != nullptr ? cells_->nearest(goal_.point) : std::nullopt;
    if (!start || !goal) return refuse(PathReason::no_cells);
    by_cells_.begin({filter_, cells_, *start, *goal, query_.search}, query_.search.open_list, *observer_);
}

template <class Observer>
bool PathStepper<Observer>::advance(std::uint64_t steps) {
    while (steps > 0 && phase_ != Phase::finished) {
        if (phase_ == Phase::searching) {
            advance_search(steps);
        } else if (run_out(steps, [&] { return funnel_.step(*observer_); })) {
            take_funnel_end();
        }
    }
    return phase_ == Phase::finished;
}

template <class Observer>
void PathStepper<Observer>::advance_search(std::uint64_t& steps) {
    std::vector<Hop>& hops = corridor_.hops;
    const auto ends = [&](auto& search, auto step) {
        const bool ended = run_out(steps, step);
        path_.effort = search.effort();
        cost_searched_to_ = search.last_f() * (path_.algorithm == Algorithm::shortest ? filter_.cheapest_ground() : 1);
        return ended;
    };
    switch (path_.algorithm) {
        case Algorithm::astar:
            if (!ends(by_funnels_, [&] { return by_funnels_.step(); })) return;
            by_funnels_.append_hops_backwards(hops);
            has_final_corners_ = !hops.empty() && by_funnels_.has_final_corners();
            break;
        case Algorithm::midpoint:
            if (!ends(by_midpoints_, [&] { return by_midpoints_.step(*observer_); })) return;
            by_midpoints_.walk_back([&](std::uint32_t site, const MidpointGraph::Place& place) {
                if (site < filter_.mesh().polygon_count()) hops.push_back(place.hop);
            });
            break;
        case Algorithm::shortest:
            if (!ends(exact_, [&] { return exact_.step(); })) return;
            exact_.append_hops_backwards(hops);
            break;
        case Algorithm::grid:
            if (ends(by_cells_, [&] { return by_cells_.step(*observer_); })) finish_on_cells();
            return;
    }
    if (hops.empty()) return handle_empty_open_list();
    std::ranges::reverse(hops);
    begin_funnel();
}

template <class Observer>
void PathStepper<Observer>::handle_empty_open_list() {
    const bool on_cells = path_.algorithm == Algorithm::grid;
    // An end on a sliver of mesh can be nearer to a cell that is cut off from it.
    if (on_cells && (was_exhausted_ || !filter_.excludes())) return refuse(PathReason::no_cells);
    if (was_exhausted_) return refuse(PathReason::search_failed);
    was_exhausted_ = true;
    reach_.spread_over_polygons(filter_, start_.polygon, !on_cells);
    if (!reach_.includes(goal_.polygon)) end_at_nearest_point(PathReason::excluded_area);
    begin_search();
}

template <class Observer>
void PathStepper<Observer>::begin_funnel() {
    corridor_.initialise(filter_, path_.algorithm == Algorithm::astar, path_);
    if (has_final_corners_ && std::is_same_v<Observer, NoObserver>) return take_funnel_end();
    observer_->funnel_begun();
    funnel_.begin(corridor_.hops, start_.point, goal_.point, corridor_.waypoints, path_);
    phase_ = Phase::pulling_taut;
}

/// The other searches keep their first corridor: `midpoint` is there to show its faults, and `shortest` has none.
template <class Observer>
void PathStepper<Observer>::take_funnel_end() {
    if (has_final_corners_) {
        by_funnels_.read_corners(path_);
    } else if (path_.algorithm == Algorithm::astar && ++funnel_rounds_ < most_funnel_rounds) {
        const bool slid = corridor_.slide_waypoints(filter_, path_);
        if (corridor_.round_open_corners(filter_, path_) || slid) return begin_funnel();
    }
    corridor_.finish(filter_, path_);
    phase_ = Phase::finished;
}

template <class Observer>
void PathStepper<Observer>::finish_on_cells() {
    std::vector<Vec3>& line = path_.cells;
    by_cells_.walk_back([&](std::uint32_t cell, const auto&) { line.push_back(cells_->cells[cell].centre.metres()); });
    if (line.empty()) return handle_empty_open_list();
    // Each end replaces the centre of its own cell.
    line.front() = goal_.point;
    if (line.size() == 1) line.emplace_back();
    line.back() = start_.point;
    std::ranges::reverse(line);
    path_.corners = line;
    path_.corner_polygons.assign(line.size(), 0);
    drop_straight_corners(path_);
    path_.cost = by_cells_.cost();
    phase_ = Phase::finished;
}

template class PathStepper<NoObserver>;
template class PathStepper<TraceRecorder>;

}  // namespace navscope
