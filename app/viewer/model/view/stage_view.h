#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "core/geometry/vector.h"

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
    std::to_array<const char*>({"Finished mesh", "Surface voxels", "Walkable cells", "Distance to edge", "Layers",
                                "Raw outlines", "Simple outlines", "Polygons", "Heights"});

struct StageView {
    ShownStage shown = ShownStage::mesh;
    /// The level's surface under the mouse, for one frame.
    std::optional<Vec3> hovered;
};

}  // namespace navscope::viewer
