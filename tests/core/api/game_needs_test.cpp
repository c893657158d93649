#include <cmath>
#include <limits>

#include <gmock/gmock.h>
#include <navscope/diagnose.h>

namespace navscope::api {
namespace {

using testing::HasSubstr;

constexpr double endless = std::numeric_limits<double>::infinity();

void add_floor(Triangles& level, double x0, double z0, double x1, double z1) {
    const auto first = static_cast<std::uint32_t>(level.vertices.size());
    level.vertices.insert(level.vertices.end(), {{x0, 0, z0}, {x0, 0, z1}, {x1, 0, z1}, {x1, 0, z0}});
    for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) level.indexes.push_back(first + corner);
}

/// A yard of 30 by 10 m, and an island 2 m beyond its end.
Triangles yard_and_island() {
    Triangles level;
    add_floor(level, 0, 0, 30, 10);
    add_floor(level, 32, 0, 40, 10);
    return level;
}

BakeSettings with_mud(double cost) {
    return {.areas = {{"mud", cost}}, .volumes = {{"mud", {{12, 0, -1}, {18, 0, -1}, {18, 0, 7}, {12, 0, 7}}, -1, 1}}};
}

TEST(GameNeeds, RaysWallsAndRandomPoints) {
    const Mesh mesh = *Mesh::bake(yard_and_island());
    EXPECT_FALSE(mesh.raycast({2, 0, 5}, {20, 0, 6}).value().wall);
    const Wall hit = mesh.raycast({2, 0, 5}, {36, 0, 5}).value().wall.value();
    EXPECT_NEAR(hit.point.x, 29.5, 0.02);
    EXPECT_NEAR(hit.normal.x, -1, 0.01);

    const Wall near = mesh.nearest_wall({15, 0, 3}, 10).value();
    EXPECT_NEAR(near.point.z, 0.5, 0.02);
    EXPECT_NEAR(near.normal.z, 1, 0.01);
    EXPECT_FALSE(mesh.nearest_wall({15, 0, 3}, 2));

    double sum = 0;
    for (std::uint64_t seed = 0; seed < 400; ++seed) {
        const Point point = mesh.random_point({29, 0, 5}, endless, seed).value();
        EXPECT_LT(point.x, 30);
        sum += point.x;
    }
    EXPECT_NEAR(sum / 400, 15, 1.5);
    EXPECT_FALSE(mesh.raycast({2, 9, 5}, {}) || mesh.random_point({2, 0, 5}, std::nan(""), 1));
}

TEST(GameNeeds, PolygonsCoverTheMeshAndKnowTheirNeighboursAndAreas) {
    Triangles level = yard_and_island();
    level.areas = {0, 0, 1, 1};
    const Mesh mesh = *Mesh::bake(level, {.areas = {{"sand [wet]"}}});
    const std::vector<Polygon> polygons = mesh.polygons();
    double area = 0;
    for (const Polygon& polygon : polygons) {
        EXPECT_EQ(polygon.area, polygon.corners[0].x > 31 ? "sand [wet]" : "");
        for (std::size_t edge = 0; edge < polygon.corners.size(); ++edge) {
            const Point& next = polygon.corners[(edge + 1) % polygon.corners.size()];
            area += (polygon.corners[edge].z * next.x - polygon.corners[edge].x * next.z) / 2;
            if (polygon.neighbours[edge] < 0) continue;
            EXPECT_THAT(polygons.at(polygon.neighbours[edge]).neighbours,
                        testing::Contains(&polygon - polygons.data()));
        }
    }
    EXPECT_NEAR(area, mesh.area(), 1e-6);
}

TEST(GameNeeds, ABakeTakesVolumesAndLinksAndRefusesBadOnes) {
    BakeSettings settings = with_mud(20);
    settings.links = {{{29, 0, 8}, {33, 0, 8}}};
    const Path path = PathFinder().find(*Mesh::bake(yard_and_island(), settings), {2, 0, 2}, {38, 0, 8});
    EXPECT_EQ(path.link_corners.size(), 1);
    EXPECT_NEAR(path.corners.at(1).z, 7, 0.01);

    settings.links[0].cost = -1;
    EXPECT_THAT(Mesh::bake(yard_and_island(), settings).error, HasSubstr("link 0"));
    settings.volumes[0].area = "mood";
    EXPECT_THAT(Mesh::bake(yard_and_island(), settings).error, HasSubstr("mood"));
    EXPECT_THAT(Mesh::bake({{{}, {}, {}}, {0, 1, 2}, {3}}).error, HasSubstr("area 3"));
}

TEST(GameNeeds, ASearchGivesUpAtItsDistanceLimit) {
    const Mesh mesh = *Mesh::bake(yard_and_island())->carved({{{15, 1, 3}, {1, 2, 8}}});
    for (const Mesh& searched : {mesh, *mesh.prepared()}) {
        for (const bool exact : {false, true}) {
            const auto within = [&](double limit) {
                return PathFinder().find(searched, {10, 0, 2}, {20, 0, 2}, {.exact = exact, .max_distance = limit});
            };
            EXPECT_EQ(within(17).status, Path::Status::complete);
            EXPECT_THAT(within(14).reason, HasSubstr("distance limit"));
        }
    }
}

TEST(GameNeeds, EachAgentGoesByItsOwnAreaCosts) {
    const Mesh mesh = *Mesh::bake(yard_and_island(), with_mud(1));
    Crowd crowd(mesh);
    const Crowd::Id bold = crowd.add_agent({2, 0, 2}).value();
    const Crowd::Id tidy = crowd.add_agent({2, 0, 4}, {.area_costs = {{"mud", 50}}}).value();
    EXPECT_FALSE(crowd.add_agent({2, 0, 6}, {.area_costs = {{"mud", -1}}}));
    crowd.set_target(bold, Point{28, 0, 2});
    crowd.set_target(tidy, Point{28, 0, 4});
    ASSERT_TRUE(crowd.set_mesh(*mesh.carved({{{25, 1, 9}}})));
    std::map<Crowd::Id, double> furthest;
    for (int step = 0; step < 400; ++step) {
        crowd.step();
        for (const Crowd::Id id : {bold, tidy})
            furthest[id] = std::max(furthest[id], crowd.agent(id).value().position.z);
    }
    EXPECT_LT(furthest[bold], 3);
    EXPECT_GT(furthest[tidy], 6.99);
    EXPECT_EQ(crowd.agent(tidy).value().state, Agent::State::arrived);
}

TEST(GameNeeds, MotionIsSmoothAndTheSameAtAnyFrameRate) {
    const Mesh mesh = *Mesh::bake(yard_and_island());
    const auto walked = [&](int frames_a_second) {
        Crowd crowd(mesh);
        const Crowd::Id id = crowd.add_agent({2, 0, 5}).value();
        crowd.set_target(id, Point{28, 0, 5});
        double x = 0;
        for (int frame = 0; frame < 4 * frames_a_second; ++frame) {
            crowd.advance(1.0 / frames_a_second);
            const double before = std::exchange(x, crowd.agent(id).value().position.x);
            if (frame < 2 * frames_a_second) continue;
            EXPECT_NEAR((x - before) * frames_a_second, 3.5, 0.01);
        }
        return x;
    };
    EXPECT_NEAR(walked(144), walked(7), 1e-6);
    EXPECT_FALSE(Crowd(mesh).advance(std::nan("")));
}

TEST(GameNeeds, AnEditorGetsExplanationsAndFindingsWithFixes) {
    const Level level = *Level::bake(yard_and_island(), {.links = {{{29, 0, 5}, {33, 3, 5}}}});
    EXPECT_EQ(level.explain({5, 0, 5})->kind, "walkable");
    EXPECT_EQ(level.explain({5, 0, 0.2})->kind, "near_edge");
    EXPECT_EQ(level.explain_route({5, 0, 5}, {9, 0, 5})->at(0).kind, "connected");
    const Finding blockage = level.explain_route({5, 0, 2}, {36, 0, 2})->at(0);
    EXPECT_EQ(blockage.severity, Finding::Severity::error);
    EXPECT_FALSE(blockage.fixes.empty());
    const Finding first = level.check()->at(0);
    EXPECT_EQ(first.kind, "link_off_mesh");
    EXPECT_THAT(first.fixes.at(0), HasSubstr("Move"));
}

TEST(GameNeeds, AnEditorIsToldWhichDoorItsEngineShuts) {
    const std::string file = NAVSCOPE_SOURCE_DIR "/assets/faults/engine_door.navscope.json";
    EXPECT_EQ(Level::open(file)->explain_route({-7, 0, 2}, {6, 0, -1})->at(0).kind, "resolution");
    EXPECT_THAT(Level::open(file, "dragon").error, HasSubstr("dragon"));
}

}  // namespace
}  // namespace navscope::api
