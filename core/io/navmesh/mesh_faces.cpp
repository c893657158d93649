#include "core/io/navmesh/mesh_faces.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "core/geometry/triangulate_face.h"
#include "core/io/detour/detour_join.h"
#include "core/io/godot/godot_join.h"
#include "core/io/navmesh/welded_mesh.h"
#include "core/mesh/from_faces.h"
#include "core/mesh/locate.h"
#include "core/project/derive.h"

namespace navscope {
namespace {

/// Nothing when the file's numbers make no agent.
std::optional<AgentType> scaled_agent(std::optional<AgentType> agent, double scale) {
    if (!agent) return agent;
    for (double* length :
         {&agent->radius, &agent->height, &agent->step_height, &agent->drop_height, &agent->jump_distance})
        *length *= scale;
    return check_settings(*agent, {}) ? agent : std::nullopt;
}

/// Heights and links have vertices that no face uses.
Result<void> check_every_vertex(const MeshFaces& faces) {
    if (faces.details.empty() && faces.links.empty() && !faces.regions) return {};
    for (const Vec3& vertex : faces.scene.vertices) {
        if (is_in_world(vertex)) continue;
        return fail(
            fmt::format("a vertex at {:g}, {:g}, {:g} is beyond the limit of {:g} m from the origin; if its unit "
                        "is not the metre, give --scale",
                        vertex.x, vertex.y, vertex.z, world_limit));
    }
    return {};
}

std::vector<Link> links_in_metres(const MeshFaces& faces, double scale) {
    std::vector<Link> links;
    links.reserve(faces.links.size());
    for (const MeshFaces::FaceLink& link : faces.links) {
        LinkRejection rejection = link.rejection;
        if (rejection.cause != LinkRejection::Cause::beyond_next_tile) {
            rejection.measured *= scale;
            rejection.limit *= scale;
        }
        links.push_back({.from = faces.scene.vertices[link.from],
                         .to = faces.scene.vertices[link.to],
                         .two_way = link.two_way,
                         .cost = link.cost,
                         .origin = link.origin,
                         .enter_cost = link.enter_cost,
                         .rejection = rejection});
    }
    return links;
}

void snap_link_ends(const MeshFaces& faces, const NavMesh& mesh, double scale, double step_height,
                    std::vector<Link>& links) {
    for (std::size_t i = 0; i < faces.links.size(); ++i) {
        const double radius = faces.links[i].snap_radius * scale;
        if (radius == 0) continue;
        for (Vec3* end : {&links[i].from, &links[i].to}) {
            if (const std::optional<MeshPoint> nearest = nearest_point(mesh, *end, std::hypot(radius, step_height)))
                *end = nearest->point;
        }
    }
}

void add_tile_faces(const BaseTile& tile, MeshFaces& faces) {
    const std::uint32_t first = count_of(faces.scene.vertices);
    const std::uint32_t first_face = count_of(faces.details);
    for (const GridVertex& vertex : tile.vertices) faces.scene.vertices.push_back(vertex.metres());
    for (const BaseTile::Polygon& polygon : tile.polygons) {
        MeshFaces::Detail detail{.tile = tile.key};
        for (const BaseTile::Corner& corner : tile.corners_of(polygon))
            detail.ring.push_back(
                {first + corner.vertex, corner.neighbour + (corner.has_neighbour() ? first_face : 0)});
        for (const auto& [a, b, c] : tile.triangles_of(polygon))
            detail.triangles.push_back({first + a, first + b, first + c});
        faces.add_tile_polygon(std::move(detail), polygon.area);
    }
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

void MeshFaces::add_tile_polygon(Detail detail, AreaId area) {
    const std::vector<BaseTile::Corner>& ring = detail.ring;
    for (std::size_t i = 2; i < ring.size(); ++i)
        scene.triangles.push_back({{ring[0].vertex, ring[i - 1].vertex, ring[i].vertex}, area, count_of(details)});
    details.push_back(std::move(detail));
}

Result<AreaId> MeshFaces::area_named(std::string_view name, double cost) {
    if (name.empty()) return AreaId{0};
    const auto place = std::ranges::find(about.areas, name, &Area::name) - about.areas.begin();
    if (place == most_named_areas)
        return fail(fmt::format("the mesh is over the limit of {} areas; merge some of them", most_named_areas));
    if (place == std::ssize(about.areas)) about.areas.push_back({std::string(name), cost});
    return static_cast<AreaId>(place + 1);
}

LinkRejection rejection_by(const FlagFilter& filter, std::uint32_t flags, const FinishedMesh& about) {
    if (flags == 0) return {LinkRejection::Cause::no_flags};
    return filter.passes(flags, about.default_include_flags()) ? LinkRejection{}
                                                               : LinkRejection{LinkRejection::Cause::filtered_out};
}

Result<FinishedMesh> join_faces(MeshFaces faces, const ImportTransform& transform) {
    Result<Scene> scene = transformed(std::move(faces.scene), transform);
    if (!scene) return tl::unexpected(scene.error());
    faces.scene = std::move(*scene);
    if (const Result<void> checked = check_every_vertex(faces); !checked) return tl::unexpected(checked.error());
    FinishedMesh finished = std::move(faces.about);
    finished.agent = scaled_agent(finished.agent, transform.scale);
    for (std::optional<double>* length : {&finished.cell_size, &finished.cell_height}) {
        if (*length) **length *= transform.scale;
    }
    if (finished.min_region_area) *finished.min_region_area *= transform.scale * transform.scale;
    if (transform.mirror != Mirror::none) finished.left_handed = false;
    const AgentType agent = finished.agent.value_or(AgentType{});
    std::vector<Link> links = links_in_metres(faces, transform.scale);
    MeshFromFaces joined;
    if (!faces.details.empty()) {
        joined = join_detour_faces(faces, transform, agent);
    } else if (faces.regions) {
        joined = join_godot_faces(faces, transform.scale, links);
    } else {
        joined = mesh_from_faces(faces.scene, agent.step_height, PartsAre::areas);
    }
    if (joined.mesh.polygon_count() == 0)
        return fail(
            "no polygon covers any ground seen from above; if the mesh has Z up, give --up z, or --navmesh-up z when "
            "it is used with a level");
    if (joined.tangled_faces > 0) {
        const Vec3& at = joined.first_tangled_at;
        finished.warnings.push_back(
            fmt::format("Polygons that cross themselves are left out: {}, the first at {:.2f}, "
                        "{:.2f}, {:.2f}.",
                        joined.tangled_faces, at.x, at.y, at.z));
    }

    snap_link_ends(faces, joined.mesh, transform.scale, agent.step_height, links);
    finished.mesh = std::make_shared<const NavMesh>(joined.mesh.with_links(links));
    return finished;
}

Result<FinishedMesh> in_file_space(const FinishedMesh& finished, const FileSpace& space) {
    if (space == FileSpace{}) return finished;
    const NavMesh& mesh = *finished.mesh;
    const Vec3 reach = glm::max(-mesh.bounds().min, mesh.bounds().max) * space.units_per_metre;
    if (std::max({reach.x, reach.y, reach.z}) > world_limit)
        return fail(fmt::format(
            "in these units the mesh is beyond the limit of {:g} from the origin; export it in metres", world_limit));
    MeshFaces faces{.about = finished, .layout = {.origin = mesh.layout().origin, .width = mesh.layout().tile_width()}};
    for (const Tile* tile : mesh.tiles()) add_tile_faces(tile->base(), faces);
    Result<FinishedMesh> moved = join_faces(std::move(faces), {.scale = space.units_per_metre, .mirror = space.mirror});
    if (!moved) return moved;

    std::vector<Link> links;
    for (const LinkLine& line : link_lines(mesh)) {
        Link& link = links.emplace_back(line.link);
        link.from = space.point(link.from);
        link.to = space.point(link.to);
    }
    moved->mesh = std::make_shared<const NavMesh>(moved->mesh->with_links(links));
    return moved;
}

Scene scene_of_mesh(const FinishedMesh& finished) {
    Scene scene{.parts = {{"ground"}}};
    for (const Area& area : finished.areas) scene.parts.push_back({area.name});
    std::uint32_t face = 0;
    for (const Tile* tile : finished.mesh->tiles()) {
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
