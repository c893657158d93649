#include "core/io/navmesh/mesh_faces.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include <fmt/core.h>

#include "core/geometry/triangulate_face.h"
#include "core/io/detour/detour_layout.h"
#include "core/io/navmesh/height_detail.h"
#include "core/mesh/from_faces.h"
#include "core/project/derive.h"

namespace navscope {
namespace {

/// Gives joined faces the walls and the heights that their file has for them.
class DetailRestorer {
public:
    DetailRestorer(const MeshFaces& faces, const MeshFromFaces& joined, double climb, double scale)
        : faces_(faces), tile_(joined.mesh.tiles().front()->base()), climb_(climb), scale_(scale) {
        for (const std::uint32_t triangle : joined.source_triangles)
            face_of_.push_back(faces.scene.triangles[triangle].face);
    }

    BaseTile restored() && {
        const std::vector<Triangle> flat = std::exchange(tile_.triangles, {});
        for (std::uint32_t index = 0; index < tile_.vertices.size(); ++index) numbers_[tile_.vertices[index]] = index;
        for (std::uint32_t index = 0; index < tile_.polygons.size(); ++index) {
            close_walls(index);
            BaseTile::Polygon& polygon = tile_.polygons[index];
            const auto own = std::span(flat).subspan(polygon.first_triangle, polygon.triangle_count);
            polygon.first_triangle = count_of(tile_.triangles);
            if (!add_heights(index)) tile_.triangles.insert(tile_.triangles.end(), own.begin(), own.end());
            polygon.triangle_count = count_of(tile_.triangles) - polygon.first_triangle;
        }
        return std::move(tile_);
    }

private:
    struct FileEdge {
        Vec3 from{0};
        Vec3 to{0};
        std::uint32_t neighbour = BaseTile::wall;

        [[nodiscard]] double height_at(Vec2 point) const {
            return from.y + (to.y - from.y) * nearest_fraction(plan(from), plan(to), point);
        }
    };

    [[nodiscard]] FileEdge edge_nearest(std::uint32_t face, Vec2 point) const {
        const std::vector<BaseTile::Corner>& ring = faces_.details[face].ring;
        const std::vector<Vec3>& vertices = faces_.scene.vertices;
        FileEdge nearest;
        double least = infinity;
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const FileEdge edge{vertices[ring[i].vertex], vertices[ring[next_in_ring(i, ring.size())].vertex],
                                ring[i].neighbour};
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
        if (ours.neighbour != BaseTile::seam || theirs.neighbour != BaseTile::seam) return false;
        if (glm::distance(from, to) < detour::least_border_overlap * scale_) return false;
        const double first = ours.height_at(from) - theirs.height_at(from);
        const double second = ours.height_at(to) - theirs.height_at(to);
        return first * second < 0 || std::min(std::abs(first), std::abs(second)) <= 2 * climb_;
    }

