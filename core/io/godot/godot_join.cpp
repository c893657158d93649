#include "core/io/godot/godot_join.h"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <tuple>
#include <utility>

#include "core/geometry/disjoint_sets.h"
#include "core/mesh/locate.h"

namespace navscope {
namespace {

/// Connected edges that differ in height by more than this many metres get a link instead of a portal.
constexpr double highest_region_portal = 0.5;

class RegionJoiner {
public:
    RegionJoiner(const MeshFaces& faces, double scale, const MeshFromFaces& joined)
        : faces_(faces),
          regions_(*faces.regions),
          scale_(scale),
          has_ground_(regions_.region_of.size()),
          groups_(has_ground_.size()),
          islands_(has_ground_.size()) {
        for (const std::uint32_t triangle : joined.source_triangles)
            has_ground_[face_of_.emplace_back(faces.scene.triangles[triangle].face)] = true;
        for (const MeshFaces::Contact& contact : regions_.contacts) {
            const auto [first, second] = contact.faces;
            if (!has_ground_[first] && !has_ground_[second]) groups_.join(first, second);
        }
        for (const MeshFaces::Contact& contact : regions_.contacts) {
            const std::uint32_t first = groups_.find(contact.faces[0]);
            const std::uint32_t second = groups_.find(contact.faces[1]);
            contacts_.insert({{first, second}, {second, first}});
        }
    }

    void close_portals(BaseTile& tile) {
        for (std::uint32_t index = 0; index < tile.polygons.size(); ++index) {
            const BaseTile::Polygon& polygon = tile.polygons[index];
            for (BaseTile::Corner& corner :
                 std::span(tile.corners).subspan(polygon.first_corner, polygon.corner_count)) {
                if (corner.has_neighbour() && !open_portal(face_of_[index], face_of_[corner.neighbour]))
                    corner.neighbour = BaseTile::wall;
            }
        }
    }

    /// Godot charges a region's enter cost on arriving by a link too.
    void attach(const NavMesh& mesh, Link link, std::vector<Link>& links) const {
        std::array<double, 2> enter_costs{};
        for (std::size_t i = 0; i < 2 && !link.rejection; ++i) {
            Vec3& end = i == 0 ? link.from : link.to;
            const MeshPoint nearest = *nearest_point(mesh, end, infinity);
            const double gap = glm::distance(nearest.point, end);
            const double radius = regions_.link_radius * scale_;
            if (gap >= radius) {
                link.rejection = {LinkRejection::Cause::beyond_connection_radius, i == 0, gap, radius};
                break;
            }
            end = nearest.point;
            enter_costs[i] = region(face_of_[nearest.polygon.index]).enter_cost * scale_;
        }
        link.enter_cost *= scale_;
        append_each_way(link, link.rejection ? std::array<double, 2>{} : enter_costs, links);
    }

    /// A contact with no width is only worth a link where nothing else connects its two faces.
    void bridge_contacts(std::vector<Link>& links) {
        for (const MeshFaces::Contact& contact : regions_.contacts) {
            const auto [first, second] = contact.faces;
            if (contact.width > 0 && has_ground_[first] && has_ground_[second] && !portals_.contains({first, second}))
                bridge(contact, links);
        }
        // By group of faces with no ground: the first face with ground that it touches, and where.
        std::map<std::uint32_t, std::pair<std::uint32_t, std::uint32_t>> entrances;
        for (MeshFaces::Contact contact : regions_.contacts) {
            const std::size_t bare = has_ground_[contact.faces[0]] ? 1 : 0;
            if (!has_ground_[contact.faces[1 - bare]]) continue;
            if (!has_ground_[contact.faces[bare]]) {
                const auto entrance = entrances.try_emplace(groups_.find(contact.faces[bare]), contact.faces[1 - bare],
                                                            contact.ends[1 - bare]);
                std::tie(contact.faces[bare], contact.ends[bare]) = entrance.first->second;
            }
            contact.width = 0;
            const auto [first, second] = contact.faces;
            if (is_open(first) && is_open(second) && islands_.find(first) != islands_.find(second))
                bridge(contact, links);
        }
    }

private:
    [[nodiscard]] const MeshFaces::Regions::Region& region(std::uint32_t face) const {
        return regions_.list[regions_.region_of[face]];
    }

