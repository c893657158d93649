#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/mesh/nav_mesh.h"

namespace navscope {

/// A mesh as one agent may tread it.
struct Terrain {
    const NavMesh* mesh = nullptr;
    std::uint64_t excluded_areas = 0;

    [[nodiscard]] bool allows(PolygonId polygon) const {
        return excluded_areas == 0 || ((excluded_areas >> mesh->area_id(polygon)) & 1U) == 0;
    }
    [[nodiscard]] bool blocks(const Edge& edge) const { return edge.is_wall() || !allows(edge.neighbour); }
};

/// Short moves over the mesh, and the walls that they can meet. Both spread through portals, so neither ever reaches
/// another storey. Keeps its memory.
class SurfaceMover {
public:
    /// Goes to `target`, or to the point of a wall that is nearest to it.
    [[nodiscard]] MeshPoint slide(const Terrain& terrain, const MeshPoint& from, Vec2 target);
    /// The same seen from above, which is much quicker on uneven ground.
    [[nodiscard]] Vec2 slide_level(const Terrain& terrain, const MeshPoint& from, Vec2 target);
    /// What `slide` would have given for the last `slide_level`, which led from `start` to `end`. `triangle` is for
    /// `height_among`.
    [[nodiscard]] MeshPoint on_ground(const NavMesh& mesh, PolygonId start, Vec2 end, std::uint32_t& triangle) const;
    /// The polygons that the last slide entered, in order.
    [[nodiscard]] std::span<const PolygonId> entered() const { return entered_; }

    /// Whether a short and nearly straight walk leads to within `margin` of a point, seen from above, and to its floor.
    [[nodiscard]] bool reaches(const Terrain& terrain, const MeshPoint& from, const Vec3& target, double margin = 0);

    /// Those that face the point. Valid until the next call.
    [[nodiscard]] std::span<const Edge* const> walls_within(const Terrain& terrain, const MeshPoint& centre,
                                                            double reach);

private:
    struct Visit {
        PolygonId polygon;
        std::uint32_t from = 0;
    };

    void visit(PolygonId polygon, std::uint32_t from);
    /// For a target outside the polygon.
    [[nodiscard]] Vec2 slide_beyond(const Terrain& terrain, const MeshPoint& from, Vec2 target);

    std::vector<Visit> visits_;
    std::vector<PolygonId> entered_;
    std::vector<const Edge*> walls_;
};

/// The place on a carved mesh for a point that is on `base`, or within `snap` of it. From within a hole that is the
/// nearest ground to which `base` leads, never another floor that happens to be closer, and never the far side of a
/// wall or of an obstacle that the point is not inside.
[[nodiscard]] std::optional<MeshPoint> snap_to_mesh(const Terrain& carved, const NavMesh& base, const Vec3& point,
                                                    double snap);

}  // namespace navscope
