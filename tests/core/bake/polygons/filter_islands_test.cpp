#include <algorithm>

#include <gtest/gtest.h>

#include "core/bake/incremental/live_baker.h"
#include "core/scene/closed_shells.h"
#include "tests/support/level_builder.h"
#include "tests/support/plain_bake.h"
#include "tests/support/results.h"

namespace navscope {
namespace {

bool has_mesh_at(const LevelBuilder& level, const Vec3& point) {
    return is_on_mesh(*level.baked(), level.placement.to_world(point));
}

void turn_last_box_inside_out(LevelBuilder& level) {
    for (SceneTriangle& triangle : std::span(level.scene.triangles).last(12))
        std::swap(triangle.vertices[0], triangle.vertices[1]);
}

TEST(FilterIslands, GroundInsideAClosedSolidIsLeftOut) {
    for (const Placement& placement : placements()) {
        LevelBuilder level(placement);
        level.floor({0, 0}, {40, 20}).box({3, 0, 3}, {15, 3, 15}).box({3, 3, 3}, {15, 6, 15});
        level.box({20, -1, 3}, {26, 4, 9}, 30).box({22, 0, 5}, {30, 5, 12});
        EXPECT_FALSE(has_mesh_at(level, {9, 0, 9}));
        EXPECT_FALSE(has_mesh_at(level, {9, 3, 9})) << "the lower box's top is inside the upper";
        EXPECT_FALSE(has_mesh_at(level, {28, 0, 10}));
        EXPECT_TRUE(has_mesh_at(level, {9, 6, 9}));
        EXPECT_TRUE(has_mesh_at(level, {35, 0, 9}));
    }
}

TEST(FilterIslands, ASolidWithAFaceMissingKeepsItsGround) {
    LevelBuilder level;
    level.floor({0, 0}, {20, 20}).box({3, 0, 3}, {9, 3, 9});
    std::erase_if(level.scene.triangles, [&](const SceneTriangle& triangle) {
        const auto [a, b, c] = level.scene.corners(triangle);
        return glm::cross(b - a, c - a).y < 0;
    });
    EXPECT_TRUE(has_mesh_at(level, {6, 0, 6}));
}

TEST(FilterIslands, RoomsAndGroundUnderARoofAreKept) {
    LevelBuilder level;
    level.floor({0, 0}, {60, 30}).box({3, -1, 3}, {15, 5, 15}).box({4, 0, 4}, {14, 4, 14});
    turn_last_box_inside_out(level);
    level.floor({20, 0}, {30, 10}, 3).box({40, 3, 3}, {50, 4, 15});
    EXPECT_TRUE(has_mesh_at(level, {9, 0, 9})) << "a room hollowed out of a solid";
    EXPECT_TRUE(has_mesh_at(level, {25, 0, 5}));
    EXPECT_TRUE(has_mesh_at(level, {45, 0, 9}));
}

TEST(FilterIslands, ALevelInsideAWorldBoxStaysWhicheverWayTheBoxFaces) {
    for (const bool inward : {false, true}) {
        LevelBuilder level(placements()[1]);
        level.floor({0, 0}, {20, 20}).box({3, 0, 3}, {9, 3, 9}).box({-10, -5, -10}, {30, 20, 30});
        if (inward) turn_last_box_inside_out(level);
        EXPECT_TRUE(has_mesh_at(level, {15, 0, 15}));
        EXPECT_TRUE(has_mesh_at(level, {6, 3, 6}));
        EXPECT_FALSE(has_mesh_at(level, {6, 0, 6}));
    }
}

TEST(FilterIslands, ASolidThatSharesEdgesWithTheFloorIsStillClosed) {
    LevelBuilder level;
    for (const double x : {0, 6, 12}) {
        for (const double z : {0, 6, 12}) level.floor({x, z}, {x + 6, z + 6});
    }
    level.box({6, 0, 6}, {12, 3, 12});
    EXPECT_FALSE(has_mesh_at(level, {9, 0, 9}));
    EXPECT_EQ(find_closed_shells(level.scene, {false}).bounds.size(), 1U);
}

TEST(FilterIslands, OpeningASolidFarFromItsGroundIsNoticedByALiveBake) {
    LevelBuilder level;
    level.floor({0, 0}, {20, 20}).box({3, 0, 3}, {70, 3, 9});
    level.marked({});
    for (SceneTriangle& triangle : level.scene.triangles) {
        if (std::ranges::all_of(level.scene.corners(triangle), [](const Vec3& corner) { return corner.x == 70; }))
            triangle.part = count_of(level.scene.parts) - 1;
    }
    BakeRequest request = level.request();
    SerialExecutor executor;
    LiveBaker baker;
    for (const Role end_face : {Role::walkable, Role::ignore, Role::not_walkable}) {
        request.scenes.front().surfaces.back().role = end_face;
        const Baked baked = value_of(baker.build(request, executor));
        EXPECT_EQ(is_on_mesh(*baked.mesh, {10, 0, 6}), end_face == Role::ignore);
        EXPECT_EQ(baked.mesh->hash(), value_of(bake(request, executor)).mesh->hash());
    }
}

TEST(FilterIslands, TheOrderOfTrianglesDoesNotMatter) {
    Random random(3);
    for (int round = 0; round < 8; ++round) {
        LevelBuilder level;
        level.floor({0, 0}, {24, 24});
        for (int box = 0; box < 8; ++box) {
            const Vec3 low = 3.0 * Vec3{random.below(6), random.below(2), random.below(6)};
            level.box(low, low + 3.0 * Vec3{1 + random.below(3), 1, 1 + random.below(3)});
        }
        const std::uint64_t hash = level.baked()->hash();
        std::vector<SceneTriangle>& triangles = level.scene.triangles;
        for (std::uint32_t i = 1; i < triangles.size(); ++i)
            std::swap(triangles[i], triangles[random.below(static_cast<int>(i) + 1)]);
        EXPECT_EQ(level.baked()->hash(), hash);
    }
}

}  // namespace
}  // namespace navscope
