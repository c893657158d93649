// Squares of a power of ten metres, under the level.

#include <cmath>

#include <fmt/format.h>

#include "app/viewer/model/jobs/level.h"
#include "app/viewer/overlays/overlays.h"
#include "app/viewer/theme.h"

namespace navscope::viewer {

void add_grid_overlay(const OverlaySource& source, Drawing& drawing) {
    const ViewState& view = source.view;
    if (!source.level || !view.show_grid || view.home.empty()) return;
    Box home;
    for (const Vec3& point : view.home) home.include(point);
    // Between 8 and 80 squares from the top of the view to its bottom.
    const double side = std::pow(10.0, std::floor(std::log10(view.camera.span() / 8)));
    const double height = std::max(home.min.y, view.visibility.lowest_shown()) - view.camera.distance / 400;
    const double margin = glm::length(plan(home.size())) / 4;
    const Vec2 pivot = plan(view.camera.pivot);
    const Vec2 low = glm::floor(glm::max(plan(home.min) - margin, pivot - 120 * side) / side);
    const Vec2 high = glm::ceil(glm::min(plan(home.max) + margin, pivot + 120 * side) / side);
    if (low.x >= high.x || low.y >= high.y) return;
    for (const int axis : {0, 1}) {
        for (auto line = static_cast<std::int64_t>(low[axis]); line <= static_cast<std::int64_t>(high[axis]); ++line) {
            Vec2 from = low * side;
            Vec2 to = high * side;
            from[axis] = to[axis] = static_cast<double>(line) * side;
            drawing.shapes.grid.push_back(
                {{from.x, height, from.y}, {to.x, height, to.y}, line % 10 == 0 ? theme::main_grid : theme::grid, 1});
        }
    }
    drawing.legend.push_back({fmt::format("Grid {:g} m", side), LegendEntry::Mark::line, {theme::faint}, true});
}

}  // namespace navscope::viewer
