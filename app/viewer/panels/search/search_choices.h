#pragma once

#include <string>

#include "app/viewer/model/jobs/shown_path.h"
#include "app/viewer/workspace.h"

/// What the Path, Search and Compare panels share.
namespace navscope::viewer {

/// The algorithm and its options, in rows.
void draw_search_choices(Workspace& workspace);

/// Says why there is no path to show, and returns whether that is so.
bool draw_missing_path(Workspace& workspace);

/// Warns of a heuristic that can overestimate.
void draw_search_warning(Workspace& workspace);

/// Such as "A*, Manhattan × 1.5, lazy".
[[nodiscard]] std::string search_title(const SearchOptions& options, const Path& path);

/// Such as "0.42 m (1.3%) longer than the shortest; the paths separate at corner 3.". Empty with no path.
[[nodiscard]] std::string excess_of(const ShownPath& route);

/// Shows the shortest path and where the chosen one parts from it.
void draw_shortest_button(Workspace& workspace, const char* label = "Show shortest");

}  // namespace navscope::viewer
