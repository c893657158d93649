#include "core/io/unity/unity_navmesh.h"

#include <array>
#include <cmath>
#include <string>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "core/diagnose/explain/explain_point.h"
#include "core/io/file.h"
#include "core/io/navmesh/mesh_file.h"
#include "core/io/open.h"
#include "core/mesh/locate.h"
#include "tests/support/contexts.h"
#include "tests/support/level_builder.h"
#include "tests/support/real_levels.h"
#include "tests/support/results.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/unity_navmesh_bytes.h"

namespace navscope {
namespace {

using testing::HasSubstr;

FinishedMesh joined_unity_mesh(const std::string& bytes, const UnityNavMeshOptions& options = {}) {
    FinishedMesh finished = value_of(join_faces(value_of(decode_unity_navmesh(bytes, options)), {}));
    require_valid(*finished.mesh);
    return finished;
}

TEST(UnityNavMesh, EveryFormGivesTheSameMesh) {
    const UnityNavMeshBytes asset;
    std::string windows_text = "\xef\xbb\xbf";
    for (const char c : asset.text()) windows_text += c == '\n' ? "\r\n" : std::string(1, c);
    const std::uint64_t hash = joined_unity_mesh(asset.text()).mesh->hash();
    for (const std::string& bytes : {windows_text, asset.binary(14), asset.binary(15), asset.binary(17),
                                     asset.binary(19), asset.binary(21), asset.binary(22)}) {
        const FinishedMesh finished = joined_unity_mesh(bytes);
        EXPECT_EQ(finished.mesh->hash(), hash);
        EXPECT_EQ(finished.agent->height, 1.8);
        EXPECT_EQ(finished.cell_size, 0.125);
        EXPECT_EQ(finished.tile_size, 64);
    }
}

TEST(UnityNavMesh, HasItsTilesHeightsAreasAndLinks) {
    const FinishedMesh finished = joined_unity_mesh(UnityNavMeshBytes().binary());
    const NavMesh& mesh = *finished.mesh;
    EXPECT_EQ(mesh.area(), 48);
    EXPECT_EQ(mesh.tiles().size(), 3U);
    EXPECT_EQ(mesh.island_count(), 2U);
    EXPECT_TRUE(is_on_mesh(mesh, {-2, 1, 2}));
    EXPECT_EQ(finished.areas, (std::vector<Area>{{"area_3"}, {"Jump", 2}}));
    EXPECT_EQ(finished.agent, (AgentType{0.25, 1.8, 40, 0.3}));
    EXPECT_EQ(finished.min_region_area, 3);
    EXPECT_EQ(finished.engine(), Engine::unity);
    ASSERT_EQ(mesh.links().size(), 1U);
    // Its end is 1.5 m from the mesh, which is within its own radius.
    EXPECT_TRUE(mesh.links()[0].usable());
    EXPECT_EQ(mesh.links()[0].link, (Link{{4, 0, 2}, {8, -3, 2}, false, 0, 2, Link::Origin::drop}));
}

TEST(UnityNavMesh, APointOnAFlatPolygonMeansItsGround) {
    const FinishedMesh finished = joined_unity_mesh(UnityNavMeshBytes().binary());
    const DiagnosisContext context = context_of({.bake = {.as_navmesh = true}}, scene_of_mesh(finished), finished);
    const PointAnswer under_peak = explain_point(context, {-2, 0, 2}, 0.2);
    EXPECT_EQ(under_peak.cause.reason, Reason::walkable);
    EXPECT_EQ(under_peak.feet, Vec3(-2, 1, 2));
    EXPECT_EQ(explain_point(context, {-2, 0.5, 2}, 0.2).cause.reason, Reason::no_ground);
}

TEST(UnityNavMesh, AreasAreNamedByTheProjectsSettings) {
    const std::array<Area, 4> areas{{{"Walkable"}, {"Not Walkable"}, {"Leap", 7}, {"Mud", 3}}};
    const FinishedMesh finished = joined_unity_mesh(UnityNavMeshBytes().binary(), {.areas = areas});
    EXPECT_EQ(finished.areas, (std::vector<Area>{{"Mud", 3}, {"Leap", 7}}));
}

TEST(UnityNavMesh, LiesWhereItIsPlacedAndKeepsItsTilesUnderQuarterTurns) {
    for (const double degrees : {0, 90, 180, 270, 33}) {
        const glm::dquat rotation = glm::angleAxis(glm::radians(degrees), Vec3{0, 1, 0});
        const glm::quat stored(rotation);
        const UnityNavMeshBytes placed{{100.5F, 7, -20.25F}, {stored.x, stored.y, stored.z, stored.w}};
        const Vec3 position{100.5, 7, -20.25};
        const UnityNavMeshOptions by_surface{.placement = UnityPlacement{position, rotation}};
        for (const FinishedMesh& finished : {joined_unity_mesh(placed.binary()), joined_unity_mesh(placed.text()),
                                             joined_unity_mesh(UnityNavMeshBytes{{9, 9, 9}}.binary(), by_surface)}) {
            EXPECT_TRUE(is_on_mesh(*finished.mesh, position + rotation * Vec3{-2, 1, 2})) << degrees;
            EXPECT_EQ(finished.mesh->tiles().size(), degrees == 33 ? 1U : 3U);
            EXPECT_EQ(finished.mesh->island_count(), 2U) << degrees;
            EXPECT_TRUE(finished.mesh->links()[0].usable());
        }
    }
}

TEST(UnityNavMesh, OnItsSideItOpensInItsOwnPlane) {
    const float half = std::sqrt(0.5F);
    const FinishedMesh finished = joined_unity_mesh(UnityNavMeshBytes{{10, 20, 0}, {-half, 0, 0, half}}.binary());
    EXPECT_NEAR(finished.mesh->area(), 48, 0.01);
    // A 2D game's X and Y are X and Z.
    EXPECT_TRUE(is_on_mesh(*finished.mesh, {8, 1, 22}));
    EXPECT_THAT(finished.warnings, testing::ElementsAre(HasSubstr("its own plane")));
}

TEST(UnityNavMesh, ABareAssetIsLeftHandedUnlessItIsMirrored) {
    ScratchFolder folder;
    Project project = value_of(open_project(folder.write(u8"Nav Mesh é.asset", UnityNavMeshBytes().binary())));
    EXPECT_EQ(project.agent_types[0].agent.radius, 0.25);
    EXPECT_TRUE(value_of(load_files(project)).left_handed);
    project.scenes[0].transform.mirror = Mirror::x;
    EXPECT_FALSE(value_of(load_files(project)).left_handed);
}

TEST(UnityNavMesh, BrokenFilesAreRefusedWithTheirCause) {
    const std::string whole = UnityNavMeshBytes().binary();
    for (std::size_t size = 20; size < whole.size(); ++size)
        EXPECT_THAT(error_of(decode_unity_navmesh(whole.substr(0, size))), HasSubstr("cut short")) << size;
    const auto with = [&](std::size_t offset, char byte) {
        return error_of(decode_unity_navmesh(std::string(whole).replace(offset, 1, 1, byte)));
    };
    const std::size_t tile = whole.find("VAND");
    EXPECT_THAT(with(11, 9), HasSubstr("Unity 4 or earlier"));
    EXPECT_THAT(with(60, 0), HasSubstr("built game"));
    EXPECT_THAT(with(tile - 4, 1), HasSubstr("do not add up"));
    EXPECT_THAT(with(tile + 4, 17), HasSubstr("tile 0: its version is 17"));
    EXPECT_THAT(with(tile + 120, 9), HasSubstr("tile 0: polygon 0 is malformed"));
    EXPECT_THAT(error_of(decode_unity_navmesh(whole, {.file_id = 5})), HasSubstr("no NavMeshData with the id 5"));
    EXPECT_THAT(error_of(decode_unity_navmesh(UnityNavMeshBytes().text().substr(0, 300))), HasSubstr("cut short"));
    EXPECT_THAT(error_of(decode_unity_navmesh("%YAML 1.1\n--- !u!21 &1\nMaterial:\n  a: 1\n")),
                HasSubstr("no NavMeshData"));
    EXPECT_THAT(error_of(decode_unity_navmesh("")), HasSubstr("empty"));
}

TEST(UnityNavMesh, RealAssetsHaveTheirAreasAndLinks) {
    const std::filesystem::path folder = real_unity_folder() / "meshes";
    const Result<std::string> list = read_bytes(folder / "expected.json");
    if (!list) GTEST_SKIP() << "The real assets are not in " << folder;
    const nlohmann::json expected = nlohmann::json::parse(*list);
    for (const auto& entry : expected.items()) {
        const FinishedMesh finished = value_of(read_finished_mesh(folder / entry.key()));
        EXPECT_NEAR(finished.mesh->area() / entry.value()["area"].get<double>(), 1, 0.001) << entry.key();
        EXPECT_EQ(std::ranges::count_if(finished.mesh->links(), &PlacedLink::usable),
                  entry.value()["links"].get<int>());
        EXPECT_TRUE(finished.mesh->layout().is_off_lattice()) << entry.key();
    }
}

}  // namespace
}  // namespace navscope
