#include "app/cli/baked_level.h"

#include <system_error>
#include <utility>

#include <fmt/format.h>

#include "app/jobs/thread_pool.h"
#include "core/backend/backend.h"
#include "core/bake/setting_table.h"
#include "core/carve/carver.h"
#include "core/io/file.h"
#include "core/io/open.h"
#include "core/project/derive.h"
#include "core/project/warnings.h"

namespace navscope {
namespace {

void warn_of_unused_settings(const Project& project) {
    if (project.bake.engine != Engine::none || project.bake.as_navmesh || !project.navmesh.empty()) return;
    for (const SettingInfo& info : setting_table()) {
        if (info.needs_engine && is_given(info.setting, {}, project.bake))
            fmt::print(stderr, "warning: --{} has no effect without --engine\n", info.flag());
    }
}

}  // namespace

Result<BakedLevel> bake_level(const LevelFlags& flags) {
    return open_project(flags.file).and_then([&](Project project) { return bake_level(flags, std::move(project)); });
}

Result<BakedLevel> bake_level(const LevelFlags& flags, Project project) {
    const Result<std::size_t> agent_type = apply_flags(flags, project);
    if (!agent_type) return tl::unexpected(agent_type.error());
    for (const std::string& warning : project_warnings(project)) fmt::print(stderr, "warning: {}\n", warning);
    warn_of_unused_settings(project);
    const Result<AreaCosts> costs = area_costs(project, *agent_type);
    if (!costs) return tl::unexpected(costs.error());
    Result<LevelFiles> loaded = load_files(project);
    if (!loaded) return tl::unexpected(loaded.error());
    for (const std::string& warning : loaded->warnings) fmt::print(stderr, "warning: {}\n", warning);

    if (const std::optional<ScaleAdvice>& advice = loaded->scale_advice) {
        fmt::print(stderr, "warning: {} The bake will be slow. Try --scale {:g}.\n", advice->message,
                   import_of(project).scale * advice->factor);
    }
    const auto scene = std::make_shared<const Scene>(std::move(loaded->scene));
    BakeRequest request = bake_request(project, *agent_type, scene);
    use_game_mesh(*loaded, project, *agent_type, request);
    ThreadPool threads(flags.threads);
    const Result<Baked> baked = build_mesh(request, threads);
    if (!baked) return tl::unexpected(baked.error());
    BakedLevel level{.project = std::move(project),
                     .request = request,
                     .costs = *costs,
                     .baked = *baked,
                     .findings = bake_findings(request, *baked),
                     .agent_type = *agent_type,
                     .uncarved = baked->mesh,
                     .left_handed = loaded->left_handed,
                     .game_meshes = {loaded->finished, loaded->finished_by_type}};
    for (Finding& finding : level.findings) finding.agent_type = level.project.agent_types[*agent_type].name;
    Carver carver(level.uncarved);
    level.baked.mesh = carver.carve(holes_of(obstacles_of(level.project), request.agent)).mesh;
    level.baked.milliseconds += carver.carved().milliseconds;
    return level;
}

DiagnosisContext context_of(BakedLevel level) {
    level.baked.mesh = level.uncarved;
    DiagnosisContext context(std::move(level.project), level.agent_type, std::move(level.request),
                             std::move(level.baked), level.costs);
    context.game_meshes = std::move(level.game_meshes);
    return context;
}

Result<void> check_output(const LevelFlags& flags, const Project& project, std::string_view flag,
                          const std::filesystem::path& file) {
    std::error_code absent;
    if (!std::filesystem::equivalent(flags.file, file, absent) && !reads_file(project, file)) return {};
    return fail_in(file, {fmt::format("{} would overwrite the level itself; choose another name", flag)});
}

}  // namespace navscope
