#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/bake/bake_request.h"
#include "core/bake/voxels/bin_triangles.h"

namespace navscope {

/// Tells, without rasterising, that every column of a tile's window is the same: each of its triangles is level, and
/// those of each height cover the whole window between them.
///
/// They do when one covers a corner of the window, and every edge that passes through it has another triangle on its
/// far side.
class OpenGround {
public:
    OpenGround(TileKey key, const BakeGrid& grid);

    /// False once the tile is known to be more than that.
    [[nodiscard]] bool add(const GridTriangle& triangle, Surface surface);
    /// A hash of the planes, if they are all there is and the bounds do not cut them.
    [[nodiscard]] std::optional<std::uint64_t> plane_hash() const;

private:
    struct Plane {
        /// Of its height and its kind of surface.
        std::uint64_t hash = 0;
        bool covers_corner = false;
        /// The hashes of the edges that pass through, which cancel when they run opposite ways.
        std::uint64_t open_edges = 0;
    };

    [[nodiscard]] bool passes_through(GridPoint from, GridPoint to) const;

    GridPoint low_;
    GridPoint high_;
    bool is_within_bounds_ = false;
    std::vector<Plane> planes_;
};

}  // namespace navscope