    [[nodiscard]] bool is_open(std::uint32_t face) const { return !region(face).is_filtered_out; }

    /// For a step from the other face into this one.
    [[nodiscard]] double enter_cost(std::uint32_t face, std::uint32_t other) const {
        return regions_.region_of[face] != regions_.region_of[other] && is_open(face) && is_open(other)
                   ? region(face).enter_cost * scale_
                   : 0;
    }

    /// A bake leaves faces that have no area seen from above, and Godot's paths go through them.
    [[nodiscard]] bool are_connected(std::uint32_t face, std::uint32_t other) const {
        for (auto entry = contacts_.lower_bound({face, 0}); entry != contacts_.end() && entry->first == face; ++entry) {
            const std::uint32_t next = entry->second;
            if (next == other || (!has_ground_[next] && contacts_.contains({next, other}))) return true;
        }
        return face == other;
    }

    /// Notes the portal when there may be one. The same from either side.
    bool open_portal(std::uint32_t face, std::uint32_t other) {
        if (!are_connected(face, other) || enter_cost(face, other) + enter_cost(other, face) > 0) return false;
        portals_.emplace(face, other);
        if (is_open(face) && is_open(other)) islands_.join(face, other);
        return true;
    }

    void bridge(const MeshFaces::Contact& contact, std::vector<Link>& links) {
        const auto [first, second] = contact.faces;
        if (is_open(first) && is_open(second)) islands_.join(first, second);
        const Link link{.from = faces_.scene.vertices[contact.ends[0]],
                        .to = faces_.scene.vertices[contact.ends[1]],
                        .width = std::min(contact.width * scale_, world_limit),
                        .cost = (region(first).travel_cost + region(second).travel_cost) / 2};
        append_each_way(link, {enter_cost(first, second), enter_cost(second, first)}, links);
    }

    /// `enter_costs` are for arriving at its start and at its end. Where they differ, each way is a link of its own.
    static void append_each_way(Link link, std::array<double, 2> enter_costs, std::vector<Link>& links) {
        const bool is_split = link.two_way && enter_costs[0] != enter_costs[1];
        link.two_way &= !is_split;
        links.emplace_back(link).enter_cost += enter_costs[1];
        if (!is_split) return;
        std::swap(link.from, link.to);
        links.emplace_back(link).enter_cost += enter_costs[0];
    }

    const MeshFaces& faces_;
    const MeshFaces::Regions& regions_;
    double scale_;
    /// By polygon.
    std::vector<std::uint32_t> face_of_;
    /// By face.
    std::vector<bool> has_ground_;
    /// Of connected faces that have no ground. A face with ground is a group of its own.
    DisjointSets groups_;
    /// Of the faces that the filter passes.
    DisjointSets islands_;
    /// Pairs of groups, and of faces, in both orders.
    std::set<std::pair<std::uint32_t, std::uint32_t>> contacts_;
    std::set<std::pair<std::uint32_t, std::uint32_t>> portals_;
};

}  // namespace

MeshFromFaces join_godot_faces(const MeshFaces& faces, double scale, std::vector<Link>& links) {
    MeshFromFaces joined = mesh_from_faces(faces.scene, highest_region_portal, PartsAre::areas);
    if (joined.mesh.polygon_count() == 0) return joined;
    RegionJoiner joiner(faces, scale, joined);
    BaseTile tile = joined.mesh.tiles().front()->base();
    joiner.close_portals(tile);
    joined.mesh = NavMesh({}, {std::move(tile)});
    for (const Link& link : std::exchange(links, {})) joiner.attach(joined.mesh, link, links);
    joiner.bridge_contacts(links);
    return joined;
}

}  // namespace navscope
