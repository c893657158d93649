#include "tests/support/export_checks.h"

#include <algorithm>
#include <map>

#include <gtest/gtest.h>

#include "core/io/navmesh/mesh_file.h"
#include "core/mesh/locate.h"
#include "tests/support/level_builder.h"
#include "tests/support/results.h"
#include "tests/support/scratch_folder.h"

namespace navscope {
namespace {

void expect_same_ground(const NavMesh& mesh, const NavMesh& read, double height_error) {
    std::map<std::uint32_t, std::uint32_t> read_islands;
    std::map<std::uint32_t, std::uint32_t> own_islands;
    for (const MeshPoint& sample : sample_points(mesh, 1000)) {
        const std::optional<MeshPoint> found = nearest_point(read, sample.point, height_error);
        ASSERT_TRUE(found) << "polygon " << mesh.number(sample.polygon) << " is "
                           << glm::distance(nearest_point(read, sample.point, infinity)->point, sample.point)
                           << " m off";
        const std::uint32_t own = mesh.island(sample.polygon);
        const std::uint32_t theirs = read.island(found->polygon);
        ASSERT_EQ(read_islands.try_emplace(own, theirs).first->second, theirs) << "an island is split";
        ASSERT_EQ(own_islands.try_emplace(theirs, own).first->second, own) << "two islands are joined";
    }
}

}  // namespace

std::vector<MeshPoint> sample_points(const NavMesh& mesh, std::size_t count) {
    std::vector<MeshPoint> points;
    count = std::min<std::size_t>(count, mesh.polygon_count());
    for (std::size_t i = 0; i < count; ++i) {
        const PolygonId polygon = mesh.polygon(static_cast<std::uint32_t>(i * mesh.polygon_count() / count));
        if (mesh.area(polygon) > 0.05) points.push_back({polygon, mesh.centre(polygon)});
    }
    return points;
}

void expect_exports_read_back(const FinishedMesh& finished) {
    const ScratchFolder folder;
    const NavMesh& mesh = *finished.mesh;
    for (const MeshFormat& format : mesh_formats()) {
        SCOPED_TRACE(format.name);
        const std::filesystem::path file = folder.path() / std::string("mesh").append(format.extension);
        static_cast<void>(value_of(write_mesh_file(finished, file)));
        const FinishedMesh read = value_of(read_finished_mesh(file));
        EXPECT_NO_THROW(require_valid(*read.mesh));
        EXPECT_NEAR(read.mesh->area(), mesh.area(), mesh.area() / 1000);
        // Where flat faces share their vertices, a step between two polygons is shared out between them.
        const bool has_heights = format.extension == ".navmesh" || format.extension == ".bin";
        expect_same_ground(mesh, *read.mesh, has_heights ? 0.01 : finished.agent.value_or(AgentType{}).step_height);
        if (format.extension == ".navmesh") {
            EXPECT_EQ(read.mesh->hash(), mesh.with_links(links_without_barriers(mesh), {}).hash());
            EXPECT_EQ(read.mesh->link_table().lanes.empty(), mesh.link_table().lanes.empty());
        }
    }
}

}  // namespace navscope
