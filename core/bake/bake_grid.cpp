#include "core/bake/bake_grid.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace navscope {
namespace {

/// A 0.4 m stair is 0.4 m only to the precision of a file's floats, and must suit a step height of 0.4.
constexpr std::int32_t height_allowance = 8;
constexpr double slope_allowance_degrees = 0.05;

/// The mesh may come within the radius less half a cell of a wall, and a wall may be anywhere in its cell. The outline
/// is interpolated between cell centres and cuts rounded corners in chords, which the second term makes up for.
double margin_in_cells(double radius) {
    const double promised = std::max(radius - 0.5, 0.0);
    return std::max(std::min(std::sqrt(promised * promised + 0.75), radius), 0.125);
}

}  // namespace

BakeGrid::BakeGrid(const AgentType& agent, const BakeSettings& settings)
    : cell(to_grid(cell_size_for(agent, settings))),
      tile_cells(settings.tile_size),
      agent_height(to_grid(agent.height) - height_allowance),
      step_height(to_grid(agent.step_height) + height_allowance),
      least_normal_y(std::cos((agent.max_slope_degrees + slope_allowance_degrees) * std::numbers::pi / 180)),
      margin(margin_in_cells(agent.radius * grid_units_per_metre / cell)),
      reach(static_cast<std::int32_t>(margin + 1.5)),
      height_error(settings.height_error * grid_units_per_metre),
      min_region_area(settings.min_region_area) {
    const Box everywhere = Box::around(Vec3{0}, 1.1 * world_limit);
    const Box bounds = settings.bounds.value_or(everywhere);
    const GridVertex low = to_grid(glm::clamp(bounds.min, everywhere.min, everywhere.max));
    const GridVertex high = to_grid(glm::clamp(bounds.max, everywhere.min, everywhere.max));
    const auto first = [&](std::int32_t units) { return static_cast<std::int32_t>(std::ceil(to_cells(units))); };
    const auto last = [&](std::int32_t units) { return static_cast<std::int32_t>(std::floor(to_cells(units))) - 1; };
    first_cell = {first(low.x), low.y - height_allowance, first(low.z)};
    last_cell = {last(high.x), high.y + height_allowance, last(high.z)};
}

}  // namespace navscope
