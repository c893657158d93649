#include <cstddef>
#include <string>

#include <gmock/gmock.h>

#include "core/carve/carver.h"
#include "core/carve/hull.h"
#include "core/io/bytes.h"
#include "core/io/detour/detour.h"
#include "core/io/navmesh/navmesh_file.h"
#include "core/mesh/locate.h"
#include "tests/support/detour_bytes.h"
#include "tests/support/export_checks.h"
#include "tests/support/level_builder.h"
#include "tests/support/results.h"

namespace navscope {
namespace {

/// A floor of 38 by 18 m in 5 by 3 tiles of 8 m.
std::string tiled_hall() {
    LevelBuilder level;
    level.floor({1, 1}, {39, 19});
    return value_of(encode_detour({level.baked({}, {.cell_size = 0.125})})).bytes;
}

FinishedMesh read_tiles(const std::string& bytes, const ImportTransform& transform = {},
                        const FlagFilter& filter = {}) {
    return value_of(join_faces(value_of(decode_detour(bytes, filter)), transform));
}

TEST(DetourTiles, TheyStayTilesWhenScaledAndMirrored) {
    for (const Mirror mirror : {Mirror::none, Mirror::x, Mirror::z}) {
        const FinishedMesh read = read_tiles(tiled_hall(), {.scale = 1.1, .mirror = mirror});
        const NavMesh& mesh = *read.mesh;
        EXPECT_EQ(read.format, FinishedMesh::Format::detour);
        EXPECT_EQ(mesh.tiles().size(), 15U);
        EXPECT_EQ(mesh.island_count(), 1U);
        EXPECT_DOUBLE_EQ(mesh.layout().tile_width(), 8.8);
        mesh.for_each_polygon([&](PolygonId polygon) {
            const Vec2 within = plan(mesh.centre(polygon)) - mesh.layout().corner_of(mesh.tile(polygon).base().key);
            EXPECT_TRUE(within.x > 0 && within.x < 8.8 && within.y > 0 && within.y < 8.8);
        });
        expect_exports_read_back(read);
    }
}

TEST(DetourTiles, ACrateRebuildsOnlyTheTilesUnderIt) {
    const FinishedMesh read = read_tiles(tiled_hall(), {.scale = 1.1});
    Carver carver(read.mesh);
    const Carved& carved = carver.carve({hole_of({.centre = {17.6, 0.5, 4}}, {})});
    EXPECT_THAT(carved.rebuilt_tiles, testing::UnorderedElementsAre(TileKey{1, 0}, TileKey{2, 0}));
    EXPECT_NO_THROW(require_valid(*carved.mesh));
    EXPECT_EQ(carved.mesh->island_count(), 1U);
    EXPECT_EQ(carver.carve({}).mesh->hash(), read.mesh->hash());
}

TEST(DetourTiles, TheLayersAtOnePlaceBecomeOneTile) {
    // Each square of four tiles becomes four layers of one that is twice as wide.
    std::string bytes = edited_tile_set(tiled_hall(), [](detour::TileHeader& tile, detour::Polygon& /*polygon*/) {
        tile.layer = tile.x % 2 + 2 * (tile.z % 2);
        tile.x /= 2;
        tile.z /= 2;
    });
    std::string sides;
    append_values(sides, 16.0F, 16.0F);
    const FinishedMesh read = read_tiles(bytes.replace(offsetof(detour::SetHeader, tile_width), 8, sides));
    EXPECT_NO_THROW(require_valid(*read.mesh));
    EXPECT_EQ(read.mesh->tiles().size(), 6U);
    EXPECT_EQ(read.mesh->island_count(), 1U);
}

TEST(DetourTiles, ABorderJoinsWhenOneEndIsWithinTwiceTheClimb) {
    const auto islands = [](double first_rise, double last_rise) {
        MeshFaces faces{.about = {.agent = AgentType{.step_height = 0.4}}, .layout = {.width = 8}};
        faces.scene.vertices = {{8, 0, 0}, {0, 0, 4}, {8, 0, 8}, {8, last_rise, 8}, {16, 0, 4}, {8, first_rise, 0}};
        for (const std::uint32_t first : {0U, 3U}) {
            faces.add_face(Triangle{first, first + 1, first + 2}, 0);
            faces.details.push_back(
                {.ring = {{first}, {first + 1}, {first + 2, BaseTile::seam}}, .tile = {first == 0 ? 0 : 1, 0}});
        }
        return value_of(join_faces(faces, {})).mesh->island_count();
    };
    EXPECT_EQ(islands(0.7, 5), 1U);
    EXPECT_EQ(islands(-1, 5), 1U);
    EXPECT_EQ(islands(0.9, 0.9), 2U);
}

TEST(DetourTiles, TilesThatAreNotWhereTheHeaderSaysAreReadAsOne) {
    std::string bytes = tiled_hall();
    bytes.replace(offsetof(detour::SetHeader, tile_width), 8, 8, '\0');
    const FinishedMesh read = read_tiles(bytes);
    EXPECT_EQ(read.mesh->tiles().size(), 1U);
    EXPECT_EQ(read.mesh->island_count(), 1U);
}

TEST(DetourTiles, OnlyTheyNeedVersion2OfOurFormat) {
    LevelBuilder level;
    EXPECT_EQ(value_of(encode_navmesh({level.floor({0, 0}, {5, 5}).baked()})).bytes[8], 1);
    EXPECT_EQ(value_of(encode_navmesh(read_tiles(tiled_hall()))).bytes[8], 2);
}

TEST(DetourFlags, GroundThatTheFilterExcludesStaysInAnAreaOfItsOwn) {
    const std::string bytes =
        edited_tile_set(tiled_hall(), [](const detour::TileHeader& tile, detour::Polygon& polygon) {
            if (tile.x == 2) polygon.flags = 0x12;
        });
    const auto is_filtered = [&](const std::string& file, const FlagFilter& filter) {
        const FinishedMesh read = read_tiles(file, {}, filter);
        const AreaId area = read.mesh->area_id(nearest_point(*read.mesh, {20, 0, 10}, 1).value().polygon);
        EXPECT_EQ(read.mesh->area_id(nearest_point(*read.mesh, {4, 0, 10}, 1).value().polygon), 0);
        return area != 0 && read.areas[area - 1].name == filtered_area_name;
    };
    EXPECT_EQ(read_tiles(bytes).flags_used, 0x13U);
    EXPECT_FALSE(is_filtered(bytes, {}));
    EXPECT_FALSE(is_filtered(bytes, {.include = 3}));
    EXPECT_TRUE(is_filtered(bytes, {.include = 1}));
    EXPECT_TRUE(is_filtered(bytes, {.exclude = 0x10}));
    // It is written with no flags, so it stays closed in the game.
    EXPECT_TRUE(is_filtered(value_of(encode_detour(read_tiles(bytes, {}, {.include = 1}))).bytes, {}));
}

}  // namespace
}  // namespace navscope
