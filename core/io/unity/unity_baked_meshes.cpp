#include "core/io/unity/unity_baked_meshes.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <set>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "core/io/unity/unity_fields.h"
#include "core/io/unity/unity_navmesh.h"

namespace navscope {
namespace {

constexpr double most_upright_tilt_degrees = 3;

/// As in Unity, two surfaces are joined only by links.
void append_unity_surface(MeshFaces added, MeshFaces& whole) {
    const std::uint32_t first_vertex = count_of(whole.scene.vertices);
    const std::uint32_t first_face = count_of(whole.details);
    std::vector<AreaId> areas{0};
    for (const Area& area : added.about.areas) areas.push_back(whole.area_named(area.name, area.cost).value_or(0));
    whole.scene.vertices.insert(whole.scene.vertices.end(), added.scene.vertices.begin(), added.scene.vertices.end());
    for (SceneTriangle triangle : added.scene.triangles) {
        for (std::uint32_t& vertex : triangle.vertices) vertex += first_vertex;
        whole.scene.triangles.push_back({triangle.vertices, areas[triangle.part], first_face + triangle.face});
    }
    for (MeshFaces::Detail& detail : added.details) {
        for (BaseTile::Corner& corner : detail.ring) {
            corner.vertex += first_vertex;
            if (corner.neighbour != BaseTile::wall && corner.neighbour != BaseTile::seam)
                corner.neighbour += first_face;
        }
        for (Triangle& triangle : detail.triangles) {
            for (std::uint32_t& vertex : triangle) vertex += first_vertex;
        }
        whole.details.push_back(std::move(detail));
    }
    for (MeshFaces::FaceLink& link : added.links) {
        link.from += first_vertex;
        link.to += first_vertex;
        whole.links.push_back(link);
    }
    for (const AreaId area : added.about.link_areas) whole.about.link_areas.push_back(areas[area]);
    whole.layout = {};
}

Result<MeshFaces> read_unity_surface(const UnityLevel& level, const UnitySurface& surface, UnityProject& project) {
    const UnityReference& data = surface.object.references[0];
    if (!data.is_set()) return fail("it has no asset of its own; bake it again and save the scene");
    if (surface.placement && surface.placement->is_on_its_side() &&
        !(level.plane && std::abs(glm::dot(*level.plane, surface.placement->rotation)) > 1 - 1e-6))
        return fail("it is turned out of the plane of the other surfaces; open its asset to see it in its own plane");
    return project.decode(data.guid, [&](const std::string& bytes) {
        return decode_unity_navmesh(bytes, {data.file_id, surface.placement, level.settings.areas});
    });
}

/// Joins the surfaces of one agent type.
class JoinedSurfaces {
public:
    JoinedSurfaces(const UnityLevel& level, std::string type) : level_(level), type_(std::move(type)) {}

    void add(const UnitySurface& surface, UnityProject& project) {
        if (!is_new(surface)) return;
        Result<MeshFaces> faces = read_unity_surface(level_, surface, project);
        if (!faces) {
            unread_.emplace_back(surface.node != no_index ? level_.hierarchy.nodes[surface.node].path : type_,
                                 faces.error());
            return;
        }
        add_coverage(surface, faces->scene.bounds());
        if (faces_) {
            append_unity_surface(std::move(*faces), *faces_);
        } else {
            faces_ = std::move(*faces);
        }
    }

    void finish(const ImportTransform& transform, UnityScene& read) && {
        if (faces_) {
            // A surface with no volume stands for its mesh's box only beside one that has a volume.
            if (!has_volume_ || transform != ImportTransform{}) coverage_.volumes.clear();
            faces_->about.coverage = std::move(coverage_);
            if (Result<FinishedMesh> mesh = join_faces(std::move(*faces_), transform)) {
                read.meshes[type_] = std::make_shared<const FinishedMesh>(std::move(*mesh));
            } else {
                unread_.emplace_back(type_, mesh.error());
            }
        }
        // Beside a mesh that was read, the ground of one that was not would look as if it had none.
        for (const auto& [name, error] : unread_) {
            read.scene.unread.push_back(
                {name, fmt::format(R"(The baked mesh of "{}" was not read: {}.)", name, error.message),
                 read.meshes.contains(type_)});
        }
    }

private:
    /// False for a mesh that is there already, in the same place.
    bool is_new(const UnitySurface& surface) {
        const UnityReference& data = surface.object.references[0];
        const auto [at, turn] = surface.placement.value_or(UnityPlacement{});
        return placed_.emplace(data.guid, data.file_id, at.x, at.y, at.z, turn.x, turn.y, turn.z).second;
    }

    void add_coverage(const UnitySurface& surface, const Box& mesh) {
        BakeCoverage::Volume& volume =
            coverage_.volumes.emplace_back(BakeCoverage::Volume{mesh.centre(), mesh.size() + 1.0});
        if (surface.node == no_index) return;
        const glm::dmat4 axes = level_.hierarchy.nodes[surface.node].unscaled();
        coverage_.is_tilted |= axes[1].y < std::cos(glm::radians(most_upright_tilt_degrees));
        if (surface.mode != UnitySurface::Mode::volume) return;
        has_volume_ = true;
        volume = {axes * glm::dvec4(unity_vector(surface.object["m_Center"]), 1),
                  glm::abs(unity_vector(surface.object["m_Size"])), plan(Vec3(axes[0]))};
    }

    const UnityLevel& level_;
    std::string type_;
    std::optional<MeshFaces> faces_;
    BakeCoverage coverage_;
    bool has_volume_ = false;
    std::set<std::tuple<std::string, std::int64_t, double, double, double, double, double, double>> placed_;
    /// By name, with the cause.
    std::vector<std::pair<std::string, Error>> unread_;
};

}  // namespace

void add_baked_unity_meshes(const UnityLevel& level, UnityProject& project, const ImportTransform& transform,
                            UnityScene& read) {
    std::map<std::string, JoinedSurfaces> by_type;
    for (const UnitySurface& surface : level.surfaces) {
        const std::string& type = level.settings.agent_types[surface.agent_type].name;
        if (surface.is_baked()) by_type.try_emplace(type, level, type).first->second.add(surface, project);
    }
    for (auto& [type, joined] : by_type) {
        if (!is_cancelled(project.progress())) std::move(joined).finish(transform, read);
    }
}

}  // namespace navscope
