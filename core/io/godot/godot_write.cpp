#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "core/io/godot/godot.h"
#include "core/io/navmesh/welded_mesh.h"

namespace navscope {
namespace {

constexpr double godot_cell_size = 0.25;
constexpr double least_godot_cell_size = 0.001;

/// Godot knows an edge by the cells that its ends are in, and reports an error for a third edge with the same cells.
bool edges_clash(const WeldedMesh& welded, double cell_size) {
    const auto cell_of = [&](std::uint32_t vertex) {
        const Vec3 cell = glm::floor(welded.vertices[vertex].metres() / cell_size);
        return GridVertex{round_to_int(cell.x), round_to_int(cell.y), round_to_int(cell.z)};
    };
    std::map<std::pair<GridVertex, GridVertex>, int> uses;
    for (const WeldedMesh::Face& face : welded.faces) {
        for (std::size_t i = 0; i < face.corners.size(); ++i) {
            const GridVertex from = cell_of(face.corners[i]);
            const GridVertex to = cell_of(face.corners[next_in_ring(i, face.corners.size())]);
            if (++uses[std::minmax(from, to)] > 2) return true;
        }
    }
    return false;
}

double cell_size_for_godot(const WeldedMesh& welded) {
    for (const double size : {godot_cell_size, 0.1, 0.05, 0.01}) {
        if (!edges_clash(welded, size)) return size;
    }
    return least_godot_cell_size;
}

}  // namespace

Result<EncodedMesh> encode_godot(const FinishedMesh& finished) {
    const WeldedMesh welded = weld(*finished.mesh);
    std::vector<std::string> vertices;
    vertices.reserve(welded.vertices.size());
    for (const GridVertex& vertex : welded.vertices) vertices.push_back(spelled(vertex, ", "));
    std::vector<std::string> polygons;
    polygons.reserve(welded.faces.size());
    for (const WeldedMesh::Face& face : welded.faces) {
        // Godot's polygons run clockwise.
        polygons.push_back(
            fmt::format("PackedInt32Array({})", fmt::join(face.corners.rbegin(), face.corners.rend(), ", ")));
    }
    const AgentType agent = finished.agent.value_or(AgentType{});
    const double cell_size = cell_size_for_godot(welded);
    EncodedMesh encoded{
        fmt::format("[gd_resource type=\"NavigationMesh\" format=3]\n\n[resource]\n"
                    "vertices = PackedVector3Array({})\npolygons = [{}]\n"
                    "cell_size = {:g}\ncell_height = {:g}\nagent_height = {:g}\nagent_radius = {:g}\n"
                    "agent_max_climb = {:g}\nagent_max_slope = {:g}\n",
                    fmt::join(vertices, ", "), fmt::join(polygons, ", "), cell_size, cell_size, agent.height,
                    agent.radius, agent.step_height, agent.max_slope_degrees)};

    if (cell_size != godot_cell_size) {
        encoded.warnings.push_back(fmt::format(
            "Godot merges edges on a grid, and its usual {:g} m is too coarse for this mesh. In Project Settings > "
            "Navigation > 3D set Default Cell Size and Default Cell Height to {:g}.",
            godot_cell_size, cell_size));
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
