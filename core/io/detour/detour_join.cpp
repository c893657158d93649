#include "core/io/detour/detour_join.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <utility>

#include "core/io/detour/detour_layout.h"
#include "core/io/navmesh/height_detail.h"
#include "core/mesh/stitch.h"

namespace navscope {
namespace {

struct FileEdge {
    Vec3 from{0};
    Vec3 to{0};
    std::uint32_t neighbour = BaseTile::wall;

    [[nodiscard]] double height_at(Vec2 point) const {
        return from.y + (to.y - from.y) * nearest_fraction(plan(from), plan(to), point);
    }
};

FileEdge file_edge(const MeshFaces& faces, std::uint32_t face, std::size_t corner) {
    const std::vector<BaseTile::Corner>& ring = faces.details[face].ring;
    const std::vector<Vec3>& vertices = faces.scene.vertices;
    return {vertices[ring[corner].vertex], vertices[ring[next_in_ring(corner, ring.size())].vertex],
            ring[corner].neighbour};
}

/// Detour's test for two border edges, between tiles or between the layers of one.
struct BorderRule {
    double least_overlap = 0;
    double height_tolerance = 0;

    /// The edges run together between the two points.
    [[nodiscard]] bool joins(const FileEdge& ours, const FileEdge& theirs, Vec2 from, Vec2 to) const {
        return glm::distance(from, to) >= least_overlap &&
               heights_meet(ours.height_at(from) - theirs.height_at(from), ours.height_at(to) - theirs.height_at(to),
                            height_tolerance);
    }
};

/// Gives the joined faces of one tile the walls, the seams and the heights that their file has for them.
class DetailRestorer {
public:
    DetailRestorer(const MeshFaces& faces, const BorderRule& rule, BaseTile tile, std::vector<std::uint32_t> face_of)
        : faces_(faces), rule_(rule), tile_(std::move(tile)), face_of_(std::move(face_of)) {}

    BaseTile restored() && {
        const std::vector<Triangle> flat = std::exchange(tile_.triangles, {});
        for (std::uint32_t index = 0; index < tile_.vertices.size(); ++index) numbers_[tile_.vertices[index]] = index;
        for (std::uint32_t index = 0; index < tile_.polygons.size(); ++index) {
            mark_walls_and_seams(index);
            BaseTile::Polygon& polygon = tile_.polygons[index];
            const auto own = std::span(flat).subspan(polygon.first_triangle, polygon.triangle_count);
            polygon.first_triangle = count_of(tile_.triangles);
            if (!add_heights(index)) tile_.triangles.insert(tile_.triangles.end(), own.begin(), own.end());
            polygon.triangle_count = count_of(tile_.triangles) - polygon.first_triangle;
        }
        tile_.merge_split_portals();
        return std::move(tile_);
    }

private:
    [[nodiscard]] FileEdge edge_nearest(std::uint32_t face, Vec2 point) const {
        FileEdge nearest;
        double least = infinity;
        for (std::size_t i = 0; i < faces_.details[face].ring.size(); ++i) {
            const FileEdge edge = file_edge(faces_, face, i);
            const double distance = distance_squared(nearest_on_segment(plan(edge.from), plan(edge.to), point), point);
            if (distance >= least) continue;
            least = distance;
            nearest = edge;
        }
        return nearest;
    }

    /// The same from either side.
    [[nodiscard]] bool file_joins(std::uint32_t face, std::uint32_t other, Vec2 from, Vec2 to) const {
        if (face == other) return true;
        const FileEdge ours = edge_nearest(face, (from + to) / 2.0);
        const FileEdge theirs = edge_nearest(other, (from + to) / 2.0);
        if (ours.neighbour == other || theirs.neighbour == face) return true;
        if (ours.neighbour != theirs.neighbour || ours.neighbour == BaseTile::wall) return false;
        // A face that lies between two that touch has no area, and they are joined through it.
        return ours.neighbour != BaseTile::seam || rule_.joins(ours, theirs, from, to);
    }

