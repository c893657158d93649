#include "app/viewer/model/jobs/shown_path.h"

#include <algorithm>
#include <chrono>

namespace navscope::viewer {
namespace {

constexpr int most_timed_runs = 9;
constexpr double seconds_for_timed_runs = 0.002;

Route route_of(const PathRequest& request, const PathQuery& query, PathSearch& finder, const Progress& progress) {
    using Clock = std::chrono::steady_clock;
    Route route{.query = query, .seconds = infinity};
    const Path* path = nullptr;
    double spent = 0;
    // The first run pays for the finder's memory, so a timed search runs at least twice.
    for (int run = 0; run < (request.timed ? most_timed_runs : 1) && (run < 2 || spent < seconds_for_timed_runs);
         ++run) {
        const Clock::time_point began = Clock::now();
        path = finder.find(*request.mesh, query, request.cells.get(), &progress);
        if (path == nullptr) return route;
        const double seconds = std::chrono::duration<double>(Clock::now() - began).count();
        route.seconds = std::min(route.seconds, seconds);
        spent += seconds;
    }
    route.path = *path;
    route.surface = surface_line(*request.mesh, route.path);
    route.length = length_of(route.surface);
    return route;
}

}  // namespace

Result<ShownPath> answer(const PathRequest& request, PathSearch& finder, const Progress& progress) {
    ShownPath shown{route_of(request, request.query, finder, progress), request.mesh, request.cells};
    shown.shortest = route_of(request, shortest_query(request.query), finder, progress);
    shown.from_shortest = compare(shown.path, shown.shortest.path);
    if (request.pinned) {
        PathQuery query = request.query;
        query.search = *request.pinned;
        shown.pinned = route_of(request, query, finder, progress);
        shown.pinned->from_shortest = compare(shown.pinned->path, shown.shortest.path);
    }
    if (progress.cancelled) return fail("Cancelled.");
    shown.description = describe(*request.mesh, request.query, shown.path);
    if (request.traced) {
        shown.trace =
            std::make_shared<const Trace>(finder.trace(*request.mesh, request.query, request.cells.get(), &progress));
    }
    return shown;
}

}  // namespace navscope::viewer
