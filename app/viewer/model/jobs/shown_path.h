#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/backend/backend.h"
#include "core/base/executor.h"
#include "core/base/result.h"
#include "core/search/compare.h"
#include "core/search/trace/trace.h"

namespace navscope::viewer {

/// One search's result, measured.
struct Route {
    PathQuery query;
    Path path;
    std::vector<Vec3> surface;
    /// Along the ground.
    double length = 0;
    /// Of the quickest of a few runs that nobody watched.
    double seconds = 0;
    PathDifference from_shortest;
};

/// The chosen search, with all that the window shows beside it.
struct ShownPath : Route {
    /// The snapshot that the path's polygons belong to. For a moment after a bake it is not the one on screen.
    std::shared_ptr<const NavMesh> mesh;
    /// May be null.
    std::shared_ptr<const CellGrid> cells;
    std::string description;
    Route shortest;
    std::optional<Route> pinned;
    /// Null unless it was asked for.
    std::shared_ptr<const Trace> trace;
};

struct PathRequest {
    std::shared_ptr<const NavMesh> mesh;
    std::shared_ptr<const CellGrid> cells;
    PathQuery query;
    std::optional<SearchOptions> pinned;
    bool traced = false;
    /// Runs each search several times, for a steadier time.
    bool timed = false;

    bool operator==(const PathRequest&) const = default;
};

/// Slow enough on a large level to belong off the main thread. Fails only when cancelled.
[[nodiscard]] Result<ShownPath> answer(const PathRequest& request, PathSearch& finder, const Progress& progress);

}  // namespace navscope::viewer
