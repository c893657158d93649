#include "core/project/saved_run.h"

#include <utility>
#include <variant>

#include <fmt/format.h>

#include "core/project/derive.h"
#include "core/project/edits.h"

namespace navscope {
namespace {

/// An item keeps its name and its unknown keys.
template <class Item>
void put_actor(std::map<ItemId, Item>& items, Item item) {
    Item& old = items[item.id];
    item.name = std::move(old.name);
    item.other_keys = std::move(old.other_keys);
    old = std::move(item);
}

template <class Item>
std::map<ItemId, Item> take_by_id(std::vector<Item>& list) {
    std::map<ItemId, Item> items;
    for (Item& item : std::exchange(list, {})) items[item.id] = std::move(item);
    return items;
}

}  // namespace

Recording recording_of(const SavedRun& run) {
    return {scenario_of(run.project), run.inputs, run.length};
}

Project edited_project(const SavedRun& run) {
    Project project = run.project;
    const std::vector<std::string> areas = area_names(project);
    std::map<ItemId, NamedAgent> agents = take_by_id(project.agents);
    std::map<ItemId, NamedObstacle> obstacles = take_by_id(project.obstacles);
    const auto take = [&](const CrowdInput& input) {
        if (const auto* put = std::get_if<PutAgent>(&input)) put_actor(agents, agent_of(put->id, put->plan, areas));
        if (const auto* put = std::get_if<PutObstacle>(&input))
            put_actor(obstacles, {.id = put->id, .obstacle = put->obstacle});
        if (const auto* removal = std::get_if<RemoveAgent>(&input)) agents.erase(removal->id);
        if (const auto* removal = std::get_if<RemoveObstacle>(&input)) obstacles.erase(removal->id);
        if (const auto* settings = std::get_if<CrowdSettings>(&input)) project.crowd = *settings;
    };
    for (const auto& [tick, inputs] : run.inputs) std::ranges::for_each(inputs, take);
    for (auto& [id, agent] : agents) project.agents.push_back(std::move(agent));
    for (auto& [id, obstacle] : obstacles) project.obstacles.push_back(std::move(obstacle));
    return project;
}

NamedAgent agent_of(ActorId id, const AgentPlan& plan, std::span<const std::string> areas) {
    NamedAgent agent{.id = id,
                     .position = plan.position,
                     .task = plan.task,
                     .movement = plan.movement,
                     .agent_type = plan.agent_type};
    for (std::size_t area = 1; area < std::min(areas.size(), area_count); ++area) {
        if (((plan.excluded_areas >> area) & 1U) != 0) agent.excluded_areas.push_back(areas[area]);
    }
    return agent;
}

Replay replay_of(const SavedRun& run, bool needs_simulation) {
    if (run.simulation == simulation_version) return Replay::compare;
    return run.motion.empty() || needs_simulation ? Replay::afresh : Replay::saved_motion;
}

std::string replay_notice(const SavedRun& run, Replay replay) {
    if (replay == Replay::compare) return "";
    std::string notice =
        fmt::format("This run was saved with version {} of the simulation, and this release has version {}. ",
                    run.simulation, simulation_version);
    if (replay == Replay::afresh) {
        notice += run.motion.empty() ? "The file holds no motion, so the run was simulated afresh from its inputs. "
                                     : "The run was simulated afresh, because its saved motion cannot be changed. ";
        return notice + "The agents may move differently than they did then.";
    }
    notice += "Its saved motion is shown, and nothing was simulated.";
    if (const std::uint32_t interval = run.motion.interval(); interval > 1)
        notice += fmt::format(" Positions were saved every {} ticks, and are interpolated between those.", interval);
    return notice;
}

std::string level_change_words(const SavedRun& run, const NavMesh& uncarved) {
    if (run.simulation != simulation_version || uncarved.hash() == run.mesh_hash) return "";
    return fmt::format(
        "The level or its bake has changed since the run was saved: the mesh had the hash {:016x} and now has "
        "{:016x}. The same inputs are replayed, but the agents may move differently.",
        run.mesh_hash, uncarved.hash());
}

}  // namespace navscope
