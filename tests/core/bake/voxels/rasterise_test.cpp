#include "core/bake/voxels/rasterise.h"

#include <algorithm>

#include <gtest/gtest.h>

#include "tests/support/level_builder.h"

namespace navscope {
namespace {

/// The slow oracle: the part of a ring with `sign * (coordinate - limit) >= 0`.
std::vector<Vec3> clipped(const std::vector<Vec3>& ring, int axis, double sign, double limit) {
    std::vector<Vec3> part;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec3 next = ring[next_in_ring(i, ring.size())];
        const double here = sign * (ring[i][axis] - limit);
        const double there = sign * (next[axis] - limit);
        if (here >= 0) part.push_back(ring[i]);
        if (here * there < 0) part.push_back(glm::mix(ring[i], next, here / (here - there)));
    }
    return part;
}

Box part_in_cell(const GridTriangle& triangle, Vec2 centre, double half) {
    std::vector<Vec3> ring;
    ring.reserve(3);
    for (const GridVertex& vertex : triangle.vertices) ring.emplace_back(vertex.x, vertex.y, vertex.z);
    ring = clipped(clipped(ring, 0, 1, centre.x - half), 0, -1, centre.x + half);
    ring = clipped(clipped(ring, 2, 1, centre.y - half), 2, -1, centre.y + half);
    Box box;
    for (const Vec3& corner : ring) box.include(corner);
    return box;
}

GridTriangle random_triangle(Random& random) {
    const int reach = random.below(2) == 0 ? 900 : 9000;
    GridTriangle triangle{.walkable = true};
    auto& [a, b, c] = triangle.vertices;
    for (GridVertex& vertex : triangle.vertices) {
        vertex = {random.below(reach) - reach / 2, random.below(9000), random.below(reach) - reach / 2};
    }
    const int shape = random.below(6);
    if (shape == 0) a.y = b.y = c.y;
    if (shape == 1) a = {b.x, a.y, b.z};
    if (shape == 2) a.z = b.z = c.z;
    if (shape == 3) a.z = b.z;
    std::ranges::sort(triangle.vertices, {}, &GridVertex::z);
    return triangle;
}

TEST(Rasterise, AgreesWithAPlainClipperInEveryCell) {
    const BakeGrid grid({}, {.cell_size = 683 * grid_unit});  // Odd, so that no vertex is on a line between cells.
    const CellWindow window{-4, -3, 8, 9};
    Rasteriser rasteriser;
    SolidField field;
    Random random(1);
    for (int round = 0; round < 600; ++round) {
        const std::array triangles{random_triangle(random)};
        rasteriser.begin(window);
        rasteriser.add(triangles[0], {}, grid);
        rasteriser.finish(field);
        for (std::uint32_t column = 0; column < window.size(); ++column) {
            const Vec2 cell{window.x + static_cast<int>(column) % 8, window.z + static_cast<int>(column) / 8};
            const Box part = part_in_cell(triangles[0], cell * 683.0, 341.5);
            ASSERT_EQ(field.column(column).size(), part.empty() ? 0U : 1U) << round << " " << column;
            if (part.empty()) continue;
            EXPECT_NEAR(field.column(column)[0].bottom, part.min.y, 0.501) << round;
            EXPECT_NEAR(field.column(column)[0].top, part.max.y, 0.501) << round;
        }
    }
}

TEST(Rasterise, ACellWithARiserHasOnlyTheUpperTreadAsItsGround) {
    const BakeGrid grid({}, {.cell_size = 1});
    const std::array<GridTriangle, 3> triangles{{{{{{-900, 0, -900}, {0, 0, -900}, {0, 0, 900}}}, true},
                                                 {{{{0, 0, -900}, {0, 800, -900}, {0, 800, 900}}}, false},
                                                 {{{{0, 800, -900}, {900, 850, -900}, {0, 800, 900}}}, true}}};
    SolidField field;
    Rasteriser rasteriser;
    rasteriser.begin({0, 0, 1, 1});
    for (const std::size_t index : {2U, 0U, 1U}) rasteriser.add(triangles[index], {}, grid);
    rasteriser.finish(field);
    ASSERT_EQ(field.column(0).size(), 1U);
    EXPECT_EQ(field.column(0)[0], (SolidSpan{0, 850, 800, 850}));
}

}  // namespace
}  // namespace navscope
