#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "core/geometry/hull.h"
#include "core/mesh/base_tile.h"

namespace navscope {

/// The triangles of the level that a mesh lies in, sorted into square tiles. Immutable, so any thread may read it.
class LevelBarrier {
public:
    struct Face {
        /// In no particular order.
        std::array<Vec3, 3> corners{};
        bool faces_down = false;
    };
    struct Sizes {
        /// A tile's side in grid units.
        std::int32_t tile_span = 0;
        /// In metres: what an agent steps over, and the space that is known to be empty at every point of the mesh.
        double step_height = 0;
        double clear_radius = 0;
        double clear_height = 0;
    };
    using Visit = std::function<void(const Face&)>;

    explicit LevelBarrier(const Sizes& sizes) : sizes_(sizes) {}
    virtual ~LevelBarrier() = default;

    [[nodiscard]] const Sizes& sizes() const { return sizes_; }
    /// Visits, once each, the faces that reach into the tile and whose bounds overlap `box`.
    virtual void for_each_face(TileKey tile, const Box& box, const Visit& visit) const = 0;

private:
    Sizes sizes_;
};

/// A hole that has been carved, with its bounds.
struct CarvedHole {
    Hull hull;
    Box bounds;
};

/// What a point may not pass through on its way to the mesh. Cheap to copy.
struct Barriers {
    /// Null when the mesh has no level.
    std::shared_ptr<const LevelBarrier> level;
    /// Null when nothing is carved.
    std::shared_ptr<const std::vector<CarvedHole>> carved;

    [[nodiscard]] std::span<const CarvedHole> holes() const {
        return carved ? std::span(*carved) : std::span<const CarvedHole>();
    }
    [[nodiscard]] bool empty() const { return !level && !carved; }
};

}  // namespace navscope
