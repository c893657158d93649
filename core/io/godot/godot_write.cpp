#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <ranges>
#include <set>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/io/godot/godot.h"
#include "core/io/godot/godot_contacts.h"
#include "core/io/navmesh/welded_mesh.h"

namespace navscope {
namespace {

/// Whether Godot would take two different edges for one.
bool edges_clash(const WeldedMesh& welded, const GodotMap& map, const FileSpace& space) {
    // The file has four decimals, which may move a vertex into the next cell.
    const auto place = [&](std::uint32_t vertex) {
        return space.point(glm::round(welded.vertices[vertex].metres() * 1e4) / 1e4);
    };
    std::map<GodotEdgeKey, std::pair<std::uint32_t, std::uint32_t>> owners;
    for (const WeldedMesh::Face& face : welded.faces) {
        for (std::size_t i = 0; i < face.corners.size(); ++i) {
            const std::pair<std::uint32_t, std::uint32_t> ends =
                std::minmax(face.corners[i], face.corners[next_in_ring(i, face.corners.size())]);
            const GodotEdgeKey key = godot_edge_key(place(ends.first), place(ends.second), map);
            if (owners.try_emplace(key, ends).first->second != ends) return true;
        }
    }
    return false;
}

/// A mesh that was baked as Godot does keeps its cells, so that a new bake there gives it again. Any other gets the
/// cells of Godot's default map, which must be the same as the mesh's.
GodotMap map_for(const FinishedMesh& finished, const FileSpace& space) {
    GodotMap map;
    if (finished.baked_as != Engine::godot) return map;
    map.cell_size = finished.cell_size.value_or(map.cell_size) * space.units_per_metre;
    map.cell_height = finished.cell_height.value_or(map.cell_height) * space.units_per_metre;
    return map;
}

double merge_scale_for(const WeldedMesh& welded, GodotMap map, const FileSpace& space) {
    constexpr double least_scale = 0.001;
    for (const double scale : {1.0, 0.1, 0.01}) {
        map.merge_rasterizer_cell_scale = scale;
        if (!edges_clash(welded, map, space)) return scale;
    }
    return least_scale;
}

/// Godot's polygons run clockwise. Its closest-point query takes a polygon's plane from the first three corners, so the
/// list starts at the three that span the most ground.
std::vector<std::uint32_t> corners_for_godot(const WeldedMesh& welded, const WeldedMesh::Face& face) {
    std::vector<std::uint32_t> corners(face.corners.rbegin(), face.corners.rend());
    const auto point = [&](std::size_t i) { return welded.vertices[corners[i % corners.size()]].point(); };
    const auto size = [&](std::size_t first) { return orientation(point(first + 2), point(first + 1), point(first)); };
    std::size_t best = 0;
    for (std::size_t first = 1; first < corners.size(); ++first) {
        if (size(first) > size(best)) best = first;
    }
    std::ranges::rotate(corners, corners.begin() + static_cast<std::ptrdiff_t>(best));
    return corners;
}

/// Writes NavigationMesh resources for parts of one mesh.
class GodotResourceWriter {
public:
    GodotResourceWriter(const FinishedMesh& finished, const FileSpace& space)
        : welded_(weld(*finished.mesh)),
          agent_(finished.agent.value_or(AgentType{})),
          space_(space),
          map_(map_for(finished, space)),
          merge_scale_(merge_scale_for(welded_, map_, space)) {}

    /// The properties of a resource with the faces of one area, or with all.
    [[nodiscard]] std::string properties(std::optional<AreaId> area) const {
        const auto is_wanted = [&](const WeldedMesh::Face& face) { return face.area == area.value_or(face.area); };
        std::vector<std::uint32_t> numbers(welded_.vertices.size(), no_index);
        for (const WeldedMesh::Face& face : welded_.faces | std::views::filter(is_wanted)) {
            for (const std::uint32_t corner : face.corners) numbers[corner] = 0;
        }
        std::vector<std::string> vertices;
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            if (numbers[i] == no_index) continue;
            numbers[i] = count_of(vertices);
            vertices.push_back(spelled(welded_.vertices[i].metres(), ", ", space_));
        }
        std::vector<std::string> polygons;
        for (const WeldedMesh::Face& face : welded_.faces | std::views::filter(is_wanted)) {
            std::vector<std::uint32_t> corners = corners_for_godot(welded_, face);
            if (space_.mirrors()) {
                // The first three corners stay the first three.
                std::reverse(corners.begin(), corners.begin() + 3);
                std::reverse(corners.begin() + 3, corners.end());
            }
            for (std::uint32_t& corner : corners) corner = numbers[corner];
            polygons.push_back(fmt::format("PackedInt32Array({})", fmt::join(corners, ", ")));
        }
        const double scale = space_.units_per_metre;
        return fmt::format(
            "vertices = PackedVector3Array({0})\npolygons = [{1}]\ncell_size = {2:g}\ncell_height = {8:g}\n"
            "agent_height = {3:g}\nagent_radius = {4:g}\nagent_max_climb = {5:g}\nagent_max_slope = {6:g}\n{7}",
            fmt::join(vertices, ", "), fmt::join(polygons, ", "), map_.cell_size, agent_.height * scale,
            agent_.radius * scale, agent_.step_height * scale, agent_.max_slope_degrees,
            merge_scale_ == 1 ? "" : fmt::format("{} = {:g}\n", merge_scale_key, merge_scale_), map_.cell_height);
    }

