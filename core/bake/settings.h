#pragma once

#include <cstdint>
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

/// The engine whose bake is run, with Recast. `none` is navscope's own bake.
enum class Engine : std::uint8_t { none, recast, unity, godot, unreal };

enum class Partitioning : std::uint8_t { automatic, watershed, monotone, layers };

enum class SpanFilter : std::uint8_t { automatic, on, off };

/// A setting that is absent or automatic has the engine's default, which `effective_settings` gives.
struct BakeSettings {
    Engine engine = Engine::none;
    std::optional<double> cell_size;
    std::optional<double> cell_height;
    /// In cells.
    std::optional<int> tile_size;
    /// Smaller islands are left out. In square metres.
    std::optional<double> min_region_area;
    /// How far the mesh may be above or below smooth ground.
    std::optional<double> height_error;
    /// In cells.
    std::optional<double> max_edge_error;
    std::optional<double> max_edge_length;
    Partitioning partitioning = Partitioning::automatic;
    SpanFilter filter_low_obstacles = SpanFilter::automatic;
    SpanFilter filter_ledges = SpanFilter::automatic;
    SpanFilter filter_low_ceilings = SpanFilter::automatic;
    /// When absent, the whole scene.
    std::optional<Box> bounds;
    /// Leaves out the islands that no spawn leads to.
    bool prune_unreachable = false;
    /// Takes the scene's faces as the finished mesh. Only the settings with `used_without_bake` then have an effect.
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
