#include "core/mesh/validate.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/geometry/clip.h"

namespace navscope {
namespace {

/// Polygons over each other are on different floors when they are at least this many metres apart.
constexpr double least_floor_gap = 0.05;

bool is_convex(std::span<const Edge> edges) {
    for (std::size_t i = 0; i < edges.size(); ++i) {
        const Edge& edge = edges[i];
        if (edge.from.point() == edge.to.point() || edge.to != edges[next_in_ring(i, edges.size())].from) return false;
        const auto behind = [&](const Edge& other) {
            return orientation(edge.from.point(), edge.to.point(), other.from.point()) < 0;
        };
        if (std::ranges::any_of(edges, behind)) return false;
    }
    return edges.size() >= 3;
}

bool has_twin(const NavMesh& mesh, PolygonId owner, const Edge& edge) {
    const PolygonId other = edge.neighbour;
    if (other == owner || other.tile >= mesh.tiles().size()) return false;
    if (other.index >= mesh.tile(other).polygon_count()) return false;
    if (std::ranges::count(mesh.edges(owner), other, &Edge::neighbour) != 1) return false;
    return std::ranges::any_of(mesh.edges(other), [&](const Edge& twin) {
        return twin.neighbour == owner && twin.from.point() == edge.to.point() && twin.to.point() == edge.from.point();
    });
}

bool triangles_cover(const NavMesh& mesh, PolygonId polygon) {
    const std::vector<GridVertex>& vertices = mesh.tile(polygon).base().vertices;
    double area = 0;
    for (const auto& [a, b, c] : mesh.triangles(polygon)) {
        const std::int64_t doubled = orientation(vertices[a].point(), vertices[b].point(), vertices[c].point());
        if (doubled <= 0) return false;
        area += static_cast<double>(doubled) * grid_unit * grid_unit / 2;
    }
    double perimeter = 0;
    for (const Edge& edge : mesh.edges(polygon)) perimeter += glm::distance(edge.from.plan(), edge.to.plan());
    return area > 0 && std::abs(area - mesh.area(polygon)) <= perimeter * grid_unit;
}

bool an_edge_separates(std::span<const Edge> edges, std::span<const Edge> others) {
    return std::ranges::any_of(edges, [&](const Edge& edge) {
        return std::ranges::all_of(others, [&](const Edge& other) {
            return orientation(edge.from.point(), edge.to.point(), other.from.point()) <= 0;
        });
    });
}

/// The middle of the ground that two convex polygons share, seen from above.
Vec2 middle_of_overlap(std::span<const Edge> first, std::span<const Edge> second) {
    std::vector<Vec2> ring;
    for (const Edge& edge : first) ring.push_back(edge.from.plan());
    for (const Edge& edge : second) {
        std::vector<Vec2> clipped;
        clip_to_left(ring, edge.from.plan(), edge.to.plan(), clipped);
        if (!clipped.empty()) ring = std::move(clipped);
    }
    Vec2 sum{0};
    for (const Vec2 point : ring) sum += point;
    return sum / static_cast<double>(ring.size());
}

void check_overlaps(const NavMesh& mesh, PolygonId polygon, std::vector<MeshFault>& faults) {
    Box reach = mesh.bounds(polygon);
    reach.min.y -= least_floor_gap;
    reach.max.y += least_floor_gap;
    const std::span<const Edge> edges = mesh.edges(polygon);
    mesh.for_each_polygon_in(reach, [&](PolygonId other) {
        if (other <= polygon) return;
        if (an_edge_separates(edges, mesh.edges(other)) || an_edge_separates(mesh.edges(other), edges)) return;
        const Vec2 middle = middle_of_overlap(edges, mesh.edges(other));
        const Vec3 at = mesh.on_ground(polygon, middle);
        if (std::abs(at.y - mesh.on_ground(other, middle).y) >= least_floor_gap) return;
        faults.push_back({MeshFault::Kind::overlap, at,
                          fmt::format("Polygons {} and {} overlap", mesh.number(polygon), mesh.number(other))});
    });
}

}  // namespace

std::vector<MeshFault> validate(const NavMesh& mesh) {
    std::vector<MeshFault> faults;
    mesh.for_each_polygon([&](PolygonId polygon) {
        const auto report = [&](MeshFault::Kind kind, const Vec3& at, std::string_view what) {
            faults.push_back({kind, at, fmt::format("Polygon {} {}", mesh.number(polygon), what)});
        };
        const Vec3 middle = mesh.bounds(polygon).centre();
        if (!is_convex(mesh.edges(polygon)) || mesh.area(polygon) <= 0) {
            return report(MeshFault::Kind::not_convex, middle, "is not a convex, counter-clockwise ring with area");
        }
        if (!triangles_cover(mesh, polygon))
            report(MeshFault::Kind::heights, middle, "is not covered by its triangles");
        for (const Edge& edge : mesh.edges(polygon)) {
            if (edge.is_wall()) continue;
            if (!has_twin(mesh, polygon, edge)) {
                report(MeshFault::Kind::asymmetric_portal, edge.from.metres(),
                       "has a portal without exactly one way back");
            } else if (mesh.island(edge.neighbour) != mesh.island(polygon)) {
                report(MeshFault::Kind::island, edge.from.metres(), "has a portal to another island");
            }
        }
        check_overlaps(mesh, polygon, faults);
    });
    return faults;
}

}  // namespace navscope
