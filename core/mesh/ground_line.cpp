#include "core/mesh/ground_line.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace navscope {
namespace {

/// Height vertices on a polygon's edge are rounded to the grid, so they are only this near the edge's line.
constexpr double on_line = 2;

/// The ground under a straight line. It works in grid units, and its points are a distance along the line and a
/// height until it is finished.
class GroundProfile {
public:
    GroundProfile(const Vec3& from, const Vec3& to, std::vector<Vec3>& points)
        : origin_(plan(from) * grid_units_per_metre),
          start_(0, from.y * grid_units_per_metre, 0),
          end_(glm::distance(plan(from), plan(to)) * grid_units_per_metre, to.y * grid_units_per_metre, 0),
          heading_((plan(to) * grid_units_per_metre - origin_) / end_.x),
          points_(points),
          first_(points.size()) {}

    /// Adds the point at which the line leaves each of the polygon's triangles.
    void cross(const NavMesh& mesh, PolygonId polygon) {
        const GridVertex* const vertices = mesh.tile(polygon).base().vertices.data();
        const auto left_of_line = [&](std::uint32_t vertex) {
            return turn(heading_, vertices[vertex].point().units() - origin_);
        };
        const std::size_t first = points_.size();
        for (const Triangle& triangle : mesh.triangles(polygon)) {
            const std::array left{left_of_line(triangle[0]), left_of_line(triangle[1]), left_of_line(triangle[2])};
            if (std::min(std::min(left[0], left[1]), left[2]) > on_line ||
                std::max(std::max(left[0], left[1]), left[2]) < -on_line)
                continue;
            for (std::size_t corner = 0; corner < 3; ++corner) {
                const std::size_t next = next_in_ring(corner, 3);
                if (std::abs(left[corner]) <= on_line) {
                    add(seen_from_side(vertices[triangle[corner]]), first);
                } else if (left[corner] < 0 && left[next] > on_line) {
                    const Vec3 from = seen_from_side(vertices[triangle[corner]]);
                    const double share = left[corner] / (left[corner] - left[next]);
                    add(from + (seen_from_side(vertices[triangle[next]]) - from) * share, first);
                }
            }
        }
    }

    /// Keeps the points at which it really bends, and gives them their places in the world.
    void finish() {
        std::size_t kept = first_;
        Vec3 before = start_;
        for (std::size_t index = first_; index < points_.size(); ++index) {
            const Vec3 point = points_[index];
            const Vec3 after = index + 1 < points_.size() ? points_[index + 1] : end_;
            const double off_level =
                (point.y - before.y) * (after.x - before.x) - (after.y - before.y) * (point.x - before.x);
            if (point.x - before.x <= on_line || std::abs(off_level) <= on_line * (after.x - before.x)) continue;
            before = point;
            const Vec2 place = origin_ + heading_ * point.x;
            points_[kept++] = Vec3{place.x, point.y, place.y} * grid_unit;
        }
        points_.resize(kept);
    }

private:
    [[nodiscard]] Vec3 seen_from_side(const GridVertex& vertex) const {
        return {glm::dot(vertex.point().units() - origin_, heading_), vertex.y, 0};
    }

    /// In its order among those from `first` on.
    void add(const Vec3& point, std::size_t first) {
        if (point.x <= on_line || point.x >= end_.x - on_line) return;
        points_.push_back(point);
        for (std::size_t place = points_.size() - 1; place > first && points_[place - 1].x > point.x; --place)
            std::swap(points_[place - 1], points_[place]);
    }

    Vec2 origin_;
    Vec3 start_;
    Vec3 end_;
    Vec2 heading_;
    std::vector<Vec3>& points_;
    std::size_t first_;
};

}  // namespace

void append_ground_bends(const NavMesh& mesh, std::span<const PolygonId> polygons, const Vec3& from, const Vec3& to,
                         std::vector<Vec3>& line) {
    if (distance_squared(plan(from), plan(to)) <= 4 * grid_unit * grid_unit) return;
    GroundProfile profile(from, to, line);
    for (std::size_t index = 0; index < polygons.size(); ++index) {
        const Box& box = mesh.bounds(polygons[index]);
        const Box& next = mesh.bounds(polygons[std::min(index + 1, polygons.size() - 1)]);
        if (std::max(box.max.y, next.max.y) > std::min(box.min.y, next.min.y)) profile.cross(mesh, polygons[index]);
    }
    profile.finish();
}

}  // namespace navscope
