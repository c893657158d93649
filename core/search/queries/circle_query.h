#pragma once

#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "core/base/random.h"
#include "core/mesh/nav_mesh.h"
#include "core/search/steppers/open_list.h"

namespace navscope {

struct NearestWall {
    /// Seen from above.
    double distance = 0;
    Vec3 point{0};
    /// The whole edge that `point` is on.
    Edge wall;
};

/// Questions about the ground around a point. They spread through portals, so another floor counts only where the
/// ground leads to it within the radius. Distances are seen from above, and a radius may be infinity.
class CircleQuery {
public:
    /// The mesh is already an agent's radius from the level's walls: this is the room that the agent's centre has.
    [[nodiscard]] std::optional<NearestWall> nearest_wall(const NavMesh& mesh, const MeshPoint& centre, double radius);

    /// The polygons that can be reached without leaving the circle, nearest portal first. Valid until the next call.
    [[nodiscard]] std::span<const PolygonId> polygons_within(const NavMesh& mesh, const MeshPoint& centre,
                                                             double radius);

    /// Fills `points` with places that are spread evenly over the part of those polygons that is within the circle.
    void random_points(const NavMesh& mesh, const MeshPoint& centre, double radius, Random& random,
                       std::span<MeshPoint> points);

private:
    struct Piece {
        PolygonId polygon;
        std::array<Vec2, 3> corners;
        /// Of this piece and all before it.
        double area_so_far = 0;
    };

    template <class MeetWall>
    void spread(const NavMesh& mesh, const MeshPoint& centre, const double& radius, MeetWall meet_wall);
    void add_pieces(const NavMesh& mesh, PolygonId polygon, Vec2 centre, double radius);

    /// By number. A table for all polygons would make a small circle slow on a large mesh.
    std::unordered_map<std::uint32_t, PolygonId> met_;
    OpenList open_;
    std::vector<PolygonId> polygons_;
    std::vector<Piece> pieces_;
    std::vector<Vec2> ring_;
    std::vector<Vec2> clipped_;
};

}  // namespace navscope
