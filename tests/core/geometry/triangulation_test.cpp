#include "core/geometry/triangulation.h"

#include <algorithm>

#include <gtest/gtest.h>

#include "core/geometry/convex_merge.h"
#include "core/geometry/triangulate_face.h"
#include "tests/support/level_builder.h"

namespace navscope {
namespace {

bool cross_properly(GridPoint a, GridPoint b, GridPoint c, GridPoint d) {
    return orientation(a, b, c) * orientation(a, b, d) < 0 && orientation(c, d, a) * orientation(c, d, b) < 0;
}

void expect_sound(const Triangulation& mesh) {
    const std::span<const GridPoint> points = mesh.points();
    EXPECT_EQ(mesh.triangle_count(), 2 * points.size() - 6);
    for (std::uint32_t edge = 0; edge < 3 * mesh.triangle_count(); ++edge) {
        const GridPoint a = points[mesh.from(edge)];
        const GridPoint b = points[mesh.to(edge)];
        const GridPoint c = points[mesh.to(Triangulation::next(edge))];
        ASSERT_GT(orientation(a, b, c), 0);
        const std::uint32_t twin = mesh.twin(edge);
        if (twin == no_index) continue;
        ASSERT_EQ(mesh.twin(twin), edge);
        ASSERT_EQ(mesh.from(twin), mesh.to(edge));
        if (mesh.is_border(edge)) continue;
        // Delaunay: the angles that face an edge add up to no more than a straight one.
        const auto angle = [&](GridPoint tip) {
            const Vec2 first = a.units() - tip.units();
            const Vec2 second = b.units() - tip.units();
            return std::atan2(std::abs(turn(first, second)), glm::dot(first, second));
        };
        EXPECT_LE(angle(c) + angle(points[mesh.to(Triangulation::next(twin))]), 3.14159266);
    }
}

TEST(Triangulation, StaysSoundOnATinyGridAndRefusesOnlyCrossingBorders) {
    Triangulation mesh;
    for (int seed = 0; seed < 200; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        std::vector<GridPoint> points(25);
        for (GridPoint& point : points) point = {random.below(8), random.below(8)};
        mesh.reset(points);
        for (const GridPoint point : points) {
            const std::uint32_t vertex = mesh.add_point(point);
            EXPECT_EQ(mesh.points()[vertex], point);
        }
        for (int border = 0; border < 8; ++border) {
            const GridPoint from = points[random.below(25)];
            const GridPoint to = points[random.below(25)];
            bool crosses = false;
            for (std::uint32_t edge = 0; edge < 3 * mesh.triangle_count(); ++edge) {
                crosses |= mesh.is_border(edge) &&
                           cross_properly(from, to, mesh.points()[mesh.from(edge)], mesh.points()[mesh.to(edge)]);
            }
            EXPECT_EQ(mesh.add_border(mesh.add_point(from), mesh.add_point(to)), !crosses);
        }
        expect_sound(mesh);
    }
}

TEST(ConvexMerge, ASquareWithASquareHoleIsFourPolygons) {
    const std::vector<GridPoint> points{{0, 0}, {0, 9}, {9, 9}, {9, 0}, {3, 3}, {6, 3}, {6, 6}, {3, 6}};
    Triangulation mesh;
    mesh.reset(points);
    for (const GridPoint point : points) mesh.add_point(point);
    for (std::uint32_t i = 0; i < 8; ++i) ASSERT_TRUE(mesh.add_border(4 + i, 4 + i / 4 * 4 + (i + 1) % 4));
    ASSERT_TRUE(mesh.fill_inside());
    ConvexMerger merger;
    const ConvexPolygons& polygons = merger.merge(mesh);
    EXPECT_EQ(polygons.size(), 4U);
    EXPECT_EQ(std::ranges::count(polygons.corners, no_index, &ConvexPolygons::Corner::neighbour), 8);
}

TEST(TriangulateFace, AConcaveFaceKeepsItsNotchAndWindingInAnyPlane) {
    const std::vector<Vec2> notched{{0, 0}, {0, 6}, {2, 6}, {2, 2}, {4, 2}, {4, 6}, {6, 6}, {6, 0}};
    const std::vector<Vec3> axes{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}};
    for (const Vec3& u : axes) {
        for (const Vec3& v : axes) {
            if (glm::dot(u, v) != 0) continue;
            std::vector<Vec3> ring;
            ring.reserve(notched.size());
            for (const Vec2 corner : notched) ring.push_back(u * corner.x + v * corner.y);
            double area = 0;
            for (const auto& [a, b, c] : triangulate_face(ring)) {
                const double part = glm::dot(glm::cross(ring[b] - ring[a], ring[c] - ring[a]), glm::cross(v, u)) / 2;
                EXPECT_GT(part, 0);
                area += part;
            }
            EXPECT_DOUBLE_EQ(area, 28);
        }
    }
}

TEST(TriangulateFace, FacesWithNoRightAnswerBecomeFans) {
    EXPECT_EQ(triangulate_face(std::vector<Vec3>{{0, 0, 0}, {3, 0, 1}, {3, 0, 0}, {0, 0, 2}}).size(), 2U);
    EXPECT_EQ(triangulate_face(std::vector<Vec3>(5, Vec3{1})).size(), 3U);
    EXPECT_TRUE(triangulate_face({}).empty());
}

}  // namespace
}  // namespace navscope
