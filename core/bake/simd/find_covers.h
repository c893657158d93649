#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/bake/ground/ground_line.h"
#include "core/bake/ground/tile_faces.h"

namespace navscope {

/// The space over a face of ground that the body needs.
struct Headroom {
    const TileFace& ground;
    /// With the ground on their left.
    const std::array<GroundLine, 3>& sides;
    /// By side: how far beyond it a cover counts.
    const std::array<double, 3>& overhangs;
    double height = 0;
};

/// Moves the faces that may reach into the headroom to the front of `near`, and returns them. `near` is a result of
/// `TileFaces::find`.
[[nodiscard]] std::span<std::uint32_t> find_covers(const TileFaces& faces, std::span<std::uint32_t> near,
                                                   const Headroom& headroom);

}  // namespace navscope
