#include <gmock/gmock.h>

#include "assets/recorders/navscope_recorder.h"
#include "core/diagnose/check_recording.h"
#include "core/io/recording/recording_file.h"
#include "tests/peer/detour_crowd.h"
#include "tests/support/contexts.h"
#include "tests/support/results.h"
#include "tests/support/scratch_folder.h"

namespace navscope {
namespace {

TEST(CppRecorder, ARunOfDetourCrowdIsReadAndItsOneFaultIsExplained) {
    const Scene level = LevelBuilder().floor({0, 0}, {20, 10}).floor({23, 0}, {30, 10}).scene;
    Scenario scenario;
    scenario.agents[1] = {.position = {2, 0, 2}, .task = {.target = Vec3{18, 0, 2}}};
    scenario.agents[2] = {.position = {2, 0, 7}, .task = {.target = Vec3{27, 0, 7}}};
    scenario.agents[3] = {.position = {10, 0, 4.5}};
    const RecastPointer<dtNavMesh> mesh = recast_bake(RecastScene(level), {}, {});
    PeerCrowd crowd(*mesh, {}, scenario);
    const ScratchFolder folder;
    {
        Recorder recorder((folder.path() / "run.csv").string());
        for (int tick = 0; tick < 20 * ticks_per_second; ++tick) {
            crowd.step();
            if (recorder.begin_sample(tick * tick_seconds)) recorder.add_crowd(crowd.detour());
        }
        ASSERT_TRUE(recorder);
    }
    const auto recording = value_of(read_recording(folder.path() / "run.csv"));
    EXPECT_EQ(recording->rows, 3 * 200);
    const DiagnosisContext context = context_of({}, level);
    SerialExecutor executor;
    const RecordingReport report = value_of(RecordingChecker(context, executor).check(recording, "run.csv", {}));
    ASSERT_EQ(report.findings.size(), 1);
    EXPECT_THAT(report.findings[0].message, testing::StartsWith("agent 1 stopped"));
    EXPECT_EQ(report.findings[0].cause, Reason::gap);
}

}  // namespace
}  // namespace navscope
