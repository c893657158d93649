#include "core/search/queries/circle_query.h"

#include <algorithm>

#include "core/geometry/clip.h"

namespace navscope {

/// Visits polygons by the distance of the portal that leads to them. `meet_wall` may shrink the radius.
template <class MeetWall>
void CircleQuery::spread(const NavMesh& mesh, const MeshPoint& centre, const double& radius, MeetWall meet_wall) {
    const Vec2 origin = plan(centre.point);
    met_.clear();
    open_.reset(OpenListKind::lazy);
    polygons_.clear();
    const auto meet = [&](PolygonId polygon, double distance) {
        met_.emplace(mesh.number(polygon), polygon);
        open_.push({distance, 0, mesh.number(polygon)});
    };
    meet(centre.polygon, 0);
    while (!open_.empty()) {
        const PolygonId polygon = met_[open_.pop().node];
        polygons_.push_back(polygon);
        for (const Edge& edge : mesh.edges(polygon)) {
            if (!edge.is_wall() && met_.contains(mesh.number(edge.neighbour))) continue;
            const Vec2 nearest = nearest_on_segment(edge.from.plan(), edge.to.plan(), origin);
            const double distance = glm::distance(nearest, origin);
            if (distance > radius) continue;
            if (edge.is_wall()) {
                meet_wall(polygon, edge, nearest, distance);
            } else {
                meet(edge.neighbour, distance);
            }
        }
    }
}

std::optional<NearestWall> CircleQuery::nearest_wall(const NavMesh& mesh, const MeshPoint& centre, double radius) {
    std::optional<NearestWall> best;
    spread(mesh, centre, radius, [&](PolygonId polygon, const Edge& wall, Vec2 point, double distance) {
        radius = distance;
        best = {distance, mesh.on_ground(polygon, point), wall};
    });
    return best;
}

std::span<const PolygonId> CircleQuery::polygons_within(const NavMesh& mesh, const MeshPoint& centre, double radius) {
    spread(mesh, centre, radius, [](PolygonId, const Edge&, Vec2, double) {});
    return polygons_;
}

/// Cuts the polygon down to the square around the circle, so that most points drawn from it are within the circle.
void CircleQuery::add_pieces(const NavMesh& mesh, PolygonId polygon, Vec2 centre, double radius) {
    ring_.clear();
    for (const Edge& edge : mesh.edges(polygon)) ring_.push_back(edge.from.plan() - centre);
    const double half = std::min(radius, 4 * world_limit);
    const std::array<Vec2, 4> square{{{-half, -half}, {-half, half}, {half, half}, {half, -half}}};
    for (std::size_t i = 0; i < square.size(); ++i) {
        clip_to_left(ring_, square[i], square[next_in_ring(i, square.size())], clipped_);
        ring_.swap(clipped_);
    }
    for (std::size_t i = 2; i < ring_.size(); ++i) {
        const double area = side(ring_[0], ring_[i - 1], ring_[i]) / 2;
        const double before = pieces_.empty() ? 0 : pieces_.back().area_so_far;
        if (area > 0) pieces_.push_back({polygon, {ring_[0], ring_[i - 1], ring_[i]}, before + area});
    }
}

void CircleQuery::random_points(const NavMesh& mesh, const MeshPoint& centre, double radius, Random& random,
                                std::span<MeshPoint> points) {
    std::ranges::fill(points, centre);
    pieces_.clear();
    for (const PolygonId polygon : polygons_within(mesh, centre, radius)) {
        add_pieces(mesh, polygon, plan(centre.point), radius);
    }
    if (pieces_.empty()) return;
    // Only a sliver of mesh that widens just outside the circle can miss this often; the centre is then used.
    constexpr int most_tries = 10'000;
    for (MeshPoint& point : points) {
        for (int tries = 0; tries < most_tries; ++tries) {
            const double area = random.between(0, pieces_.back().area_so_far);
            const Piece& piece = *std::ranges::lower_bound(pieces_, area, {}, &Piece::area_so_far);
            Vec2 share{random.between(0, 1), random.between(0, 1)};
            if (share.x + share.y > 1) share = 1.0 - share;
            const auto& [a, b, c] = piece.corners;
            const Vec2 offset = a + (b - a) * share.x + (c - a) * share.y;
            if (glm::length(offset) > radius) continue;
            point = {piece.polygon, mesh.on_ground(piece.polygon, plan(centre.point) + offset)};
            break;
        }
    }
}

}  // namespace navscope
