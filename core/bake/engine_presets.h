#pragma once

#include <cstdint>
#include <string_view>

#include "core/bake/settings.h"

namespace navscope {

/// The settings that a bake runs with: those that are given, and the engine's defaults for the rest. Lengths are in
/// metres and areas in square metres. docs/engine-bakes.md gives the source of each default.
struct EffectiveSettings {
    double cell_size = 0;
    /// In cells; 0 when the level is baked in one piece.
    int tile_size = 0;
    double min_region_area = 0;
    double height_error = 0;

    // Only Recast reads the rest.
    double cell_height = 0;
    double merge_region_area = 0;
    double detail_sample_distance = 0;
    /// In cells.
    double max_edge_error = 1.3;
    /// 0 for no limit.
    double max_edge_length = 0;
    Partitioning partitioning = Partitioning::watershed;
    bool filters_low_obstacles = true;
    bool filters_ledges = true;
    bool filters_low_ceilings = true;
    /// At the scene's `cell_origin`. Otherwise the cells start at the minimum corner of the level's bounds.
    bool cells_start_at_origin = false;
    bool rounds_step_height_up = false;
    /// A size that is this near to a whole number of cells counts as that number.
    float rounding_tolerance = 0;
};

/// In whole cells and whole cell heights.
struct AgentInCells {
    int radius = 0;
    int height = 0;
    int step_height = 0;
};

/// As an engine rounds them.
[[nodiscard]] AgentInCells agent_in_cells(const AgentType& agent, const EffectiveSettings& settings);

[[nodiscard]] EffectiveSettings effective_settings(const AgentType& agent, const BakeSettings& settings);

/// Such as "RecastDemo" or "Unity".
[[nodiscard]] std::string_view label_of(Engine engine);

/// Unity and Unreal have changed Recast, so their presets are close and not exact.
[[nodiscard]] inline bool is_approximate(Engine engine) {
    return engine == Engine::unity || engine == Engine::unreal;
}

/// For our own bake of the same part of the level, with the same minimum region area. It shows where the body fits.
[[nodiscard]] BakeSettings exact_settings(const AgentType& agent, const BakeSettings& settings);

}  // namespace navscope
