#include <algorithm>

#include "app/viewer/overlays/search_overlays.h"

namespace navscope::viewer {
namespace {

constexpr double pixels_for_a_square = 7;
constexpr std::size_t towards_plus_x = 2;

/// Over the cells from `first` to `last` along X.
void add_strip(const Vec3& first, const Vec3& last, double half_side, Colour colour, Shapes& shapes) {
    const Vec3 along{half_side, 0, 0};
    const Vec3 across{0, 0, half_side};
    shapes.faces.push_back({{first - along - across, first - along + across, last + along + across}, colour});
    shapes.faces.push_back({{first - along - across, last + along + across, last + along - across}, colour});
}

}  // namespace

void add_cells(const ViewState& view, const CellGrid& grid, SiteColours sites, Shapes& shapes) {
    const double side = grid.side * grid_unit;
    const bool zoomed_in = side > pixels_for_a_square * metres_per_pixel(view);
    for (std::size_t index = 0; index < sites.colours.size(); ++index) {
        const Colour colour = sites.colours[index];
        if (colour.alpha == 0) continue;
        const CellGrid::Cell& first = grid.cells[sites.first + index];
        const auto stands_alone = [&](const CellGrid::Cell& cell) {
            return zoomed_in && near_pivot(view, cell.centre.metres());
        };
        if (stands_alone(first)) {
            add_strip(first.centre.metres(), first.centre.metres(), side * 0.45, colour, shapes);
            continue;
        }
        // A strip goes on for as long as some one slope keeps it within a quarter of a side of every cell.
        const CellGrid::Cell* last = &first;
        Vec2 slopes{-infinity, infinity};
        for (double length = 1;; ++length) {
            const std::uint32_t next = last->neighbours[towards_plus_x];
            if (next == no_index || next - sites.first >= sites.colours.size()) break;
            const CellGrid::Cell& cell = grid.cells[next];
            const double slope = (cell.centre.y - first.centre.y) / length;
            if (sites.colours[next - sites.first] != colour || slope < slopes.x || slope > slopes.y ||
                stands_alone(cell))
                break;
            const double slack = grid.side / 4.0 / length;
            slopes = {std::max(slopes.x, slope - slack), std::min(slopes.y, slope + slack)};
            sites.colours[next - sites.first] = {};
            last = &cell;
        }
        add_strip(first.centre.metres(), last->centre.metres(), side / 2, colour, shapes);
    }
}

}  // namespace navscope::viewer
