#pragma once

#include <filesystem>

#include "core/base/result.h"
#include "core/scene/scene.h"

namespace navscope {

/// From the middle of one street to the middle of the next, in metres. The streets cross at its multiples, at height 0.
inline constexpr double city_block = 50;

/// Blocks of about 5,000 triangles: pavements, turned buildings that are closed solids, parks on hills, trees, parked
/// cars and footbridges. A block is the same in a city of any size.
[[nodiscard]] Scene generated_city(int columns, int rows);

/// 100 m of rolling ground with boulders.
[[nodiscard]] Scene generated_hills();

/// Six storeys of rooms, 40 m wide, with ramps between them.
[[nodiscard]] Scene generated_tower();

/// With an object for each part.
[[nodiscard]] Result<void> write_obj(const Scene& scene, const std::filesystem::path& file);

}  // namespace navscope
