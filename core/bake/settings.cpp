#include "core/bake/settings.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

#include <fmt/format.h>

namespace navscope {
namespace {

struct Range {
    std::string_view flag;
    double value;
    double least;
    double most;
    std::string_view unit;
};

}  // namespace

double cell_size_for(const AgentType& agent, const BakeSettings& settings) {
    return settings.cell_size.value_or(std::max(agent.radius / 3, 0.02));
}

Result<void> check_settings(const AgentType& agent, const BakeSettings& settings) {
    const double cell_size = cell_size_for(agent, settings);
    const std::array<Range, 10> ranges{{
        {"radius", agent.radius, 0, 100, "m"},
        {"height", agent.height, 0.05, 1000, "m"},
        {"max-slope", agent.max_slope_degrees, 0, 89, "degrees"},
        {"step-height", agent.step_height, 0, 1000, "m"},
        {"drop-height", agent.drop_height, 0, 1000, "m"},
        {"jump-distance", agent.jump_distance, 0, 100, "m"},
        {"cell-size", cell_size, 0.005, 40, "m"},
        {"tile-size", static_cast<double>(settings.tile_size), 8, 1024, "cells"},
        {"min-region-area", settings.min_region_area, 0, 1e9, "m²"},
        {"height-error", settings.height_error, 0.005, 1000, "m"},
    }};
    for (const Range& range : ranges) {
        if (range.value >= range.least && range.value <= range.most) continue;
        return fail(fmt::format("{} is {:g}, but must be from {:g} to {:g} {}", range.flag, range.value, range.least,
                                range.most, range.unit));
    }
    if (agent.radius > most_cells_in_radius * cell_size) {
        return fail(fmt::format("cell-size is {:g}, but must be at least {:g} m for a radius of {:g} m", cell_size,
                                agent.radius / most_cells_in_radius, agent.radius));
    }
    if (settings.bounds) {
        const Vec3 size = settings.bounds->size();
        if (!(size.x > 0 && size.y >= 0 && size.z > 0)) {
            return fail("bounds must give the lowest corner first and the highest second, with room between them");
        }
    }
    return {};
}

}  // namespace navscope
