#pragma once

#include <vector>

#include "core/mesh/touching.h"

namespace navscope {

struct SurfaceRay {
    /// Whether it got all the way, on whichever floor the ground led it to.
    bool clear = false;
    /// Where it stopped.
    MeshPoint end;
    /// Of the wall that stopped it, pointing into the mesh; zero when it is clear.
    Vec2 wall_normal{0};
    /// The polygons that it crossed, in order.
    std::vector<PolygonId> corridor;
};

/// Walks straight lines over the mesh. Keeps its memory from one ray to the next.
class RayCaster {
public:
    /// A ray may run along a wall or graze a corner. The result stays valid until the next one.
    const SurfaceRay& cast(const NavMesh& mesh, const MeshPoint& from, Vec2 to);

private:
    /// Takes the corridor as far as the ray stays clear of vertices. True when that is all the way.
    [[nodiscard]] bool ends_away_from_vertices(const NavMesh& mesh, Vec2 origin, Vec2 to);

    TouchingPolygons touching_;
    SurfaceRay ray_;
};

/// The ray projected onto the ground.
[[nodiscard]] std::vector<Vec3> surface_line(const NavMesh& mesh, const MeshPoint& from, const SurfaceRay& ray);

}  // namespace navscope
