#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/crowd/run.h"
#include "core/project/project.h"

namespace navscope {

/// Ten hours.
inline constexpr std::uint32_t most_ticks = 36'000 * ticks_per_second;

/// All that a run follows from, and what it came to.
struct SavedRun {
    /// As it was before the first tick.
    Project project;
    std::size_t agent_type = 0;
    double snap = 1;
    /// By tick. They know actors by the ids of the project's items.
    std::map<std::uint32_t, std::vector<CrowdInput>> inputs;
    std::uint32_t length = 0;
    /// Of the mesh with no obstacles carved.
    std::uint64_t mesh_hash = 0;
    /// Of the crowd on its last tick.
    std::uint64_t hash = 0;

    bool operator==(const SavedRun&) const = default;
};

[[nodiscard]] Recording recording_of(const SavedRun& run);

/// The project with the edits that were made during the run.
[[nodiscard]] Project edited_project(const SavedRun& run);

/// The reverse of `plan_of`.
[[nodiscard]] NamedAgent agent_of(ActorId id, const AgentPlan& plan, std::span<const std::string> areas);

/// For `Crowd::describe`: an actor's name, or else its id. The project must outlive it.
[[nodiscard]] NameActor actor_names(const Project& project);

/// A sentence for a run whose level no longer bakes to the mesh that it was recorded on; otherwise empty.
[[nodiscard]] std::string level_change_words(const SavedRun& run, const NavMesh& uncarved);

}  // namespace navscope
