#include "core/bake/borders/erode.h"

#include <gtest/gtest.h>

#include "tests/support/level_builder.h"

namespace navscope {
namespace {

constexpr int width = 40;

/// Level ground with a tall post in each blocked cell.
SolidField ground_with_posts(const std::vector<bool>& blocked) {
    SolidField solid{.window = {0, 0, width, width}};
    for (const bool post : blocked) {
        solid.first_span.push_back(count_of(solid.spans));
        solid.spans.push_back(post ? SolidSpan{0, 99999, 0, 0} : SolidSpan{0, 0, 0, 0});
    }
    solid.first_span.push_back(count_of(solid.spans));
    solid.repeats.resize(blocked.size());
    return solid;
}

double distance_to_posts(const std::vector<bool>& blocked, int x, int z) {
    double least = infinity;
    for (int cell = 0; cell < width * width; ++cell) {
        const Vec2 offset{cell % width - x, cell / width - z};
        if (blocked[cell]) least = std::min(least, glm::length(glm::max(glm::abs(offset) - 0.5, 0.0)));
    }
    return least;
}

TEST(Erode, DistancesAreThoseToTheNearestBlockedSquare) {
    for (int seed = 0; seed < 8; ++seed) {
        Random random(seed);
        const BakeGrid grid({.radius = random.between(0.1, 0.7)}, {.cell_size = 0.1});
        std::vector<bool> blocked(std::size_t{width} * width);
        for (int posts = 3 << seed; posts > 0; --posts) blocked[random.below(width * width)] = true;
        WalkableField field;
        ErodedField eroded;
        filter_walkable(ground_with_posts(blocked), grid, field);
        erode(field, grid, eroded);
        for (int z = grid.border(); z < width - grid.border(); ++z) {
            for (int x = grid.border(); x < width - grid.border(); ++x) {
                if (blocked[z * width + x]) continue;
                const std::uint32_t floor = field.first_floor[z * width + x];
                const double wanted = distance_to_posts(blocked, x, z);
                EXPECT_DOUBLE_EQ(std::min(eroded.clearance(floor), grid.margin + 1), std::min(wanted, grid.margin + 1));
                EXPECT_EQ(eroded.keeps(floor), wanted >= grid.margin);
            }
        }
    }
}

}  // namespace
}  // namespace navscope
