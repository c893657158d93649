#include "core/io/mesh_obj.h"

#include <iterator>
#include <map>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "core/io/file.h"

namespace navscope {

Result<void> write_mesh_obj(const NavMesh& mesh, const std::filesystem::path& file) {
    std::string text = "# Navigation mesh from navscope: metres, Y up\no navmesh\n";
    std::map<GridVertex, std::size_t> vertex_numbers;
    std::vector<std::string> faces_by_island(mesh.island_count());
    mesh.for_each_polygon([&](PolygonId polygon) {
        std::string& faces = faces_by_island[mesh.island(polygon)];
        faces += 'f';
        for (const Edge& edge : mesh.edges(polygon)) {
            const auto [entry, added] = vertex_numbers.try_emplace(edge.from, vertex_numbers.size() + 1);
            const Vec3 point = edge.from.metres();
            // Five decimals are finer than the grid, so a vertex that is read back lands on the same point of it.
            if (added) fmt::format_to(std::back_inserter(text), "v {:.5f} {:.5f} {:.5f}\n", point.x, point.y, point.z);
            fmt::format_to(std::back_inserter(faces), " {}", entry->second);
        }
        faces += '\n';
    });
    for (std::size_t island = 0; island < faces_by_island.size(); ++island) {
        fmt::format_to(std::back_inserter(text), "g island_{}\n{}", island, faces_by_island[island]);
    }
    return write_bytes(file, text);
}

}  // namespace navscope
