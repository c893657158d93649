#include <gmock/gmock.h>

#include "core/carve/carver.h"
#include "core/io/navmesh/navmesh_file.h"
#include "tests/support/crowd_stage.h"
#include "tests/support/obstacles.h"

namespace navscope {
namespace {

class CarvedLinks : public testing::TestWithParam<Placement> {
protected:
    void add_pads(double gap, double far_height = 0) {
        level.floor({0, 0}, {6, 6}).floor({6 + gap, 0}, {12 + gap, 6}, far_height);
    }
    const NavMesh& carve(Carver& carver, const Obstacle& obstacle) const {
        return *carver.carve({hole_of(placed(obstacle, level.placement), {})}).mesh;
    }
    [[nodiscard]] bool is_crossed(const NavMesh& mesh, const Vec3& goal = {12, 0, 3}) const {
        return level.path(mesh, {{3, 0, 3}, goal}).status == PathStatus::complete;
    }

    CrowdStage level{GetParam()};
};

TEST_P(CarvedLinks, AnEndDoesNotHopBeyondAGate) {
    add_pads(2);
    level.link({.from = {5, 0, 3}, .to = {8.8, 0, 3}});
    Carver carver(level.baked());
    for (const double gate : {9.0, 8.8}) {
        const NavMesh& mesh = carve(carver, crate({gate, 1, 3}, {0.1, 4, 10}));
        EXPECT_FALSE(is_crossed(mesh));
        EXPECT_TRUE(mesh.links()[0].to.is_obstructed());
        EXPECT_THAT(why_unusable(mesh.links()[0]), testing::HasSubstr("an obstacle is in the way"));
    }
}

TEST_P(CarvedLinks, AnEndDoesNotAttachThroughAWall) {
    add_pads(2);
    level.box({8.1, 0, 0}, {8.2, 3, 6}).link({.from = {5, 0, 3}, .to = {8.05, 0, 3}});
    EXPECT_FALSE(level.baked()->links()[0].to.attached);
}

TEST_P(CarvedLinks, AGateInTheAirStopsALinkUntilItGoes) {
    add_pads(3);
    level.link({.from = {5, 0, 3}, .to = {10, 0, 3}});
    Carver carver(level.baked());
    const NavMesh& shut = carve(carver, crate({7.5, 1, 3}, {0.1, 2, 4}));
    EXPECT_EQ(shut.area(), carver.base()->area());
    EXPECT_TRUE(shut.links()[0].is_blocked);
    EXPECT_FALSE(is_crossed(shut));
    EXPECT_EQ(decode_navmesh(encode_navmesh({carver.carved().mesh})->bytes)->mesh->hash(), shut.hash());

    // The body needs its radius and its height.
    EXPECT_FALSE(is_crossed(carve(carver, crate({7.5, 1, 4.4}, {0.1, 2, 2}))));
    EXPECT_TRUE(is_crossed(carve(carver, crate({7.5, 1, 4.6}, {0.1, 2, 2}))));
    EXPECT_FALSE(is_crossed(carve(carver, crate({7.5, 2.9, 3}, {0.1, 2, 4}))));
    EXPECT_TRUE(is_crossed(carve(carver, crate({7.5, 3.1, 3}, {0.1, 2, 4}))));
    EXPECT_TRUE(is_crossed(carve(carver, crate({7.5, -1, 3}, {0.1, 2, 4}))));
    EXPECT_EQ(carver.carve({}).mesh->hash(), carver.base()->hash());
}

TEST_P(CarvedLinks, AWideLinkKeepsTheLanesBesideAnObstacle) {
    add_pads(3);
    level.link({.from = {5, 0, 3}, .to = {10, 0, 3}, .width = 4});
    Carver carver(level.baked());
    for (const double x : {7.5, 10.0}) {
        const NavMesh& mesh = carve(carver, crate({x, 1, 3}, {1, 2, 1}));
        EXPECT_TRUE(mesh.links()[0].usable());
        EXPECT_TRUE(is_crossed(mesh, {13, 0, 3}));
        EXPECT_TRUE(is_crossed(*decode_navmesh(encode_navmesh({carver.carved().mesh})->bytes)->mesh, {13, 0, 3}));
        for (const Lane& lane : mesh.link_table().lanes) {
            for (const double share : {0.0, 0.5, 1.0}) {
                const Vec3 middle = level.placement.to_local((lane.take_off_at(share) + lane.landing_at(share)) / 2.0);
                EXPECT_GT(std::abs(middle.z - 3), x == 7.5 ? 0.98 : 0.4);
            }
        }
    }
}

TEST_P(CarvedLinks, AGateStopsGeneratedJumpsAndDrops) {
    add_pads(2);
    Carver jumps(level.baked({.jump_distance = 2.5}));
    EXPECT_TRUE(is_crossed(*jumps.base()));
    EXPECT_FALSE(is_crossed(carve(jumps, crate({7, 1, 3}, {0.1, 2, 8}))));
    EXPECT_TRUE(is_crossed(carve(jumps, crate({7, 1, 2}, {0.1, 2, 3}))));

    level = CrowdStage(GetParam());
    add_pads(0, -3);
    Carver drops(level.baked({.drop_height = 4}));
    EXPECT_TRUE(is_crossed(*drops.base(), {10, -3, 3}));
    EXPECT_FALSE(is_crossed(carve(drops, crate({6.2, 1, 3}, {0.1, 2, 8})), {10, -3, 3}));
}

TEST_P(CarvedLinks, AnAgentGivesUpALinkThatAGateStops) {
    add_pads(3);
    level.link({.from = {5, 0, 3}, .to = {10, 0, 3}});
    level.agent({1, 0, 3}, Vec3{13, 0, 3});
    Crowd crowd = level.crowd();
    run_for(crowd, 0.3);
    crowd.apply(std::vector<CrowdInput>{PutObstacle{0, placed(crate({7.5, 1, 3}, {0.1, 2, 4}), level.placement)}});
    run_for(crowd, 6);
    EXPECT_LT(level.position(crowd, 0).x, 6);
    crowd.apply(std::vector<CrowdInput>{RemoveObstacle{0}});
    run_for(crowd, 8);
    EXPECT_NEAR(level.position(crowd, 0).x, 13, 0.1);
}

INSTANTIATE_TEST_SUITE_P(Anywhere, CarvedLinks, testing::ValuesIn(placements().begin(), placements().end()));

}  // namespace
}  // namespace navscope
