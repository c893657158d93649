#include "core/backend/backend.h"

#include <gmock/gmock.h>

#include "core/diagnose/context.h"
#include "core/mesh/cell_grid.h"
#include "core/project/derive.h"
#include "core/project/finished_mesh.h"
#include "core/search/trace/trace.h"
#include "tests/support/level_builder.h"
#include "tests/support/results.h"

namespace navscope {
namespace {

TEST(Backend, EachGivesAMeshAndAnswersPathsOnIt) {
    const LevelBuilder level = LevelBuilder().floor({0, 0}, {10, 10});
    SerialExecutor executor;
    for (const bool finished : {false, true}) {
        const BakeRequest request = level.request({}, {.as_navmesh = finished});
        const Backend& backend = backend_for(request);
        EXPECT_EQ(backend.bakes_level(), !finished);
        const auto mesh = value_of(build_mesh(request, executor)).mesh;
        EXPECT_NEAR(mesh->area(), finished ? 100 : 81, finished ? 1e-9 : 4);

        const std::unique_ptr<PathSearch> search = backend.make_search();
        const PathQuery query{{2, 0, 2}, {8, 0, 8}};
        Progress progress;
        EXPECT_EQ(search->find(*mesh, query, nullptr, &progress)->status, PathStatus::complete);
        EXPECT_EQ(search->trace(*mesh, query, nullptr, nullptr).path.corners, search->find(*mesh, query)->corners);
        progress.cancelled = true;
        EXPECT_EQ(search->find(*mesh, query, nullptr, &progress), nullptr);
    }
}

TEST(Backend, AFinishedMeshSaysWhyItHasNoStagesAndNoCells) {
    const LevelBuilder level = LevelBuilder().floor({0, 0}, {4, 4});
    SerialExecutor executor;
    const BakeRequest finished = level.request({}, {.as_navmesh = true});
    EXPECT_THAT(error_of(backend_for(finished).make_stage_inspector()), testing::HasSubstr("no bake stages"));
    EXPECT_THAT(error_of(backend_for(finished).walkable_cells(finished, executor, nullptr)),
                testing::HasSubstr("finished mesh has none"));
    const BakeRequest baked = level.request();
    EXPECT_TRUE(backend_for(baked).make_stage_inspector());
    EXPECT_TRUE(backend_for(baked).walkable_cells(baked, executor, nullptr));
}

TEST(Backend, AFixIsTriedOnTheGamesMeshAndNotOnOurBake) {
    const LevelBuilder level = LevelBuilder().floor({0, 0}, {20, 10});
    const FinishedMesh game{
        LevelBuilder().floor({1, 1}, {4, 4}).floor({8, 1}, {11, 4}).baked({}, {.as_navmesh = true})};
    const Project project;
    BakeRequest request = bake_request(project, 0, std::make_shared<const Scene>(level.scene));
    use_finished_mesh(game, project, request);
    SerialExecutor executor;
    const DiagnosisContext context(project, 0, request, value_of(build_mesh(request, executor)), {});

    const Fix link{{AddLink{{.from = {3, 0, 2}, .to = {9, 0, 2}}}}};
    const DiagnosisContext trial = with_fix(context, link, executor, nullptr).value();
    EXPECT_DOUBLE_EQ(trial.mesh->area(), 18);
    EXPECT_EQ(trial.backend().make_search()->find(*trial.mesh, {{2, 0, 2}, {10, 0, 2}})->status, PathStatus::complete);
}

}  // namespace
}  // namespace navscope
