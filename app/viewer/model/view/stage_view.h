#pragma once

#include <array>
#include <cstdint>

namespace navscope::viewer {

/// What is drawn in place of the mesh, in the order of the bake.
enum class ShownStage : std::uint8_t {
    mesh,
    voxels,
    walkable,
    distance,
    layers,
    raw_outlines,
    outlines,
    polygons,
    heights,
};

inline constexpr auto shown_stage_names =
    std::to_array<const char*>({"Final mesh", "Surface voxels", "Walkable cells", "Distance to edge", "Layers",
                                "Raw outlines", "Simple outlines", "Polygons", "Heights"});

}  // namespace navscope::viewer
