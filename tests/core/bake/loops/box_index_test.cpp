#include "core/bake/simd/box_index.h"

#include <algorithm>
#include <vector>

#include <gtest/gtest.h>

#include "core/base/random.h"

namespace navscope {
namespace {

struct RankedBox {
    GridBox box;
    std::int32_t rank = 0;
};

/// On a coarse lattice, so that many only touch. Some are beyond the space that the index is given.
RankedBox random_ranked_box(Random& random, int most_size) {
    const auto place = [&] { return 10 * (random.below(240) - 20); };
    const auto size = [&] { return 10 * random.below(most_size); };
    const GridVertex low{place(), place(), place()};
    return {{low, {low.x + size(), low.y + size(), low.z + size()}}, random.below(BoxIndex::ranks)};
}

void expect_same_as_testing_each(const BoxIndex& index, const std::vector<RankedBox>& boxes, Random& random) {
    std::vector<std::uint32_t> memory;
    for (int search = 0; search < 60; ++search) {
        const auto [box, rank] = random_ranked_box(random, search % 2 == 0 ? 10 : 200);
        std::vector<std::uint32_t> expected;
        for (std::uint32_t number = 0; number < boxes.size(); ++number) {
            if (boxes[number].rank <= rank && boxes[number].box.overlaps(box)) expected.push_back(number);
        }
        const std::span<std::uint32_t> found = index.find(box, rank, memory);
        std::ranges::sort(found);
        EXPECT_EQ(std::vector(found.begin(), found.end()), expected);
        EXPECT_EQ(index.has_any(box, rank), !expected.empty());
    }
}

TEST(BoxIndex, FindsWhatTestingEachBoxFindsAtAnySizeAndAfterMoreAreAdded) {
    Random random(1);
    BoxIndex index;
    for (const int count : {9000, 0, 1, 255, 256, 3000, 4090, 70}) {
        SCOPED_TRACE(count);
        index.reset({{0, 0, 0}, {2000, 2000, 2000}});
        std::vector<RankedBox> boxes;
        for (const int more : {count, 1, 300}) {
            for (int i = 0; i < more; ++i) {
                boxes.push_back(random_ranked_box(random, 40));
                index.add(boxes.back().box, boxes.back().rank);
            }
            index.update();
            expect_same_as_testing_each(index, boxes, random);
        }
    }
}

}  // namespace
}  // namespace navscope
