#include "core/mesh/snap.h"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include "core/mesh/locate.h"

namespace navscope {
namespace {

/// The search for a point whose nearest place is behind a barrier. A way that is clear to the inside of the mesh is
/// clear to where it crosses the border too, so the answer is on the border, or straight above or below the point.
class NearestApproachable {
public:
    NearestApproachable(const NavMesh& mesh, Approach& approach, double reach,
                        const std::function<bool(PolygonId)>& accept)
        : mesh_(mesh), approach_(approach), accept_(accept), point_(approach.point()), limit_(reach * reach) {}

    [[nodiscard]] std::optional<MeshPoint> find() {
        mesh_.for_each_polygon_by([&](const Box& box) { return box.distance_squared(point_); }, limit_,
                                  [&](PolygonId polygon) { try_polygon(polygon); });
        return best_;
    }

private:
    [[nodiscard]] bool accepts(PolygonId polygon) const { return !accept_ || accept_(polygon); }

    void try_polygon(PolygonId polygon) {
        if (!accepts(polygon)) return;
        if (mesh_.contains(polygon, plan(point_))) try_place(polygon, plan(point_));
        for (const Edge& edge : mesh_.edges(polygon)) {
            if (edge.is_wall() || !accepts(edge.neighbour)) try_border(polygon, edge);
        }
    }

    /// A post may hide only a part of an edge, so places are tried to both sides, at steps that grow.
    void try_border(PolygonId polygon, const Edge& edge) {
        constexpr double least_step = 0.05;
        const Vec2 nearest = nearest_on_segment(edge.from.plan(), edge.to.plan(), plan(point_));
        try_place(polygon, nearest);
        for (const Vec2 end : {edge.from.plan(), edge.to.plan()}) {
            const double length = glm::distance(nearest, end);
            for (double along = 0; along < length;) {
                along = std::min(along + std::max(least_step, along / 8), length);
                const Vec2 place = along == length ? end : nearest + (end - nearest) * (along / length);
                if (distance_squared(place, plan(point_)) > limit_) break;
                try_place(polygon, place);
            }
        }
    }

    void try_place(PolygonId polygon, Vec2 place) {
        if (distance_squared(place, plan(point_)) > limit_) return;
        const MeshPoint ground{polygon, mesh_.on_ground(polygon, place)};
        const double distance = glm::dot(ground.point - point_, ground.point - point_);
        if (distance > limit_ ||
            (best_ && distance == limit_ && precedence(mesh_, ground.polygon) >= precedence(mesh_, best_->polygon)))
            return;
        if (!approach_.reaches(ground.point)) return;
        limit_ = distance;
        best_ = ground;
    }

    const NavMesh& mesh_;
    Approach& approach_;
    const std::function<bool(PolygonId)>& accept_;
    Vec3 point_;
    /// Squared.
    double limit_;
    std::optional<MeshPoint> best_;
};

}  // namespace

std::optional<MeshPoint> snap_point(const NavMesh& mesh, const Vec3& point, double reach) {
    return snap_point(mesh, point, reach, {});
}

std::optional<MeshPoint> snap_point(const NavMesh& mesh, const Vec3& point, double reach,
                                    const std::function<bool(PolygonId)>& accept) {
    Approach approach(mesh.barriers(), point);
    return snap_point(mesh, approach, reach, accept);
}

std::optional<MeshPoint> snap_point(const NavMesh& mesh, Approach& approach, double reach,
                                    const std::function<bool(PolygonId)>& accept) {
    const std::optional<MeshPoint> nearest =
        accept ? nearest_point(mesh, approach.point(), reach, accept) : nearest_point(mesh, approach.point(), reach);
    if (!nearest || approach.reaches(nearest->point)) return nearest;
    return NearestApproachable(mesh, approach, reach, accept).find();
}

std::string why_not_snapped(double gap, double reach, std::string_view reach_in_words) {
    if (gap > reach) return fmt::format("it must be within {} (the snap distance)", reach_in_words);
    return fmt::format("all mesh within {} (the snap distance) is behind a wall, a floor or an obstacle",
                       reach_in_words);
}

}  // namespace navscope
