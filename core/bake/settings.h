#pragma once

#include <optional>

#include "core/base/result.h"
#include "core/geometry/vector.h"

namespace navscope {

// Each member of these two structs has a row in setting_table.cpp, which gives its key, range and help.

/// Lengths are in metres.
struct AgentType {
    double radius = 0.5;
    double height = 2;
    double max_slope_degrees = 45;
    double step_height = 0.4;
    /// Links are generated for drops up to this height and for gaps up to this wide; 0 gives none.
    double drop_height = 0;
    double jump_distance = 0;

    bool operator==(const AgentType&) const = default;
};

struct BakeSettings {
    /// When absent, a third of the agent's radius and at least 0.02.
    std::optional<double> cell_size;
    /// In cells.
    int tile_size = 64;
    /// Smaller islands are left out. In square metres.
    double min_region_area = 2;
    /// How far the mesh may be above or below smooth ground.
    double height_error = 0.08;
    /// When absent, the whole scene.
    std::optional<Box> bounds;
    /// Takes the scene's faces as the finished mesh. Of all other settings only the step height then counts.
    bool as_navmesh = false;

    bool operator==(const BakeSettings&) const = default;
};

/// Every tile looks this far past its border, so time grows with the square of it.
inline constexpr int most_cells_in_radius = 100;

/// The cell size that a bake aims for, in metres.
[[nodiscard]] double cell_size_for(const AgentType& agent, const BakeSettings& settings);

/// Refuses a value out of range, naming it by its flag.
[[nodiscard]] Result<void> check_settings(const AgentType& agent, const BakeSettings& settings);

}  // namespace navscope