    void close_walls(std::uint32_t index) {
        const BaseTile::Polygon& polygon = tile_.polygons[index];
        const auto ring = std::span(tile_.corners).subspan(polygon.first_corner, polygon.corner_count);
        for (std::size_t i = 0; i < ring.size(); ++i) {
            if (!ring[i].has_neighbour()) continue;
            if (!file_joins(face_of_[index], face_of_[ring[i].neighbour], tile_.vertices[ring[i].vertex].plan(),
                            tile_.vertices[ring[next_in_ring(i, ring.size())].vertex].plan()))
                ring[i].neighbour = BaseTile::wall;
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
    BaseTile tile_;
    double climb_;
    double scale_;
    /// By polygon.
    std::vector<std::uint32_t> face_of_;
    std::map<GridVertex, std::uint32_t> numbers_;
};

/// Nothing when the file's numbers make no agent.
std::optional<AgentType> scaled_agent(std::optional<AgentType> agent, double scale) {
    if (!agent) return agent;
    for (double* length : {&agent->radius, &agent->height, &agent->step_height}) *length *= scale;
    return check_settings(*agent, {}) ? agent : std::nullopt;
}

/// Heights and links have vertices that no face uses.
Result<void> check_every_vertex(const MeshFaces& faces) {
    if (faces.details.empty() && faces.links.empty()) return {};
    for (const Vec3& vertex : faces.scene.vertices) {
        if (glm::all(glm::lessThanEqual(glm::abs(vertex), Vec3{world_limit}))) continue;
        return fail(
            fmt::format("a vertex at {:g}, {:g}, {:g} is beyond the limit of {:g} m from the origin; if its unit "
                        "is not the metre, give --scale",
                        vertex.x, vertex.y, vertex.z, world_limit));
    }
    return {};
}

}  // namespace

void MeshFaces::add_face(std::span<const std::uint32_t> corners, AreaId area) {
    std::vector<Vec3> ring;
    ring.reserve(corners.size());
    for (const std::uint32_t corner : corners) ring.push_back(scene.vertices[corner]);
    const std::uint32_t face = scene.triangles.empty() ? 0 : scene.triangles.back().face + 1;
    for (const auto& [a, b, c] : triangulate_face(ring))
        scene.triangles.push_back({{corners[a], corners[b], corners[c]}, area, face});
}

Result<AreaId> MeshFaces::area_named(std::string_view name, double cost) {
    if (name.empty()) return AreaId{0};
    const auto place = std::ranges::find(about.areas, name, &Area::name) - about.areas.begin();
    if (place == most_named_areas)
        return fail(fmt::format("the mesh is over the limit of {} areas; merge some of them", most_named_areas));
    if (place == std::ssize(about.areas)) about.areas.push_back({std::string(name), cost});
    return static_cast<AreaId>(place + 1);
}

Result<FinishedMesh> join_faces(MeshFaces faces, const ImportTransform& transform) {
    Result<Scene> scene = transformed(std::move(faces.scene), transform);
    if (!scene) return tl::unexpected(scene.error());
    faces.scene = std::move(*scene);
    if (const Result<void> checked = check_every_vertex(faces); !checked) return tl::unexpected(checked.error());
    FinishedMesh finished = std::move(faces.about);
    finished.agent = scaled_agent(finished.agent, transform.scale);
    const AgentType agent = finished.agent.value_or(AgentType{});

    // If the file lists its walls, all faces of one floor are joined first, and then separated at those walls.
    const double reach =
        faces.details.empty() ? agent.step_height : std::max(2 * agent.step_height, 0.9 * agent.height);
    MeshFromFaces joined = mesh_from_faces(faces.scene, reach, PartsAre::areas);
    if (joined.mesh.polygon_count() == 0)
        return fail("no polygon covers any ground seen from above; if the mesh has Z up, give --up z");
    if (!faces.details.empty())
        joined.mesh = NavMesh({}, {DetailRestorer(faces, joined, agent.step_height, transform.scale).restored()});
    if (joined.tangled_faces > 0) {
        const Vec3& at = joined.first_tangled_at;
        finished.warnings.push_back(
            fmt::format("Polygons that cross themselves are left out: {}, the first at {:.2f}, "
                        "{:.2f}, {:.2f}.",
                        joined.tangled_faces, at.x, at.y, at.z));
    }

    std::vector<Link> links;
    links.reserve(faces.links.size());
    for (const MeshFaces::FaceLink& link : faces.links)
        links.push_back({faces.scene.vertices[link.from], faces.scene.vertices[link.to], link.two_way, 0, link.cost});
    finished.mesh = std::make_shared<const NavMesh>(joined.mesh.with_links(links));
    return finished;
}

Scene scene_of_mesh(const FinishedMesh& finished) {
    Scene scene{.parts = {{"ground"}}};
    for (const Area& area : finished.areas) scene.parts.push_back({area.name});
    std::uint32_t face = 0;
    for (const std::shared_ptr<const Tile>& tile : finished.mesh->tiles()) {
        const BaseTile& base = tile->base();
        const std::uint32_t first = count_of(scene.vertices);
        for (const GridVertex& vertex : base.vertices) scene.vertices.push_back(vertex.metres());
        for (const BaseTile::Polygon& polygon : base.polygons) {
            for (const auto& [a, b, c] : base.triangles_of(polygon))
                scene.triangles.push_back({{first + a, first + b, first + c}, polygon.area, face});
            ++face;
        }
    }
    return scene;
}

}  // namespace navscope
