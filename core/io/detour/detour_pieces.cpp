#include "core/io/detour/detour_pieces.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "core/io/detour/detour_layout.h"
#include "core/io/navmesh/height_detail.h"

namespace navscope {
namespace {

/// Removes from a convex ring the piece of `size` corners that has the shortest cut, and returns it. Corners may be
/// collinear, and no cut runs along a side, so there may be no such piece; there is always one of three corners.
std::vector<Edge> cut_off_piece(std::vector<Edge>& ring, std::size_t size, PolygonId source) {
    const auto point = [&](std::size_t i) { return ring[i % ring.size()].from.point(); };
    std::size_t best = ring.size();
    double shortest = infinity;
    for (std::size_t first = 0; first < ring.size(); ++first) {
        const std::size_t last = first + size - 1;
        if (orientation(point(first), point(last), point(first + 1)) >= 0) continue;
        if (orientation(point(first), point(last), point(last + 1)) <= 0) continue;
        const double length = distance_squared(point(first).units(), point(last).units());
        if (length >= shortest) continue;
        shortest = length;
        best = first;
    }
    if (best == ring.size()) return {};
    std::ranges::rotate(ring, ring.begin() + static_cast<std::ptrdiff_t>(best));
    const auto last = ring.begin() + static_cast<std::ptrdiff_t>(size) - 1;
    std::vector<Edge> piece(ring.begin(), last);
    piece.push_back({last->from, ring[0].from, source});
    ring[0] = {ring[0].from, last->from, source};
    ring.erase(ring.begin() + 1, last);
    return piece;
}

/// A piece that is cut from a polygon has more triangles than lie wholly within it.
bool has_too_much_detail(const NavMesh& mesh, PolygonId source, const std::vector<Edge>& edges) {
    if (2 * mesh.triangles(source).size() < detour::most_detail) return false;
    std::vector<GridVertex> ring(edges.size());
    std::ranges::transform(edges, ring.begin(), &Edge::from);
    return ground_within(ring, ground_of(mesh, source)).size() > detour::most_detail;
}

/// Stands for whatever is across a seam.
constexpr PolygonId across_seam{0, BaseTile::seam};

std::vector<Edge> edges_before_stitching(const NavMesh& mesh, PolygonId polygon) {
    const BaseTile& base = mesh.tile(polygon).base();
    const std::span<const BaseTile::Corner> ring = base.corners_of(base.polygons[polygon.index]);
    std::vector<Edge> edges;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        Edge& edge = edges.emplace_back(
            Edge{base.vertices[ring[i].vertex], base.vertices[ring[next_in_ring(i, ring.size())].vertex]});
        if (ring[i].has_neighbour()) edge.neighbour = {polygon.tile, ring[i].neighbour};
        if (ring[i].neighbour == BaseTile::seam) edge.neighbour = across_seam;
    }
    return edges;
}

/// Each with the polygon that it is cut from.
std::vector<std::pair<PolygonId, std::vector<Edge>>> rings_that_detour_holds(const NavMesh& mesh, bool keeps_seams) {
    std::vector<std::pair<PolygonId, std::vector<Edge>>> rings;
    mesh.for_each_polygon([&](PolygonId polygon) {
        std::vector<Edge> ring(mesh.edges(polygon).begin(), mesh.edges(polygon).end());
        if (keeps_seams) ring = edges_before_stitching(mesh, polygon);
        for (std::size_t size = detour::Polygon::most_corners; ring.size() > detour::Polygon::most_corners;) {
            std::vector<Edge> piece = cut_off_piece(ring, size, polygon);
            size = piece.empty() ? size - 1 : detour::Polygon::most_corners;
            if (!piece.empty()) rings.emplace_back(polygon, std::move(piece));
        }
        rings.emplace_back(polygon, std::move(ring));
    });
    for (std::size_t index = 0; index < rings.size(); ++index) {
        while (rings[index].second.size() > 3 && has_too_much_detail(mesh, rings[index].first, rings[index].second)) {
            std::vector<Edge> piece = cut_off_piece(rings[index].second, 3, rings[index].first);
            if (piece.empty()) break;
            rings.emplace_back(rings[index].first, std::move(piece));
        }
    }
    return rings;
}

}  // namespace

std::vector<DetourPiece> cut_for_detour(const NavMesh& mesh, bool keeps_seams) {
    const std::vector<std::pair<PolygonId, std::vector<Edge>>> rings = rings_that_detour_holds(mesh, keeps_seams);
    std::map<std::tuple<PolygonId, GridPoint, GridPoint>, std::uint32_t> owners;
    for (std::uint32_t index = 0; index < rings.size(); ++index) {
        for (const Edge& edge : rings[index].second) {
            if (!edge.is_wall()) owners[{rings[index].first, edge.from.point(), edge.to.point()}] = index;
        }
    }
    std::vector<DetourPiece> pieces;
    for (const auto& [source, ring] : rings) {
        DetourPiece& piece = pieces.emplace_back(DetourPiece{source});
        for (const Edge& edge : ring) {
            const auto twin = owners.find({edge.neighbour, edge.to.point(), edge.from.point()});
            piece.ring.push_back(edge.from);
            piece.neighbours.push_back(edge.neighbour == across_seam ? BaseTile::seam
                                       : twin != owners.end()        ? twin->second
                                                                     : BaseTile::wall);
        }
    }
    return pieces;
}

}  // namespace navscope
