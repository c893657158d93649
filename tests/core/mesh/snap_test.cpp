#include "core/mesh/snap.h"

#include <gmock/gmock.h>

#include "core/carve/carver.h"
#include "tests/support/crowd_stage.h"
#include "tests/support/obstacles.h"

namespace navscope {
namespace {

class Snapping : public testing::TestWithParam<Placement> {
protected:
    /// In the level's own frame.
    [[nodiscard]] std::optional<Vec3> snapped(const Vec3& point, double reach = 1) {
        if (!mesh) mesh = Carver(level.baked()).carve(holes_of(obstacles, {})).mesh;
        const std::optional<MeshPoint> place = snap_point(*mesh, level.placement.to_world(point), reach);
        return place ? std::optional(level.placement.to_local(place->point)) : std::nullopt;
    }
    void add(const Obstacle& obstacle) { obstacles.push_back(placed(obstacle, level.placement)); }
    void add_floor_and_desk() { level.floor({0, 0}, {10, 6}).box({4.2, 0, 2}, {4.8, 1, 4}); }
    void add_sheet_wall(double x) { level.face({{x, 0, 0}, {x, 3, 0}, {x, 3, 6}, {x, 0, 6}}); }

    CrowdStage level{GetParam()};
    std::vector<Obstacle> obstacles;
    std::shared_ptr<const NavMesh> mesh;
};

TEST_P(Snapping, AGoalBehindADeskStaysOnItsSideOfTheWall) {
    add_floor_and_desk();
    level.box({5, 0, 0}, {5.1, 3, 6});
    EXPECT_FALSE(snapped({4.9, 0, 3}));
    const PathQuery query{level.placement.to_world({8, 0, 3}), level.placement.to_world({4.9, 0, 3})};
    const Path path = level.path(*mesh, {{8, 0, 3}, {4.9, 0, 3}});
    EXPECT_EQ(path.status, PathStatus::partial);
    EXPECT_EQ(path.reason, PathReason::goal_off_mesh);
    EXPECT_THAT(describe(*mesh, query, path), testing::HasSubstr("is behind a wall, a floor or an obstacle"));
    EXPECT_LT(snapped({4.9, 0, 3.9}, infinity).value().x, 4.52);
}

TEST_P(Snapping, APathToAHiddenGoalEndsInItsRoom) {
    add_floor_and_desk();
    level.box({5, 0, 0}, {5.1, 3, 6}).link({.from = {8, 0, 1}, .to = {2, 0, 1}});
    const Path path = level.path(*level.baked(), {{8, 0, 3}, {4.9, 0, 3.7}});
    EXPECT_EQ(path.status, PathStatus::partial);
    EXPECT_LT(path.corners.back().x, 4.6);
}

TEST_P(Snapping, AWallOfOneFaceStopsAPointFromBothSides) {
    add_floor_and_desk();
    add_sheet_wall(5);
    level.floor({0, 0}, {10, 6}, 3).box({5.2, 0, 4.6}, {5.8, 1, 6});
    EXPECT_FALSE(snapped({4.9, 0, 3}));
    EXPECT_GT(snapped({5.1, 0, 5.4}).value_or(Vec3{6}).x, 5);
}

TEST_P(Snapping, APointLeavesTheSolidThatItIsInButEntersNoOther) {
    add_floor_and_desk();
    level.box({5, 0, 0}, {5.1, 3, 6});
    EXPECT_NEAR(snapped({4.75, 0, 3}, 2).value().x, 3.7, 0.2);
    EXPECT_NEAR(snapped({4.75, 0.9, 3}, 2).value().x, 3.7, 0.2);
    EXPECT_NEAR(snapped({4.5, 1, 3}, 2).value().x, 3.7, 0.2);
    EXPECT_NEAR(snapped({5.05, 0, 3}).value().x, 5.6, 0.2);
}

TEST_P(Snapping, ACupboardAgainstAWallOfOneFaceIsNoWayThroughIt) {
    level.floor({0, 0}, {10, 6}).box({4.2, 0, 2}, {5, 2, 4});
    add_sheet_wall(5);
    EXPECT_NEAR(snapped({4.9, 0, 3}, 2).value().x, 3.7, 0.2);
}

TEST_P(Snapping, APointLeavesASolidThatIsSunkInTheFloor) {
    level.floor({0, 0}, {10, 6}).box({4.6, -1, 2}, {5.4, 3, 4});
    EXPECT_NEAR(snapped({4.7, 0, 3}).value().x, 4.1, 0.2);
}

TEST_P(Snapping, APointLeavesASolidThatIsSunkInASlope) {
    level.ramp({0, 0}, {10, 6}, 0, 5).box({3, 0, 2}, {7, 6, 4});
    EXPECT_NEAR(snapped({4, 2, 2.1}).value().z, 1.5, 0.2);
}

TEST_P(Snapping, APointOnAWallBelongsToThatSide) {
    add_floor_and_desk();
    level.box({5, 0, 0}, {5.1, 3, 6});
    for (const double x : {4.9995, 5.0, 5.0005}) {
        EXPECT_FALSE(snapped({x, 0.2, 3}));
        EXPECT_NEAR(snapped({x + 0.1, 0.2, 3}).value().x, 5.6, 0.2);
    }
}

TEST_P(Snapping, APointDoesNotPassThroughAFloor) {
    level.floor({0, 0}, {10, 6}).floor({0, 0}, {10, 6}, 3).box({0, 5.8, 0}, {10, 6.2, 6});
    EXPECT_FALSE(snapped({5, 2.3, 3}));
    EXPECT_NEAR(snapped({5, 2.3, 3}, 3).value().y, 0, 0.01);
    EXPECT_NEAR(snapped({5, 5.7, 3}, 3).value().y, 3, 0.01);
    // A little under a floor, inside one, and under the ground.
    EXPECT_NEAR(snapped({5, 2.8, 3}).value().y, 3, 0.01);
    EXPECT_NEAR(snapped({5, 5.85, 3}).value().y, 6.2, 0.01);
    EXPECT_NEAR(snapped({5, -0.9, 3}).value().y, 0, 0.01);
}

TEST_P(Snapping, AnIgnoredObjectIsNoBarrier) {
    level.floor({0, 0}, {10, 6}).marked({Role::ignore}).box({9.7, 0, 0}, {9.8, 3, 6});
    EXPECT_TRUE(snapped({10.1, 0, 3}));
}

TEST_P(Snapping, APointGoesPastAPostThatHidesTheNearestPlace) {
    level.floor({0, 0}, {10, 6}).box({10.1, 0, 2.95}, {10.2, 3, 3.05});
    const Vec3 place = snapped({10.4, 0, 3}, 1.5).value();
    EXPECT_NEAR(std::abs(place.z - 3), 0.27, 0.08);
}

TEST_P(Snapping, APointStaysOnItsSideOfACarvingObstacle) {
    level.floor({4, 0}, {14, 6});
    add(crate({4.5, 1, 3}, {0.1, 2, 8}));
    EXPECT_FALSE(snapped({4.3, 0, 3}));
    EXPECT_NEAR(snapped({4.5, 0, 3}).value().x, 5.05, 0.01);
}

TEST_P(Snapping, AnAgentIsNotPutBeyondAGateThatShutsBesideIt) {
    level.floor({0, 0}, {14, 6});
    level.obstacle(crate({6, 1, 3}, {0.1, 2, 8}));
    level.obstacle(crate({4.6, 1, 3}, {1, 2, 1}));
    level.agent({5.9, 0, 3});
    const Crowd crowd = level.crowd();
    EXPECT_NEAR(level.position(crowd, 0).x, 5.4, 0.1);
}

INSTANTIATE_TEST_SUITE_P(Anywhere, Snapping, testing::ValuesIn(placements().begin(), placements().end()));

/// Sealed walls divide a floor into rooms, and each room is strewn with boxes.
TEST(SnappingProperties, APointNeverEndsInAnotherRoom) {
    for (int seed = 0; seed < 6; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        LevelBuilder level({random.between(0, 360), {random.between(-900, 900), 7, random.between(-900, 900)}});
        level.floor({0, 0}, {12, 12}).box({5.95, 0, 0}, {6.05, 4, 12});
        level.face({{0, 0, 6}, {0, 4, 6}, {12, 4, 6}, {12, 0, 6}});
        for (int count = 0; count < 14; ++count) {
            const Vec3 low{random.between(3, 8), 0, random.between(3, 8)};
            level.box(low, low + Vec3{random.between(0.2, 1.5), random.between(0.5, 2), random.between(0.2, 1.5)});
        }
        const std::shared_ptr<const NavMesh> mesh = level.baked();
        int found = 0;
        for (int count = 0; count < 200; ++count) {
            const Vec3 point{random.between(4, 8), random.between(-0.2, 1), random.between(4, 8)};
            if (std::abs(point.x - 6) < 0.06 || std::abs(point.z - 6) < 0.01) continue;
            const std::optional<MeshPoint> place = snap_point(*mesh, level.placement.to_world(point), 3);
            if (!place) continue;
            ++found;
            const Vec3 end = level.placement.to_local(place->point);
            EXPECT_EQ(std::pair(end.x < 6, end.z < 6), std::pair(point.x < 6, point.z < 6))
                << point.x << ", " << point.y << ", " << point.z;
        }
        EXPECT_GT(found, 150);
    }
}

}  // namespace
}  // namespace navscope