    void mark_walls_and_seams(std::uint32_t index) {
        const BaseTile::Polygon& polygon = tile_.polygons[index];
        const auto ring = std::span(tile_.corners).subspan(polygon.first_corner, polygon.corner_count);
        const auto vertex = [&](std::size_t i) { return tile_.vertices[ring[i % ring.size()].vertex]; };
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const Vec2 from = vertex(i).plan();
            const Vec2 to = vertex(i + 1).plan();
            if (ring[i].has_neighbour()) {
                if (!file_joins(face_of_[index], face_of_[ring[i].neighbour], from, to))
                    ring[i].neighbour = BaseTile::wall;
                continue;
            }
            if (!faces_.layout.is_on_border(tile_.key, vertex(i), vertex(i + 1)) ||
                edge_nearest(face_of_[index], (from + to) / 2.0).neighbour == BaseTile::wall)
                continue;
            // The whole side is one seam, as two polygons may have only one portal between them.
            const auto is_in_line = [&](std::size_t corner) {
                return orientation(vertex(i).point(), vertex(i + 1).point(), vertex(corner).point()) == 0;
            };
            for (std::size_t j = 0; j < ring.size(); ++j) {
                if (is_in_line(j) && is_in_line(j + 1)) ring[j].neighbour = BaseTile::seam;
            }
        }
    }

    /// False when the file's triangles do not cover the polygon.
    bool add_heights(std::uint32_t index) {
        std::vector<GridVertex> ring;
        for (const BaseTile::Corner& corner : tile_.corners_of(tile_.polygons[index]))
            ring.push_back(tile_.vertices[corner.vertex]);
        std::vector<GroundTriangle> ground;
        const std::vector<Vec3>& vertices = faces_.scene.vertices;
        for (const auto& [a, b, c] : faces_.details[face_of_[index]].triangles)
            ground.push_back({to_grid(vertices[a]), to_grid(vertices[b]), to_grid(vertices[c])});
        ground = ground_within(ring, ground);
        // Far from the origin, a file's floats leave slivers along the edges.
        if (!covers(ground, ring)) ground = refill(with_bends(ring, ground), ground, SIZE_MAX);
        if (!covers(ground, ring)) return false;
        for (const auto& [a, b, c] : ground) tile_.triangles.push_back({number_of(a), number_of(b), number_of(c)});
        return true;
    }

    std::uint32_t number_of(const GridVertex& vertex) {
        const auto [entry, is_new] = numbers_.try_emplace(vertex, count_of(tile_.vertices));
        if (is_new) tile_.vertices.push_back(vertex);
        return entry->second;
    }

