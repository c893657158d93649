#include "core/mesh/locate.h"

#include <array>
#include <cmath>
#include <limits>
#include <tuple>

#include "core/base/flatten.h"
#include "core/geometry/ray_triangle.h"

namespace navscope {
namespace {

/// The nearest of the places that it is shown.
template <class Accept>
class NearestPlace {
public:
    NearestPlace(const NavMesh& mesh, const Vec3& point, double reach, const Accept& accept)
        : mesh_(mesh), accept_(accept), point_(point), limit_(reach * reach) {}

    [[nodiscard]] std::optional<MeshPoint> find() {
        if (settles_in_own_tile()) return best_;
        mesh_.for_each_polygon_by([&](const Box& box) { return box.distance_squared(point_); }, limit_,
                                  [&](PolygonId polygon) {
                                      if (accept_(polygon) && !try_inside(polygon)) try_walls(polygon);
                                  });
        return best_;
    }

private:
    static constexpr std::size_t most_scanned = 256;

    /// Most points are just over a polygon, and a tile of a few is quicker to scan than any tree is to climb.
    [[nodiscard]] bool settles_in_own_tile() {
        const double span = mesh_.layout().span * grid_unit;
        if (span == 0 || !(std::abs(point_.x) + std::abs(point_.z) < 2 * world_limit)) return false;
        const Vec2 place = plan(point_) / span;
        const TileKey key{round_to_int(place.x - 0.5), round_to_int(place.y - 0.5)};
        const std::uint32_t slot = mesh_.find_tile(key);
        if (slot == no_index) return false;
        const Vec2 within = plan(point_) - Vec2(key.x, key.z) * span;
        const double to_border = std::min(std::min(within.x, span - within.x), std::min(within.y, span - within.y));
        if (mesh_.tiles()[slot]->polygon_count() > most_scanned) return false;

        constexpr double usual_gap = 0.1;
        scan(slot, usual_gap);
        if (!best_ || to_border <= 0 || to_border * to_border <= limit_) return false;
        if (limit_ > usual_gap * usual_gap) scan(slot, std::sqrt(limit_));
        return true;
    }

    /// Tries the polygons of a tile that are within `gap` of the point, seen from above.
    void scan(std::uint32_t slot, double gap) {
        const Tile& tile = *mesh_.tiles()[slot];
        const std::span<const Box> boxes = tile.shape->boxes;
        std::array<std::uint8_t, most_scanned> near_polygons;
        std::size_t count = 0;
        for (std::size_t index = 0; index < boxes.size(); ++index) {
            const Box& box = boxes[index];
            const double outside = std::max(std::max(box.min.x - point_.x, point_.x - box.max.x),
                                            std::max(box.min.z - point_.z, point_.z - box.max.z));
            near_polygons[count] = static_cast<std::uint8_t>(index);
            count += static_cast<std::size_t>(outside <= gap);
        }
        // The polygon under the point comes first, since it rules out the walls of most others.
        std::size_t beside = 0;
        const Vec2 units = plan(point_) * grid_units_per_metre;
        for (const std::uint8_t index : std::span(near_polygons).first(count)) {
            if (boxes[index].distance_squared(point_) > limit_ || !accept_(PolygonId{slot, index})) continue;
            double inside = infinity;
            double inside_gap = infinity;
            for (const Edge& edge : tile.edges_of(index)) {
                const Vec2 from = edge.from.point().units();
                const Vec2 to = edge.to.point().units();
                const double depth = side(from, to, units);
                const double length_or_more = std::abs(to.x - from.x) + std::abs(to.y - from.y);
                inside = std::min(inside, depth);
                inside_gap = std::min(inside_gap, depth + gap * grid_units_per_metre * length_or_more);
            }
            if (inside >= 0) try_place({slot, index}, plan(point_));
            near_polygons[beside] = index;
            beside += static_cast<std::size_t>(inside < 0 && inside_gap >= 0);
        }
        for (const std::uint8_t index : std::span(near_polygons).first(beside)) try_walls({slot, index});
    }

    bool try_inside(PolygonId polygon) {
        if (!mesh_.contains(polygon, plan(point_))) return false;
        try_place(polygon, plan(point_));
        return true;
    }

    /// Beyond a portal the neighbour is nearer, so only walls can hold the answer.
    void try_walls(PolygonId polygon) {
        for (const Edge& edge : mesh_.edges(polygon)) {
            if (!edge.is_wall() && accept_(edge.neighbour)) continue;
            const Vec2 place = nearest_on_segment(edge.from.plan(), edge.to.plan(), plan(point_));
            if (distance_squared(place, plan(point_)) <= limit_) try_place(polygon, place);
        }
    }

    void try_place(PolygonId polygon, Vec2 place) {
        const Vec3 ground = mesh_.on_ground(polygon, place);
        const double distance = glm::dot(ground - point_, ground - point_);
        if (distance > limit_) return;
        if (best_ && distance == limit_ && precedence(mesh_, polygon) >= precedence(mesh_, best_->polygon)) return;
        limit_ = distance;
        best_ = MeshPoint{polygon, ground};
    }

    const NavMesh& mesh_;
    const Accept& accept_;
    Vec3 point_;
    /// Squared.
    double limit_;
    std::optional<MeshPoint> best_;
};

}  // namespace

NAVSCOPE_FLATTEN std::optional<MeshPoint> nearest_point(const NavMesh& mesh, const Vec3& point, double reach) {
    return NearestPlace(mesh, point, reach, [](PolygonId) { return true; }).find();
}

std::optional<MeshPoint> nearest_point(const NavMesh& mesh, const Vec3& point, double reach,
                                       const std::function<bool(PolygonId)>& accept) {
    return NearestPlace(mesh, point, reach, accept).find();
}

std::optional<MeshPoint> pick(const NavMesh& mesh, const Ray& ray, double from, double to) {
    const Ray rest{ray.at(from), ray.direction};
    std::optional<MeshPoint> best;
    double limit = std::min(to - from, std::numeric_limits<double>::max());
    mesh.for_each_polygon_by([&](const Box& box) { return entry_distance(rest, box); }, limit,
                             [&](PolygonId polygon) {
                                 const std::vector<GridVertex>& vertices = mesh.tile(polygon).base().vertices;
                                 for (const auto& [a, b, c] : mesh.triangles(polygon)) {
                                     const std::optional<double> distance = hit_distance(
                                         rest, vertices[a].metres(), vertices[b].metres(), vertices[c].metres());
                                     if (!distance || *distance > limit) continue;
                                     limit = *distance;
                                     best = MeshPoint{polygon, rest.at(limit)};
                                 }
                             });
    return best;
}

}  // namespace navscope
