#include <algorithm>

#include <gmock/gmock.h>

#include "core/mesh/locate.h"
#include "tests/support/property_rounds.h"
#include "tests/support/search_oracle.h"

namespace navscope {
namespace {

double area_with(const NavMesh& mesh, AreaId id) {
    double area = 0;
    mesh.for_each_polygon([&](PolygonId polygon) { area += mesh.area_id(polygon) == id ? mesh.area(polygon) : 0; });
    return area;
}

class Markup : public testing::TestWithParam<Placement> {
protected:
    [[nodiscard]] bool connects(const Vec3& start, const Vec3& goal, const AgentType& agent = {}) const {
        return level.path(*level.baked(agent), {start, goal}).status == PathStatus::complete;
    }

    LevelBuilder level{GetParam()};
};

INSTANTIATE_TEST_SUITE_P(Anywhere, Markup, testing::ValuesIn(placements().begin(), placements().end()));

TEST_P(Markup, AnIgnoredObjectIsNotThereAndOneThatIsNotWalkableBlocksHoweverLow) {
    level.floor({0, 0}, {14, 4}).marked({Role::ignore}).box({5, 0, -1}, {9, 1, 5});
    EXPECT_TRUE(connects({2, 0, 2}, {12, 0, 2}));
    level.marked({Role::not_walkable}).floor({5, -1}, {9, 5});
    EXPECT_FALSE(connects({2, 0, 2}, {12, 0, 2}));
    EXPECT_EQ(level.baked()->island_count(), 2U);
    level.marked({}).floor({4, 0}, {10, 4}, 0.1);
    EXPECT_TRUE(connects({2, 0, 2}, {12, 0, 2}));
}

TEST_P(Markup, AnObjectsAreaCoversItToWithinACellAndOnlyWhereItIsOnTop) {
    level.floor({0, 0}, {30, 20}).marked({Role::walkable, 5}).floor({4, 4}, {14, 16});
    EXPECT_NEAR(area_with(*level.baked(), 5), 120, 44 * cell_size_for({}, {}));
    level.marked({}).floor({0, 0}, {30, 10}, 0.1);
    EXPECT_NEAR(area_with(*level.baked(), 5), 60, 32 * cell_size_for({}, {}));
}

TEST_P(Markup, VolumesAreCutExactlyAndTheLaterWins) {
    level.floor({0, 0}, {30, 20}).floor({0, 0}, {30, 20}, 3).volume(1, {4, 4}, {14, 16}).volume(63, {10, 6}, {26, 9});
    // A notch of 10 by 3, as a triangle.
    level.volumes[0].points.insert(level.volumes[0].points.begin() + 2, plan(level.placement.to_world({9, 0, 13})));
    const auto mesh = level.baked();
    EXPECT_NEAR(area_with(*mesh, 1), 120 - 15 - 12, 0.01);
    EXPECT_NEAR(area_with(*mesh, 63), 48, 0.01);
    EXPECT_EQ(mesh->island_count(), 2U);
}

TEST_P(Markup, AVolumeEndsWhereARampClimbsOutOfIt) {
    level.ramp({0, 0}, {20, 10}, -5, 5).volume(1, {-1, 2}, {21, 7});
    EXPECT_NEAR(area_with(*level.baked(), 1), 4 * 5, 0.05);
}

TEST_P(Markup, AFinishedMeshTakesRolesAreasAndVolumes) {
    level.floor({0, 0}, {4, 4})
        .marked({Role::walkable, 2})
        .floor({4, 0}, {8, 4})
        .marked({Role::ignore})
        .floor({8, 0}, {9, 4});
    const auto mesh = level.volume(3, {3, 1}, {5, 2}).baked({}, {.as_navmesh = true});
    EXPECT_NEAR(mesh->area(), 32, 0.01);
    EXPECT_NEAR(area_with(*mesh, 2), 15, 0.01);
    EXPECT_NEAR(area_with(*mesh, 3), 2, 0.01);
}

TEST_P(Markup, DropsLeadDownOnlyAndOnlyAsFarAsAllowed) {
    level.floor({0, 0}, {16, 8}).box({0, 0, 0}, {6, 1.5, 8});
    EXPECT_FALSE(connects({3, 1.5, 4}, {12, 0, 4}, {.drop_height = 1.45}));
    EXPECT_TRUE(connects({3, 1.5, 4}, {12, 0, 4}, {.drop_height = 1.5}));
    EXPECT_FALSE(connects({12, 0, 4}, {3, 1.5, 4}, {.drop_height = 2, .jump_distance = 3}));
    const Path straight = level.path(*level.baked({.drop_height = 2}), {{3, 1.5, 4}, {12, 0, 4}});
    EXPECT_NEAR(plan_length_of(straight.corners), 9, 0.05);
}

TEST_P(Markup, NoDropGoesThroughARailing) {
    level.floor({0, 0}, {16, 8}).box({0, 0, 0}, {6, 1.5, 8}).box({5.9, 2.4, -1}, {5.95, 2.45, 9});
    EXPECT_FALSE(connects({3, 1.5, 4}, {12, 0, 4}, {.drop_height = 2}));
}

TEST_P(Markup, JumpsCrossGapsUpToTheirDistanceBothWaysAndNeverWalls) {
    level.floor({0, 0}, {6, 6}).floor({8, 0}, {14, 6}, 0.2);
    EXPECT_FALSE(connects({3, 0, 3}, {11, 0.2, 3}, {.jump_distance = 1.9}));
    EXPECT_TRUE(connects({3, 0, 3}, {11, 0.2, 3}, {.jump_distance = 2.05}));
    EXPECT_TRUE(connects({11, 0.2, 3}, {3, 0, 3}, {.jump_distance = 2.05}));
    level.box({7, -1, -3}, {7.1, 5, 9});
    EXPECT_FALSE(connects({3, 0, 3}, {11, 0.2, 3}, {.jump_distance = 3}));
}

TEST_P(Markup, ACrackBeforeAGapIsNotMeasuredInItsPlace) {
    level.floor({0, 0}, {5.7, 6}).floor({5.78, 0}, {6, 6}).floor({7.5, 0}, {14, 6});
    EXPECT_FALSE(connects({3, 0, 3}, {11, 0, 3}, {.jump_distance = 1.3}));
    EXPECT_TRUE(connects({3, 0, 3}, {11, 0, 3}, {.jump_distance = 1.6}));
}

TEST_P(Markup, ALooseEndSaysHowFarOffItIs) {
    const auto mesh = level.floor({0, 0}, {6, 6}).floor({8, 0}, {14, 6}, 3).link({{4, 0.5, 3}, {10, 4.5, 3}}).baked();
    const PlacedLink& placed = mesh->links()[0];
    EXPECT_TRUE(placed.from.attached);
    EXPECT_FALSE(placed.usable());
    EXPECT_NEAR(placed.to.gap, 1.5, 0.001);
    EXPECT_FALSE(connects({2, 0, 3}, {12, 3, 3}));
}

TEST(MarkupProperties, AreasChangeNeitherTheGroundNorWhatIsJoined) {
    for (int seed = 0; seed < property_rounds(60); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        LevelBuilder level = cluttered_level(random);
        for (int i = 0; i < 12; ++i) add_random_markup(level, random);
        const BakeSettings settings{.cell_size = 0.125, .tile_size = 8 << random.below(4), .min_region_area = 0};
        const auto marked = level.baked({.radius = 0.3}, settings);
        level.volumes.clear();
        for (Surface& surface : level.surfaces) surface.area = 0;
        const auto plain = level.baked({.radius = 0.3}, settings);
        EXPECT_NEAR(marked->area(), plain->area(), 0.02);
        EXPECT_EQ(marked->island_count(), plain->island_count());
        for (int i = 0; i < 30; ++i)
            EXPECT_TRUE(is_on_mesh(*plain, marked->centre(random_end(*marked, random).polygon)));
    }
}

TEST(MarkupProperties, EveryPointHasTheAreaOfTheLastVolumeRoundIt) {
    for (int seed = 0; seed < 60; ++seed) {
        Random random(seed);
        LevelBuilder level({seed % 2 * random.between(0, 90), Vec3{0}});
        level.floor({-2, -2}, {22, 22}).box({8, 0, 8}, {9, 3, 12}, 30);
        std::vector<Box> boxes;
        for (AreaId area = 1; area < 9; ++area) {
            const Vec3 low{random.below(16), -1, random.below(16)};
            boxes.push_back({low, low + Vec3{1 + random.below(8), 2, 1 + random.below(8)}});
            level.volume(area, plan(low), plan(boxes.back().max));
        }
        const auto mesh = level.baked({}, {.cell_size = 0.125, .tile_size = 32});
        for (int i = 0; i < 200; ++i) {
            const Vec3 point{random.below(20) + random.between(0.01, 0.99), 0,
                             random.below(20) + random.between(0.01, 0.99)};
            const auto last = std::find_if(boxes.rbegin(), boxes.rend(),
                                           [&](const Box& box) { return box.distance_squared(point) == 0; });
            if (const auto found = nearest_point(*mesh, level.placement.to_world(point), 0.001)) {
                ASSERT_EQ(mesh->area_id(found->polygon), boxes.rend() - last)
                    << seed << ": " << point.x << ", " << point.z;
            }
        }
    }
}

}  // namespace
}  // namespace navscope
