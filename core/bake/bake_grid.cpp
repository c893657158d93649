#include "core/bake/bake_grid.h"

#include <algorithm>
#include <cmath>

#include <glm/trigonometric.hpp>

#include "core/bake/engine_presets.h"

namespace navscope {
namespace {

constexpr double slope_allowance_degrees = 0.05;
/// A body that is at least this many cells in radius covers the four cell centres around its own.
constexpr double least_margin_in_cells = 1.42;
/// A row of fine points that are this far apart, in metres, runs through every passage with 4 cm to spare.
constexpr double fine_spacing = 0.0278;
constexpr double most_fine_points = 128;

}  // namespace

double crack_width_for(const AgentType& agent) {
    return std::clamp(agent.radius, 0.02, 0.1);
}

double margin_for(const AgentType& agent, const BakeSettings& settings) {
    return std::max(agent.radius, least_margin_in_cells * cell_size_for(agent, settings));
}

BakeGrid::BakeGrid(const AgentType& agent, const BakeSettings& settings)
    : cell(to_grid(cell_size_for(agent, settings))),
      tile_cells(effective_settings(agent, settings).tile_size),
      fine_points(static_cast<std::int32_t>(std::min(std::ceil(cell * grid_unit / fine_spacing), most_fine_points))),
      agent_height(to_grid(agent.height) - height_allowance),
      step_height(to_grid(std::min(agent.step_height, highest_step_share * agent.height)) + height_allowance),
      least_normal_y(std::cos(glm::radians(agent.max_slope_degrees + slope_allowance_degrees))),
      steepest_gradient(std::tan(glm::radians(agent.max_slope_degrees + slope_allowance_degrees))),
      margin(margin_for(agent, settings) * grid_units_per_metre),
      crack_width(crack_width_for(agent) * grid_units_per_metre),
      least_tread(crack_width / 2),
      longest_step_run(step_height / std::clamp(steepest_gradient, 0.5, 1.0)),
      floor_border(static_cast<std::int32_t>(std::ceil(margin / cell + 0.75))),
      face_border(
          static_cast<std::int32_t>(std::clamp(margin + 0.75 * cell + std::max(longest_step_run, 2 * crack_width),
                                               (floor_border + 0.1) * cell, 2.0 * most_cells_in_radius * cell))),
      height_error(effective_settings(agent, settings).height_error * grid_units_per_metre),
      min_region_area(effective_settings(agent, settings).min_region_area) {
    const Box everywhere = Box::around(Vec3{0}, 1.1 * world_limit);
    const Box given = settings.bounds.value_or(everywhere);
    bounds = {to_grid(glm::clamp(given.min, everywhere.min, everywhere.max)),
              to_grid(glm::clamp(given.max, everywhere.min, everywhere.max))};
    bounds.low.y -= height_allowance;
    bounds.high.y += height_allowance;
}

}  // namespace navscope
