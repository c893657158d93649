#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <utility>

#include "core/search/options.h"

namespace navscope::viewer {

/// What the Path tool asks of the mesh.
enum class PathMode : std::uint8_t { path, ray, wall, within, random };

enum class SearchTab : std::uint8_t { none, search, compare };

enum class NodeColouring : std::uint8_t { state, g, h, f };

struct SurfaceChoices {
    PathMode mode = PathMode::path;
    double radius = 6;
    std::size_t point_count = 200;
    std::uint64_t seed = 1;

    bool operator==(const SurfaceChoices&) const = default;
};

/// Which search the user has chosen, and how they are looking at it.
struct SearchView {
    /// A step that stays at the end of the timeline, however long that becomes.
    static constexpr std::size_t at_end = std::numeric_limits<std::size_t>::max();

    SearchOptions options;
    /// A second search, run between the same ends.
    std::optional<SearchOptions> pinned;
    bool show_shortest = false;
    SurfaceChoices surface;

    /// How many steps of the timeline have been taken.
    std::size_t step = at_end;
    bool playing = false;
    NodeColouring colouring = NodeColouring::state;
    bool show_arrows = true;
    bool show_labels = true;
    /// Keeps the step in view by moving the camera.
    bool following = true;
    /// The place whose history is listed. A point, so that it outlives a bake and a change of algorithm.
    std::optional<Vec3> inspected;

    /// The tab that was drawn in the last frame, and the one drawn in this.
    SearchTab tab = SearchTab::none;
    SearchTab drawn_tab = SearchTab::none;
    /// These last one frame: the mesh under the mouse, the step whose row is under it, and a wish to run to
    /// `inspected`.
    std::optional<Vec3> under_mouse;
    std::optional<std::uint32_t> pointed_step;
    bool run_to_inspected = false;

    /// The Search and Compare tabs are always about the path.
    [[nodiscard]] PathMode mode() const { return tab == SearchTab::none ? surface.mode : PathMode::path; }

    [[nodiscard]] bool uses_goal() const { return mode() == PathMode::path || mode() == PathMode::ray; }

    [[nodiscard]] bool compares_with_grid() const {
        return tab == SearchTab::compare && pinned && pinned->algorithm == Algorithm::grid;
    }

    void begin_frame() {
        tab = std::exchange(drawn_tab, SearchTab::none);
        playing = playing && tab == SearchTab::search;
        under_mouse.reset();
        pointed_step.reset();
        run_to_inspected = false;
    }
};

}  // namespace navscope::viewer
