#pragma once

#include <span>
#include <vector>

#include "core/geometry/hull.h"
#include "core/mesh/nav_mesh.h"

namespace navscope {

/// A hole as it cuts one mesh. Ground that rises over the obstacle's top, as a ramp does over a crate, keeps the agent
/// from the part that it covers. On that ground only the rest of the obstacle has a margin.
class FittedHole {
public:
    /// `hole` must outlast it.
    FittedHole(const NavMesh& base, const CarvedHole& hole);

    [[nodiscard]] const Box& bounds() const { return hole_->bounds; }
    /// What is cut from this polygon of the base mesh. Nearly always that is the hole itself.
    [[nodiscard]] std::span<const Hull> parts_on(PolygonId polygon) const;

private:
    struct CoveringGround {
        /// Sorted.
        std::vector<PolygonId> polygons;
        std::vector<Hull> parts;
    };

    const CarvedHole* hole_;
    std::vector<CoveringGround> grounds_;
};

}  // namespace navscope
