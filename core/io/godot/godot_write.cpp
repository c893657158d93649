#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "core/io/godot/godot.h"
#include "core/io/godot/godot_contacts.h"
#include "core/io/navmesh/welded_mesh.h"

namespace navscope {
namespace {

/// Whether Godot would take two different edges for one.
bool edges_clash(const WeldedMesh& welded, const GodotMap& map) {
    // The file has four decimals, which may move a vertex into the next cell.
    const auto place = [&](std::uint32_t vertex) { return glm::round(welded.vertices[vertex].metres() * 1e4) / 1e4; };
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

double merge_scale_for(const WeldedMesh& welded) {
    constexpr double least_scale = 0.001;
    for (const double scale : {1.0, 0.1, 0.01}) {
        if (!edges_clash(welded, {.merge_rasterizer_cell_scale = scale})) return scale;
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

}  // namespace

Result<EncodedMesh> encode_godot(const FinishedMesh& finished) {
    const WeldedMesh welded = weld(*finished.mesh);
    std::vector<std::string> vertices;
    vertices.reserve(welded.vertices.size());
    for (const GridVertex& vertex : welded.vertices) vertices.push_back(spelled(vertex, ", "));
    std::vector<std::string> polygons;
    polygons.reserve(welded.faces.size());
    for (const WeldedMesh::Face& face : welded.faces)
        polygons.push_back(fmt::format("PackedInt32Array({})", fmt::join(corners_for_godot(welded, face), ", ")));
    const AgentType agent = finished.agent.value_or(AgentType{});
    constexpr double cell_size = GodotMap::default_cell_size;
    EncodedMesh encoded{
        fmt::format("[gd_resource type=\"NavigationMesh\" format=3]\n\n[resource]\n"
                    "vertices = PackedVector3Array({})\npolygons = [{}]\n"
                    "cell_size = {:g}\ncell_height = {:g}\nagent_height = {:g}\nagent_radius = {:g}\n"
                    "agent_max_climb = {:g}\nagent_max_slope = {:g}\n",
                    fmt::join(vertices, ", "), fmt::join(polygons, ", "), cell_size, cell_size, agent.height,
                    agent.radius, agent.step_height, agent.max_slope_degrees)};

    if (const double scale = merge_scale_for(welded); scale != 1) {
        encoded.bytes += fmt::format("{} = {:g}\n", merge_scale_key, scale);
        encoded.warnings.push_back(fmt::format(
            "Godot merges edges on a grid, and its usual {:g} m is too coarse for this mesh. In Project Settings > "
            "Navigation > 3D set Merge Rasterizer Cell Scale (merge_rasterizer_cell_scale) to {:g}.",
            cell_size, scale));
    }
    std::vector<std::string_view> areas;
    for (std::size_t i = 0; i < finished.areas.size(); ++i) {
        if (((finished.mesh->areas_used() >> (i + 1)) & 1U) != 0) areas.emplace_back(finished.areas[i].name);
    }
    if (!areas.empty()) {
        encoded.warnings.push_back(fmt::format(
            "A Godot NavigationMesh holds no areas, so these become plain ground: {}.", fmt::join(areas, ", ")));
    }
    if (const auto links = std::ranges::count_if(finished.mesh->links(), &PlacedLink::usable); links > 0) {
        encoded.warnings.push_back(
            fmt::format("A Godot NavigationMesh holds no links, so routes that need one will not "
                        "connect until it has a NavigationLink3D. Links left out: {}.",
                        links));
    }
    return encoded;
}

}  // namespace navscope
