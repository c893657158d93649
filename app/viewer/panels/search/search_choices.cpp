#include "app/viewer/panels/search/search_choices.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "app/viewer/model/jobs/live_meshes.h"
#include "app/viewer/model/jobs/live_path.h"
#include "app/viewer/model/number_words.h"
#include "app/viewer/widgets/controls.h"
#include "core/backend/backend.h"

namespace navscope::viewer {
namespace {

constexpr std::array algorithm_titles{"A*", "Midpoint A*", "Shortest", "Grid A*"};
constexpr std::array heuristic_titles{"Euclidean", "Manhattan", "Octile", "None (Dijkstra)"};
constexpr double heaviest_weight = 1000;

template <class Enumeration>
void choose_from(Controls& controls, const char* label, const char* tooltip, std::span<const char* const> names,
                 Enumeration& value) {
    controls.row(label);
    if (const auto chosen = controls.drop_down(label, tooltip, names, static_cast<std::size_t>(value))) {
        value = static_cast<Enumeration>(*chosen);
    }
}

}  // namespace

void draw_search_choices(Workspace& workspace) {
    Controls& controls = workspace.controls;
    SearchOptions& options = workspace.view.search.options;
    choose_from(
        controls, "Algorithm",
        "A*: over polygons, with each node where the taut path to the goal crosses a portal.\n\nMidpoint A*: nodes "
        "on the middles of portals, as in Detour, to reproduce an engine's detours.\n\nShortest: Polyanya, "
        "exact in the XZ plane. It has its own heuristic and open list.\n\nGrid A*: over the bake's cells.",
        algorithm_titles, options.algorithm);
    if (const FinishedBake* bake = workspace.meshes.bake(); bake != nullptr &&
                                                            backend_for(bake->input).searches_with_detour() &&
                                                            options.algorithm <= Algorithm::midpoint) {
        return controls.paragraph("With an engine, both A* searches are Detour's own, and these are its nodes.",
                                  theme::muted);
    }
    ImGui::BeginDisabled(options.algorithm == Algorithm::shortest);
    choose_from(
        controls, "Heuristic",
        "How h, the remaining distance in metres, is estimated. Euclidean: the straight line. Manhattan: along X and "
        "then Z. Octile: along the axes and diagonals. None: always 0, so the search spreads in all directions.",
        heuristic_titles, options.heuristic);
    controls.row("Weight");
    controls.slider({"Weight", "× %.2f", 0, 3,
                     "Multiplies h. Raise it to head for the goal and expand fewer nodes, at the risk of a longer "
                     "path; lower it to search more widely.",
                     false, options.heuristic == Heuristic::none},
                    options.weight);
    options.weight = std::clamp(options.weight, 0.0, heaviest_weight);
    controls.row("Open list");
    controls.choice("Open list",
                    "What happens when a cheaper path to an open node is found. Indexed: its entry moves within the "
                    "heap. Lazy: a second entry is added, and the old one is discarded when it reaches the top.",
                    {"Indexed", "Lazy"}, options.open_list);
    ImGui::EndDisabled();
    if (options.algorithm == Algorithm::grid) {
        controls.row("Moves");
        controls.choice("Moves", "Whether a cell leads to its four neighbours, or along the diagonals too.",
                        {"4-way", "8-way"}, options.diagonals);
    } else {
        controls.row("Line of sight");
        controls.on_or_off("Line of sight",
                           "On: casts a ray along the surface first, and searches only if it does not reach the goal.",
                           options.line_of_sight);
    }
}

bool draw_missing_path(Workspace& workspace) {
    Controls& controls = workspace.controls;
    const LivePath& path = workspace.path;
    SearchView& search = workspace.view.search;
    const auto is_grid = [](const SearchOptions& options) { return options.algorithm == Algorithm::grid; };
    const auto& mesh = workspace.mesh();
    if (const std::optional<double> progress = path.cells().progress()) {
        controls.text("Baking the cells for the grid search…");
        ImGui::ProgressBar(static_cast<float>(*progress), {controls.scaled(220), controls.scaled(6)}, "");
        if (controls.button("Cancel grid search", "Stops baking the cells, and goes back to A* over polygons.")) {
            if (is_grid(search.options)) search.options.algorithm = Algorithm::astar;
            if (search.compares_with_grid()) search.pinned.reset();
        }
    } else if (!path.cells().refusal().empty() && is_grid(search.options)) {
        controls.bold("No cells for the grid search", theme::error);
        controls.paragraph(path.cells().refusal());
        controls.describe("Refusal", {});
    } else if (path.shown() != nullptr) {
        return false;
    } else if (!path.failure().empty()) {
        controls.paragraph(path.failure(), theme::error);
    } else if (path.busy()) {
        controls.text("Searching…", theme::muted);
    } else {
        controls.paragraph(
            mesh && mesh->polygon_count() > 0
                ? "With the Path tool, click to place the destination and Shift-click to place the start."
                : "A path needs a mesh, and there is none yet.",
            theme::muted);
    }
    return true;
}

void draw_search_warning(Workspace& workspace) {
    const std::string warning = overestimate_warning(workspace.view.search.options);
    if (warning.empty()) return;
    workspace.controls.paragraph(warning, theme::warning);
    workspace.controls.describe("Overestimate", {});
}

std::string search_title(const SearchOptions& options, const Path& path) {
    if (path.is_from_detour) return "Detour";
    std::string title = algorithm_titles[static_cast<std::size_t>(options.algorithm)];
    if (options.algorithm == Algorithm::grid) title += options.diagonals ? ", 8-way" : ", 4-way";
    if (options.algorithm != Algorithm::shortest) {
        if (options.heuristic == Heuristic::none) {
            title += ", no heuristic";
        } else if (options.heuristic != Heuristic::euclidean || options.weight != 1) {
            title += fmt::format(", {}", heuristic_titles[static_cast<std::size_t>(options.heuristic)]);
            if (options.weight != 1) title += fmt::format(" × {:.3g}", options.weight);
        }
        if (options.open_list == OpenListKind::lazy) title += ", lazy";
    }
    if (options.algorithm != Algorithm::grid && options.line_of_sight) title += ", line of sight";
    return title;
}

std::string excess_of(const ShownPath& route) {
    const PathDifference& difference = route.from_shortest;
    if (route.path.corners.empty()) return {};
    // Where costs or links count, a path is not meant to be short.
    const Path& shortest = route.shortest.path;
    if (!shortest.exact && !shortest.corners.empty() && difference.parts_at &&
        std::abs(route.path.cost - shortest.cost) >= 0.1) {
        return fmt::format("It costs {:.1f}. The shortest path over the ground costs {:.1f}.", route.path.cost,
                           shortest.cost);
    }
    if (!route.path.links.empty()) return "It takes " + counted(route.path.links.size(), "link") + ".";
    if (std::abs(difference.extra_length) < 0.005)
        return route.path.status == PathStatus::complete ? "As short as a path can be." : "";
    const std::vector<Vec3>& corners = route.path.corners;
    const auto parting = std::ranges::find(corners, difference.parts_at.value_or(corners.front())) - corners.begin();
    const std::string where = parting == 0 ? "the start" : fmt::format("corner {}", parting + 1);
    return fmt::format("{:.2f} m ({:.2f}%) {} than the shortest{}; the paths separate at {}.",
                       std::abs(difference.extra_length), std::abs(difference.extra_share) * 100,
                       difference.extra_length > 0 ? "longer" : "shorter",
                       difference.extra_length > 0 ? "" : " on the mesh", where);
}

void draw_shortest_button(Workspace& workspace, const char* label) {
    workspace.controls.toggle(label,
                              "Also draws the shortest path, and marks where the two paths separate and join again.",
                              workspace.view.search.show_shortest);
}

}  // namespace navscope::viewer
