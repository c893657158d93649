#include "app/viewer/model/jobs/shown_comparison.h"

#include <algorithm>
#include <functional>

#include "core/geometry/clip.h"

namespace navscope::viewer {

ShownComparison::Triangles laid_on_ground(const NavMesh& mesh, std::span<const MeshComparison::Piece> pieces) {
    constexpr std::size_t most_compared_triangles = 40'000;
    ShownComparison::Triangles triangles;
    PlanRing part;
    for (const MeshComparison::Piece& piece : pieces) {
        const std::vector<GridVertex>& vertices = mesh.tile(piece.polygon).base().vertices;
        for (const Triangle& ground : mesh.triangles(piece.polygon)) {
            PlanRing ring = piece.ring;
            for (std::size_t i = 0; i < 3; ++i) {
                clip_to_left(ring, vertices[ground[i]].plan(), vertices[ground[(i + 1) % 3]].plan(), part);
                std::swap(ring, part);
            }
            const auto corner = [&](std::size_t i) { return mesh.on_ground(piece.polygon, ring[i]); };
            for (std::size_t i = 2; i < ring.size(); ++i) triangles.push_back({corner(0), corner(i - 1), corner(i)});
        }
    }
    if (triangles.size() <= most_compared_triangles) return triangles;
    std::ranges::nth_element(
        triangles, triangles.begin() + most_compared_triangles, std::greater(),
        [](const auto& corners) { return side(plan(corners[0]), plan(corners[1]), plan(corners[2])); });
    triangles.resize(most_compared_triangles);
    return triangles;
}

bool covers(const NavMesh& mesh, const Vec3& point, double height_reach) {
    const Vec3 rise{0, height_reach, 0};
    bool is_covered = false;
    mesh.for_each_polygon_in({point - rise, point + rise}, [&](PolygonId polygon) {
        is_covered = is_covered || mesh.contains(polygon, plan(point));
    });
    return is_covered;
}

ShownComparison::ShownComparison(MeshComparison comparison)
    : MeshComparison(std::move(comparison)),
      lost_triangles(laid_on_ground(*exact, lost)),
      unfit_triangles(laid_on_ground(*tested, unfit)) {}

bool ShownComparison::differs_at(const Vec3& point) const {
    return covers(*tested, point, height_reach) != covers(*exact, point, height_reach);
}

}  // namespace navscope::viewer