    [[nodiscard]] std::vector<std::string> warnings() const {
        std::vector<std::string> all;
        if (map_.cell_size != GodotMap::default_cell_size || map_.cell_height != GodotMap::default_cell_size) {
            all.push_back(
                fmt::format("The mesh's cells must match those of Godot's navigation map. In Project Settings > "
                            "Navigation > 3D set "
                            "Default Cell Size to {:g} and Default Cell Height to {:g}.",
                            map_.cell_size, map_.cell_height));
        }
        if (merge_scale_ == 1) return all;
        all.push_back(fmt::format(
            "Godot merges edges on a grid, and its {:g} m is too coarse for this mesh. In Project Settings > "
            "Navigation > 3D set Merge Rasterizer Cell Scale (merge_rasterizer_cell_scale) to {:g}.",
            map_.cell_size, merge_scale_));
        return all;
    }

private:
    WeldedMesh welded_;
    AgentType agent_;
    FileSpace space_;
    GodotMap map_;
    double merge_scale_;
};

std::string godot_string(std::string_view text) {
    std::string written = "\"";
    for (const char c : text) {
        if (c == '"' || c == '\\') written += '\\';
        written += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
    }
    return written + '"';
}

/// The headings of the root's children. Their names are distinct, and have none of the characters that Godot refuses.
class GodotChildren {
public:
    std::string heading(std::string name, std::string_view type) {
        std::ranges::replace_if(
            name,
            [](char c) {
                return static_cast<unsigned char>(c) < ' ' ||
                       std::string_view(".:@/\"%\\").find(c) != std::string_view::npos;
            },
            '_');
        std::string distinct = name;
        while (!taken_.insert(distinct).second) distinct = fmt::format("{}{}", name, ++repeats_[name] + 1);
        return fmt::format("\n[node name=\"{}\" type=\"{}\" parent=\".\"]\n", distinct, type);
    }

private:
    std::set<std::string> taken_;
    std::map<std::string, std::size_t> repeats_;
};

std::string godot_link_nodes(const NavMesh& mesh, const MeshEncoding& encoding, GodotChildren& children) {
    std::string nodes;
    for (const auto& [index, link] : link_lines(mesh)) {
        const bool is_named = link.origin == Link::Origin::placed && index < encoding.link_names.size() &&
                              !encoding.link_names[index].empty();
        nodes += children.heading(is_named ? encoding.link_names[index] : "Link", "NavigationLink3D");
        nodes += fmt::format(
            "bidirectional = {}\nstart_position = Vector3({})\nend_position = Vector3({})\nenter_cost = "
            "{}\ntravel_cost = {}\n",
            link.two_way, spelled(link.from, ", ", encoding.space), spelled(link.to, ", ", encoding.space),
            link.enter_cost * encoding.space.units_per_metre, link.cost);
    }
    return nodes;
}

}  // namespace

Result<EncodedMesh> encode_godot_scene(const FinishedMesh& finished, const MeshEncoding& encoding) {
    const NavMesh& mesh = *finished.mesh;
    const GodotResourceWriter writer(finished, encoding.space);
    EncodedMesh encoded{"[gd_scene format=3]\n", writer.warnings()};
    GodotChildren children;
    std::string nodes = "\n[node name=\"Navigation\" type=\"Node3D\"]\n";
    for (std::size_t id = 0; id <= finished.areas.size(); ++id) {
        if (((mesh.areas_used() >> id) & 1U) == 0) continue;
        const Area area = id == 0 ? Area{} : finished.areas[id - 1];
        encoded.bytes += fmt::format("\n[sub_resource type=\"NavigationMesh\" id=\"NavigationMesh_{}\"]\n{}", id,
                                     writer.properties(static_cast<AreaId>(id)));
        nodes += children.heading(id == 0 ? "Ground" : area.name, "NavigationRegion3D");
        // Regions share whole edges. Connections within a margin would add ways that the mesh does not have.
        nodes +=
            fmt::format("navigation_mesh = SubResource(\"NavigationMesh_{}\")\nuse_edge_connections = false\n", id);
        if (area.name == filtered_area_name) nodes += "navigation_layers = 0\n";
        if (id != 0)
            nodes += fmt::format("travel_cost = {}\n{} = {}\n", area.cost, godot_area_key, godot_string(area.name));
    }
    encoded.bytes += nodes + godot_link_nodes(mesh, encoding, children);
    const auto is_wide = [](const PlacedLink& placed) { return placed.usable() && placed.link.width > 0; };
    if (const auto wide = std::ranges::count_if(mesh.links(), is_wide); wide > 0) {
        encoded.warnings.push_back(
            fmt::format("A NavigationLink3D has no width, so a wide link is written once for each pair of polygons "
                        "that it connects. Wide links: {}.",
                        wide));
    }
    return encoded;
}

Result<EncodedMesh> encode_godot(const FinishedMesh& finished, const MeshEncoding& encoding) {
    const GodotResourceWriter writer(finished, encoding.space);
    EncodedMesh encoded{
        "[gd_resource type=\"NavigationMesh\" format=3]\n\n[resource]\n" + writer.properties(std::nullopt),
        writer.warnings()};
    std::vector<std::string_view> areas;
    for (std::size_t i = 0; i < finished.areas.size(); ++i) {
        if (((finished.mesh->areas_used() >> (i + 1)) & 1U) != 0) areas.emplace_back(finished.areas[i].name);
    }
    if (!areas.empty()) {
        encoded.warnings.push_back(
            fmt::format("A Godot NavigationMesh holds no areas, so these become plain ground: {}. A .tscn holds them.",
                        fmt::join(areas, ", ")));
    }
    if (const auto links = std::ranges::count_if(finished.mesh->links(), &PlacedLink::usable); links > 0) {
        encoded.warnings.push_back(
            fmt::format("A Godot NavigationMesh holds no links, so routes that need one will not "
                        "connect until it has a NavigationLink3D. Links left out: {}. A .tscn holds them.",
                        links));
    }
    return encoded;
}

}  // namespace navscope
