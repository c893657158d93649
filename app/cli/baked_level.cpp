#include "app/cli/baked_level.h"

#include <utility>

#include "app/jobs/thread_pool.h"
#include "core/io/open.h"

namespace navscope {

Result<BakedLevel> bake_level(const LevelFlags& flags) {
    Result<Project> project = open_project(flags.file);
    if (!project) return tl::unexpected(project.error());
    const Result<std::size_t> agent_type = apply_flags(flags, *project);
    if (!agent_type) return tl::unexpected(agent_type.error());
    const Result<Scene> scene = load_scene(*project);
    if (!scene) return tl::unexpected(scene.error());

    const AgentType& agent = project->agent_types[*agent_type].agent;
    ThreadPool threads(flags.threads);
    const Result<Baked> baked = bake(*scene, agent, project->bake, threads);
    if (!baked) return tl::unexpected(baked.error());
    return BakedLevel{*project, *baked, bake_findings(*scene, agent, project->bake, *baked)};
}

}  // namespace navscope
