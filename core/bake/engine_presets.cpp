#include "core/bake/engine_presets.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace navscope {
namespace {

/// Defaults that an engine states in cells follow the cell size and the cell height that are given.
EffectiveSettings engine_defaults(const AgentType& agent, const BakeSettings& given) {
    const double third_of_radius = std::max(agent.radius / 3, 0.02);
    const auto recast_defaults = [&](double cell_size, double cell_height, int tile_size, double region_cells) {
        const double cell = given.cell_size.value_or(cell_size);
        const double height = given.cell_height.value_or(cell_height);
        return EffectiveSettings{.cell_size = cell,
                                 .tile_size = tile_size,
                                 .min_region_area = region_cells * cell * cell,
                                 .height_error = height,
                                 .cell_height = height,
                                 .merge_region_area = 20 * 20 * cell * cell,
                                 .detail_sample_distance = 6 * cell};
    };
    EffectiveSettings defaults;
    switch (given.engine) {
        case Engine::none:
            defaults = {given.cell_size.value_or(third_of_radius), 64, 2, 0.08};
            break;
        case Engine::recast:
            defaults = recast_defaults(0.3, 0.2, 32, 8 * 8);
            defaults.max_edge_length = 12;
            break;
        case Engine::unity:
            defaults = recast_defaults(third_of_radius, given.cell_size.value_or(third_of_radius) / 2, 256, 0);
            defaults.min_region_area = 2;
            defaults.rounding_tolerance = 0.001F;
            defaults.cells_start_at_origin = defaults.rounds_step_height_up = true;
            break;
        case Engine::godot:
            defaults = recast_defaults(0.25, 0.25, 0, 2 * 2);
            defaults.detail_sample_distance = std::max(defaults.detail_sample_distance, 0.1);
            defaults.filters_low_obstacles = defaults.filters_ledges = defaults.filters_low_ceilings = false;
            break;
        case Engine::unreal:
            defaults = recast_defaults(0.19, 0.1, 0, 0);
            // The maximum comes first so that it also stands in for a cell size that is not a number.
            defaults.tile_size = static_cast<int>(std::max(8.0, std::min(1024.0, 10 / defaults.cell_size + 1e-6)));
            defaults.height_error = 0.01;
            defaults.merge_region_area = 4 * 4;
            defaults.detail_sample_distance = 6;
            defaults.max_edge_length = 12;
            defaults.cells_start_at_origin = defaults.rounds_step_height_up = true;
            break;
    }
    return defaults;
}

}  // namespace

EffectiveSettings effective_settings(const AgentType& agent, const BakeSettings& settings) {
    EffectiveSettings effective = engine_defaults(agent, settings);
    effective.cell_height = settings.cell_height.value_or(effective.cell_height);
    effective.tile_size = settings.tile_size.value_or(effective.tile_size);
    effective.min_region_area = settings.min_region_area.value_or(effective.min_region_area);
    effective.height_error = settings.height_error.value_or(effective.height_error);
    effective.max_edge_error = settings.max_edge_error.value_or(effective.max_edge_error);
    effective.max_edge_length = settings.max_edge_length.value_or(effective.max_edge_length);
    if (settings.partitioning != Partitioning::automatic) effective.partitioning = settings.partitioning;
    const auto apply = [](SpanFilter given, bool& is_on) {
        if (given != SpanFilter::automatic) is_on = given == SpanFilter::on;
    };
    apply(settings.filter_low_obstacles, effective.filters_low_obstacles);
    apply(settings.filter_ledges, effective.filters_ledges);
    apply(settings.filter_low_ceilings, effective.filters_low_ceilings);
    return effective;
}

AgentInCells agent_in_cells(const AgentType& agent, const EffectiveSettings& settings) {
    // The engines divide in single precision, and that decides which way a value such as 0.9 / 0.3 is rounded.
    const auto rounded = [&](double length, double cell, bool up) {
        const float cells = std::min(static_cast<float>(length) / static_cast<float>(cell), 1e9F);
        return static_cast<int>(up ? std::ceil(cells - settings.rounding_tolerance)
                                   : std::floor(cells + settings.rounding_tolerance));
    };
    return {rounded(agent.radius, settings.cell_size, true), rounded(agent.height, settings.cell_height, true),
            rounded(agent.step_height, settings.cell_height, settings.rounds_step_height_up)};
}

std::string_view label_of(Engine engine) {
    return std::array{"navscope", "RecastDemo", "Unity", "Godot", "Unreal"}[static_cast<std::size_t>(engine)];
}

BakeSettings exact_settings(const AgentType& agent, const BakeSettings& settings) {
    return {.min_region_area = effective_settings(agent, settings).min_region_area, .bounds = settings.bounds};
}

}  // namespace navscope
