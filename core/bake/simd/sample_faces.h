#pragma once

#include <cstdint>
#include <span>

#include "core/bake/voxels/rasterise.h"

namespace navscope {

/// To keep a block in order takes quadratic time, so one with more slices than this is left for the caller to sort.
inline constexpr std::uint32_t most_sorted_slices = 32;

/// Adds the samples of some faces, none of them vertical. Of two at the same height, the later one is the lower.
void sample_faces(const TileFaces& faces, std::span<const std::uint32_t> chosen, SampleField& field);

}  // namespace navscope
