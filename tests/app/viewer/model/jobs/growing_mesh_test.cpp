#include "app/viewer/model/jobs/growing_mesh.h"

#include <gtest/gtest.h>

#include "core/bake/incremental/live_baker.h"
#include "tests/support/level_builder.h"

namespace navscope::viewer {
namespace {

TEST(GrowingMesh, GainsEachTileWhileTheBakeRuns) {
    GrowingMesh growing(GrowingMesh::Seconds(0));
    EXPECT_EQ(growing.latest(), nullptr);
    std::vector<double> areas;
    SerialExecutor executor;
    const Result<Baked> baked = LiveBaker().build(LevelBuilder().floor({1, 1}, {30, 30}).request(), executor, nullptr,
                                                  [&](const BaseTile& tile, TileLayout layout) {
                                                      growing.add(tile, layout);
                                                      areas.push_back(growing.latest()->area());
                                                  });
    ASSERT_EQ(areas.size(), 9U);
    EXPECT_LT(areas[4], areas[5]);
    EXPECT_EQ(growing.latest()->hash(), baked->mesh->hash());
}

}  // namespace
}  // namespace navscope::viewer
