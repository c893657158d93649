#include "core/mesh/ground_line.h"

#include <algorithm>
#include <cmath>

namespace navscope {
namespace {

/// Height vertices on a polygon's edge are rounded to the grid, so they are only this near the edge's line.
constexpr double on_line = 2 * grid_unit;

/// Keeps, of the points from `first` on, those at which the profile from `start` to `end` really bends.
void drop_straight_points(const Vec3& start, const Vec3& end, std::size_t first, std::vector<Vec3>& line) {
    std::size_t kept = first;
    Vec3 before = start;
    for (std::size_t i = first; i < line.size(); ++i) {
        const Vec3 after = i + 1 < line.size() ? line[i + 1] : end;
        const double level =
            before.y + (after.y - before.y) * nearest_fraction(plan(before), plan(after), plan(line[i]));
        if (std::abs(line[i].y - level) <= on_line) continue;
        before = line[i];
        line[kept++] = before;
    }
    line.resize(kept);
}

}  // namespace

void append_ground_bends(const NavMesh& mesh, PolygonId polygon, Vec2 from, Vec2 to, std::vector<Vec3>& line) {
    const double length = glm::distance(from, to);
    if (mesh.bounds(polygon).size().y == 0 || length <= 2 * on_line) return;
    const Vec2 heading = (to - from) / length;
    const auto along = [&](const Vec3& point) { return glm::dot(plan(point) - from, heading); };
    const auto add = [&](const Vec3& point) {
        const double distance = along(point);
        const Vec2 place = from + heading * distance;
        if (distance > on_line && distance < length - on_line) line.emplace_back(place.x, point.y, place.y);
    };

    const std::size_t first = line.size();
    const std::vector<GridVertex>& vertices = mesh.tile(polygon).base().vertices;
    for (const Triangle& triangle : mesh.triangles(polygon)) {
        for (std::size_t i = 0; i < 3; ++i) {
            const Vec3 a = vertices[triangle[i]].metres();
            const Vec3 b = vertices[triangle[next_in_ring(i, 3)]].metres();
            const double left_a = turn(heading, plan(a) - from);
            const double left_b = turn(heading, plan(b) - from);
            if (std::abs(left_a) <= on_line) {
                add(a);
            } else if (left_a > 0 && left_b < -on_line) {
                add(a + (b - a) * (left_a / (left_a - left_b)));
            }
        }
    }
    std::ranges::sort(line.begin() + static_cast<std::ptrdiff_t>(first), line.end(), {}, along);
    const auto repeats = std::ranges::unique(line.begin() + static_cast<std::ptrdiff_t>(first), line.end());
    line.erase(repeats.begin(), repeats.end());
    drop_straight_points(mesh.on_ground(polygon, from), mesh.on_ground(polygon, to), first, line);
}

}  // namespace navscope
