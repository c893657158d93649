#pragma once

#include <array>
#include <string>

namespace navscope {

/// A small NavMeshData asset for an agent of radius 0.25, with tiles of 8 m. Two squares of 4 m lie in tiles (-1, 0)
/// and (0, 0), from X = -4 to 4 and Z = 0 to 4. The first has a peak of 1 m in its middle, and the second has area 3. A
/// third square, in tile (1, 0), is 3 m lower and runs from X = 8 to 12; a generated link drops onto it.
struct UnityNavMeshBytes {
    std::array<float, 3> position{};
    /// X, Y, Z and W.
    std::array<float, 4> rotation{0, 0, 0, 1};

    /// Before format 17 it has the old settings, and no position or rotation.
    [[nodiscard]] std::string binary(unsigned format = 22) const;
    /// With the old settings.
    [[nodiscard]] std::string text() const;
};

/// A TerrainData asset of 3 by 3 cells, each 2 m along X and 3 m along Z. The middle cell is a hole, the corner at the
/// highest X and lowest Z is 5 m high, and there is one tree.
[[nodiscard]] std::string unity_terrain_bytes();

}  // namespace navscope