    const MeshFaces& faces_;
    BorderRule rule_;
    BaseTile tile_;
    /// By polygon.
    std::vector<std::uint32_t> face_of_;
    std::map<GridVertex, std::uint32_t> numbers_;
};

/// Gives the faces' layout and tile keys the transform that their vertices have had. False when that leaves no squares.
bool transform_layout(MeshFaces& faces, const ImportTransform& transform) {
    TileLayout& layout = faces.layout;
    layout.origin *= transform.scale;
    layout.width *= transform.scale;
    if (transform.mirror != Mirror::none) layout.origin[transform.mirror == Mirror::x ? 0 : 1] *= -1;
    for (MeshFaces::Detail& detail : faces.details) {
        if (transform.mirror == Mirror::x) detail.tile.x = -1 - detail.tile.x;
        if (transform.mirror == Mirror::z) detail.tile.z = -1 - detail.tile.z;
    }
    // These limits keep the keys of tiles that lie in the world far from overflowing.
    return transform.up == UpAxis::y && layout.width >= 0.1 && layout.width <= 2 * world_limit &&
           std::abs(layout.origin.x) + std::abs(layout.origin.y) <= 20 * world_limit;
}

/// Two tiles work out their common border in floats, and disagree in its last bits. False, with nothing moved, when a
/// vertex lies outside its tile.
bool snap_to_tile_borders(MeshFaces& faces) {
    // More than faces are welded by, so that welding never takes a vertex off a border.
    constexpr double least_reach = 0.0015;
    const TileLayout& layout = faces.layout;
    std::vector<Vec3> snapped = faces.scene.vertices;
    for (const MeshFaces::Detail& detail : faces.details) {
        const TileKey key = detail.tile;
        if (key.x == INT32_MAX || key.z == INT32_MAX) return false;
        const Vec2 low = layout.corner_of(key);
        const Vec2 high = layout.corner_of({key.x + 1, key.z + 1});
        const Vec2 error =
            2.0 * std::numeric_limits<float>::epsilon() * (glm::abs(layout.origin) + glm::abs(high - layout.origin));
        for (std::size_t i = 0; i < 2 * detail.ring.size(); ++i) {
            const auto axis = static_cast<int>(i % 2);
            const double reach = std::min(least_reach + error[axis], layout.width / 4);
            double& coordinate = snapped[detail.ring[i / 2].vertex][2 * axis];
            if (coordinate < low[axis] - reach || coordinate > high[axis] + reach) return false;
            if (coordinate < low[axis] + reach) coordinate = low[axis];
            if (coordinate > high[axis] - reach) coordinate = high[axis];
        }
    }
    faces.scene.vertices = std::move(snapped);
    return true;
}

/// Stitching compares the ground's heights, so that carving cannot change what is joined. Detour compares the heights
/// of the polygons' corners, so the border edges that it joins to nothing are made walls first.
void close_unjoined_borders(MeshFaces& faces, const BorderRule& rule) {
    struct BorderEdge {
        FileEdge edge;
        BaseTile::Corner* corner = nullptr;
    };
    // By the edges' own tile, and then the tile across them.
    std::map<std::pair<TileKey, TileKey>, std::vector<BorderEdge>> borders;
    for (std::uint32_t face = 0; face < faces.details.size(); ++face) {
        MeshFaces::Detail& detail = faces.details[face];
        for (std::size_t i = 0; i < detail.ring.size(); ++i) {
            if (detail.ring[i].neighbour != BaseTile::seam) continue;
            const FileEdge edge = file_edge(faces, face, i);
            for (const TileSide side : {TileSide::low_x, TileSide::high_z, TileSide::high_x, TileSide::low_z}) {
                const TileKey across = beside(detail.tile, side);
                const Vec2 corner = faces.layout.corner_of(std::max(detail.tile, across));
                const int axis = across.x != detail.tile.x ? 0 : 1;
                if (plan(edge.from)[axis] == corner[axis] && plan(edge.to)[axis] == corner[axis])
                    borders[{detail.tile, across}].push_back({edge, &detail.ring[i]});
            }
        }
    }
    for (const auto& [tiles, edges] : borders) {
        const auto across = borders.find({tiles.second, tiles.first});
        if (across == borders.end()) continue;
        for (const BorderEdge& ours : edges) {
            const auto joins = [&](const BorderEdge& theirs) {
                const auto on_ours = [&](const Vec3& end) {
                    return nearest_on_segment(plan(ours.edge.from), plan(ours.edge.to), plan(end));
                };
                return rule.joins(ours.edge, theirs.edge, on_ours(theirs.edge.from), on_ours(theirs.edge.to));
            };
            if (std::ranges::none_of(across->second, joins)) ours.corner->neighbour = BaseTile::wall;
        }
    }
}

std::map<TileKey, Scene> scenes_of_tiles(const MeshFaces& faces) {
    std::map<TileKey, Scene> scenes;
    for (SceneTriangle triangle : faces.scene.triangles) {
        Scene& scene = scenes[faces.layout.is_off_lattice() ? faces.details[triangle.face].tile : TileKey{}];
        for (std::uint32_t& vertex : triangle.vertices) {
            scene.vertices.push_back(faces.scene.vertices[vertex]);
            vertex = count_of(scene.vertices) - 1;
        }
        scene.triangles.push_back(triangle);
    }
    return scenes;
}

}  // namespace

MeshFromFaces join_detour_faces(MeshFaces& faces, const ImportTransform& transform, const AgentType& agent) {
    const BorderRule rule{detour::least_border_overlap * transform.scale, 2 * agent.step_height};
    if (transform_layout(faces, transform) && snap_to_tile_borders(faces)) {
        faces.layout.seam_tolerance = rule.height_tolerance;
        close_unjoined_borders(faces, rule);
    } else {
        faces.layout = {};
    }

    MeshFromFaces all;
    std::vector<BaseTile> tiles;
    for (const auto& [key, scene] : scenes_of_tiles(faces)) {
        // All faces of one floor are joined first, and then separated at the file's walls.
        const MeshFromFaces joined =
            mesh_from_faces(scene, std::max(rule.height_tolerance, 0.9 * agent.height), PartsAre::areas);
        if (all.tangled_faces == 0) all.first_tangled_at = joined.first_tangled_at;
        all.tangled_faces += joined.tangled_faces;
        if (joined.mesh.polygon_count() == 0) continue;
        BaseTile tile = joined.mesh.tiles().front()->base();
        tile.key = key;
        std::vector<std::uint32_t> face_of;
        face_of.reserve(joined.source_triangles.size());
        for (const std::uint32_t triangle : joined.source_triangles) face_of.push_back(scene.triangles[triangle].face);
        tiles.push_back(DetailRestorer(faces, rule, std::move(tile), std::move(face_of)).restored());
    }
    all.mesh = NavMesh(faces.layout, std::move(tiles));
    return all;
}

}  // namespace navscope
