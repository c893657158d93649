#include "core/bake/incremental/live_baker.h"

#include <gtest/gtest.h>

#include "tests/support/level_builder.h"
#include "tests/support/plain_bake.h"
#include "tests/support/property_rounds.h"

namespace navscope {
namespace {

/// Cancels the work that it runs at its `fuse`-th call.
class CancellingExecutor final : public Executor {
public:
    CancellingExecutor(Progress& progress, int fuse) : progress_(progress), fuse_(fuse) {}

    [[nodiscard]] std::size_t concurrency() const override { return 1; }
    void run(std::size_t count, const std::function<void(std::size_t)>& job) override {
        if (fuse_-- == 0) progress_.cancelled = true;
        SerialExecutor().run(count, job);
    }

private:
    Progress& progress_;
    int fuse_;
};

void change_a_setting(BakeRequest& request, Random& random) {
    const std::array<std::function<void()>, 10> changes{
        [&] { request.agent.radius = random.between(0, 1.5); },
        [&] { request.agent.height = random.between(1, 2.5); },
        [&] { request.agent.step_height = random.between(0, 0.6); },
        [&] { request.agent.max_slope_degrees = random.between(20, 60); },
        [&] { request.agent.drop_height = request.agent.jump_distance = random.below(2) * 2.0; },
        [&] { request.settings.cell_size = random.between(0.15, 0.4); },
        [&] { request.settings.tile_size = 8 + random.below(30); },
        [&] { request.settings.min_region_area = random.below(2) * random.between(0, 30); },
        [&] { request.settings.height_error = random.between(0.02, 0.3); },
        [&] {
            request.settings.bounds.reset();
            if (random.below(2) == 0)
                request.settings.bounds = Box::around(request.scenes[0].scene->bounds().centre(), 6);
        }};
    changes[random.below(changes.size())]();
}

TEST(LiveBaker, AnySequenceOfEditsGivesTheHashOfABakeFromScratch) {
    SerialExecutor executor;
    for (int seed = 0; seed < property_rounds(12); ++seed) {
        Random random(seed);
        LevelBuilder level = cluttered_level(random);
        for (int i = 0; i < 4; ++i) add_random_markup(level, random);
        BakeRequest request = level.request({}, {.cell_size = 0.25, .tile_size = 16});
        request.scenes.push_back(LevelBuilder().request().scenes[0]);
        std::vector<LevelBuilder> history{LevelBuilder(level.placement)};
        LiveBaker baker;
        for (int edit = 0; edit < 25; ++edit) {
            const int kind = random.below(8);
            if (kind < 3) {
                history.push_back(history.back());
                add_random_markup(history.back(), random);
            }
            if (kind == 3 && history.size() > 1) history.pop_back();
            if (kind == 4)
                request.scenes[0].surfaces.back() = {static_cast<Role>(random.below(3)),
                                                     static_cast<AreaId>(random.below(3))};
            if (kind > 4) change_a_setting(request, random);
            request.scenes[1] = history.back().request().scenes[0];
            request.volumes = history.back().volumes;
            request.links = history.back().links;
            if (random.below(4) == 0) {
                Progress progress;
                CancellingExecutor cancelling(progress, random.below(2));
                EXPECT_FALSE(baker.build(request, cancelling, &progress));
                continue;
            }
            const auto live = baker.build(request, executor).value().mesh;
            require_valid(*live);
            ASSERT_EQ(live->hash(), bake(request, executor).value().mesh->hash()) << seed << " " << edit;
        }
    }
}

TEST(LiveBaker, HolesThatCoverWholeTilesComeAndGo) {
    SerialExecutor executor;
    for (int seed = 0; seed < property_rounds(12); ++seed) {
        Random random(seed);
        LevelBuilder level = cluttered_level(random);
        BakeRequest request = level.request({}, {.cell_size = 0.25, .tile_size = 16});
        LiveBaker baker;
        for (int edit = 0; edit < 8; ++edit) {
            if (random.below(3) == 0) level.volumes.clear();
            const Vec2 low{random.between(-5, 15), random.between(-5, 15)};
            request.volumes = level.volume(null_area, low, low + random.between(1, 30)).volumes;
            const auto live = baker.build(request, executor).value().mesh;
            require_valid(*live);
            ASSERT_EQ(live->hash(), bake(request, executor).value().mesh->hash()) << seed << " " << edit;
        }
    }
}

TEST(LiveBaker, EachChangeRedoesOnlyWhatItReaches) {
    SerialExecutor executor;
    BakeRequest request = LevelBuilder().floor({1, 1}, {39, 39}).request({}, {.cell_size = 0.125, .tile_size = 64});
    LiveBaker baker;
    Baked last;
    const auto work = [&] {
        last = baker.build(request, executor).value();
        return last.profile.tiles_rebuilt;
    };
    EXPECT_EQ(work(), 25U);
    EXPECT_EQ(work(), 0U);

    const auto before = last.mesh;
    request.scenes.push_back(LevelBuilder().box({19, 0, 19}, {21, 1, 21}).request().scenes[0]);
    EXPECT_EQ(work(), 1U);
    EXPECT_EQ(last.mesh->tiles()[0], before->tiles()[0]);
    EXPECT_LT(last.mesh->area(), before->area() - 8);

    request.volumes = LevelBuilder().volume(1, {2, 2}, {6, 6}).volumes;
    request.links.push_back({{2, 0, 2}, {30, 0, 30}});
    EXPECT_EQ(work(), 0U);
    EXPECT_EQ(last.mesh->areas_used(), 3U);

    request.agent.radius = 3;
    EXPECT_EQ(work(), 25U);
    request.agent.step_height = 0.1;
    EXPECT_EQ(work(), 25U);
    request.settings.cell_size = 0.25;
    EXPECT_EQ(work(), 9U);
}

}  // namespace
}  // namespace navscope
