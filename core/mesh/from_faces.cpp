#include "core/mesh/from_faces.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/geometry/convex_merge.h"
#include "core/mesh/face_outlines.h"

namespace navscope {
namespace {

/// A convex polygon, from its lowest corner.
struct Ring {
    std::vector<GridVertex> corners;
    AreaId area = 0;
    std::uint32_t face = 0;

    auto operator<=>(const Ring&) const = default;
};

class FaceSplitter {
public:
    /// False for a face that crosses itself.
    bool append_rings(std::span<const FaceEdge> face, AreaId area, std::vector<Ring>& rings) {
        points_.clear();
        for (const FaceEdge& edge : face) points_.push_back(edge.from.point());
        triangulation_.reset(points_);
        vertices_.resize(Triangulation::frame_vertices);
        for (const FaceEdge& edge : face) {
            if (triangulation_.add_point(edge.from.point()) == vertices_.size()) vertices_.push_back(edge.from);
        }
        for (const FaceEdge& edge : face) {
            const std::uint32_t from = triangulation_.add_point(edge.from.point());
            if (!triangulation_.add_border(from, triangulation_.add_point(edge.to.point()))) return false;
        }
        if (!triangulation_.fill_inside()) return false;

        const ConvexPolygons& polygons = merger_.merge(triangulation_);
        for (std::uint32_t index = 0; index < polygons.size(); ++index) {
            std::vector<GridVertex>& ring = rings.emplace_back(Ring{.area = area, .face = face[0].face}).corners;
            for (const ConvexPolygons::Corner& corner : polygons[index]) ring.push_back(vertices_[corner.vertex]);
            std::ranges::rotate(ring, std::ranges::min_element(ring));
        }
        return true;
    }

private:
    std::vector<GridPoint> points_;
    std::vector<GridVertex> vertices_;
    Triangulation triangulation_;
    ConvexMerger merger_;
};

BaseTile unjoined_tile(const std::vector<Ring>& rings) {
    BaseTile tile;
    for (const Ring& ring : rings) tile.vertices.insert(tile.vertices.end(), ring.corners.begin(), ring.corners.end());
    std::ranges::sort(tile.vertices);
    tile.vertices.erase(std::ranges::unique(tile.vertices).begin(), tile.vertices.end());
    for (const Ring& ring : rings) {
        tile.polygons.push_back({count_of(tile.corners), count_of(ring.corners), 0, 0, ring.area});
        for (const GridVertex& vertex : ring.corners) {
            const auto place = std::ranges::lower_bound(tile.vertices, vertex) - tile.vertices.begin();
            tile.corners.push_back({static_cast<std::uint32_t>(place)});
        }
        tile.add_fan();
    }
    return tile;
}

/// Pairs each edge with the free one that runs against it nearest in height.
void join_polygons(BaseTile& tile, std::int32_t step) {
    struct Side {
        GridVertex from;
        GridVertex to;
        std::uint32_t polygon;
        std::uint32_t corner;
    };
    std::vector<Side> sides;
    for (std::uint32_t index = 0; index < tile.polygons.size(); ++index) {
        const std::span<const BaseTile::Corner> ring = tile.corners_of(tile.polygons[index]);
        for (std::size_t i = 0; i < ring.size(); ++i) {
            sides.push_back({tile.vertices[ring[i].vertex], tile.vertices[ring[next_in_ring(i, ring.size())].vertex],
                             index, count_of(sides)});
        }
    }
    const auto ends = [](const Side& edge) { return std::pair(edge.from.point(), edge.to.point()); };
    std::ranges::stable_sort(sides, {}, ends);

    std::vector<std::tuple<std::int32_t, const Side*, const Side*>> matches;
    for (const Side& edge : sides) {
        if (edge.to.point() < edge.from.point()) continue;
        for (const Side& twin :
             std::ranges::equal_range(sides, std::pair(edge.to.point(), edge.from.point()), {}, ends)) {
            const std::int32_t gap = std::max(std::abs(edge.from.y - twin.to.y), std::abs(edge.to.y - twin.from.y));
            if (gap <= step) matches.emplace_back(gap, &edge, &twin);
        }
    }
    std::ranges::sort(matches);
    for (const auto& [gap, edge, twin] : matches) {
        if (tile.corners[edge->corner].has_neighbour() || tile.corners[twin->corner].has_neighbour()) continue;
        tile.corners[edge->corner].neighbour = twin->polygon;
        tile.corners[twin->corner].neighbour = edge->polygon;
    }
}

/// Where faces overlap, a third may take the middle of the edge that two polygons share. They may have only one portal
/// between them, so the longest stays.
void close_repeated_portals(BaseTile& tile) {
    std::vector<std::tuple<std::uint32_t, double, GridPoint, BaseTile::Corner*>> portals;
    for (const BaseTile::Polygon& polygon : tile.polygons) {
        const auto ring = std::span(tile.corners).subspan(polygon.first_corner, polygon.corner_count);
        portals.clear();
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const GridPoint from = tile.vertices[ring[i].vertex].point();
            const GridPoint to = tile.vertices[ring[next_in_ring(i, ring.size())].vertex].point();
            // The order is the same from either side.
            if (ring[i].has_neighbour())
                portals.emplace_back(ring[i].neighbour, -distance_squared(from.units(), to.units()), std::min(from, to),
                                     &ring[i]);
        }
        std::ranges::sort(portals);
        for (std::uint32_t last = no_index; const auto& [neighbour, rank, place, corner] : portals) {
            if (std::exchange(last, neighbour) == neighbour) corner->neighbour = BaseTile::wall;
        }
    }
}

}  // namespace

MeshFromFaces mesh_from_faces(const Scene& scene, double step_height, PartsAre parts) {
    const std::vector<FaceEdge> edges = face_outlines(scene, step_height);
    MeshFromFaces result;
    FaceSplitter splitter;
    std::vector<Ring> rings;
    for (auto first = edges.begin(); first != edges.end();) {
        const auto end = std::ranges::upper_bound(first, edges.end(), first->face, {}, &FaceEdge::face);
        const auto area = static_cast<AreaId>(parts == PartsAre::areas ? scene.triangles[first->face].part : 0);
        if (!splitter.append_rings({first, end}, area, rings) && result.tangled_faces++ == 0) {
            result.first_tangled_at = first->from.metres();
        }
        first = end;
    }
    // The order of the file's faces must not reach the mesh.
    std::ranges::sort(rings);
    for (const Ring& ring : rings) result.source_triangles.push_back(ring.face);
    std::vector<BaseTile> tiles{unjoined_tile(rings)};
    join_polygons(tiles[0], to_grid(step_height + 0.001));
    tiles[0].merge_split_portals();
    close_repeated_portals(tiles[0]);
    result.mesh = NavMesh({}, std::move(tiles));
    return result;
}

}  // namespace navscope
