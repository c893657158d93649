#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/crowd/run.h"
#include "core/project/project.h"
#include "core/timeline/recorded_motion.h"

namespace navscope {

/// Ten hours.
inline constexpr std::uint32_t most_ticks = 36'000 * ticks_per_second;

/// Raise this whenever a change of the bake or the crowd changes the hash of any run. Hashes are compared only within
/// one version. Release 0.1 has version 1.
inline constexpr int simulation_version = 5;

/// Everything that is needed to simulate a run again, and its result.
struct SavedRun {
    /// As it was before the first tick.
    Project project;
    std::size_t agent_type = 0;
    double snap = 1;
    /// By tick. They refer to actors by the ids of the project's items.
    std::map<std::uint32_t, std::vector<CrowdInput>> inputs;
    std::uint32_t length = 0;
    /// Of the mesh with no obstacles carved.
    std::uint64_t mesh_hash = 0;
    /// Of the crowd on its last tick.
    std::uint64_t hash = 0;
    /// The `simulation_version` that produced the hashes and the motion.
    int simulation = simulation_version;
    /// Empty in a run of release 0.1.
    RecordedMotion motion;

    bool operator==(const SavedRun&) const = default;
};

[[nodiscard]] Recording recording_of(const SavedRun& run);

/// The project with the edits that were made during the run.
[[nodiscard]] Project edited_project(const SavedRun& run);

/// The reverse of `plan_of`.
[[nodiscard]] NamedAgent agent_of(ActorId id, const AgentPlan& plan, std::span<const std::string> areas);

/// How a saved run is shown.
enum class Replay : std::uint8_t {
    /// It is simulated again, and must reach the saved hash.
    compare,
    /// It is from another version of the simulation, so its saved motion is shown.
    saved_motion,
    /// It is from another version of the simulation, and is simulated again with no comparison.
    afresh,
};

/// `needs_simulation` means that the user has asked for something that saved motion cannot give.
[[nodiscard]] Replay replay_of(const SavedRun& run, bool needs_simulation = false);

/// What the user must be told about this way of showing the run. It is empty for `Replay::compare`.
[[nodiscard]] std::string replay_notice(const SavedRun& run, Replay replay);

/// A warning for a run whose level no longer bakes to the same mesh. It is empty when the mesh is the same, and for a
/// run from another version of the simulation, whose hashes cannot be compared.
[[nodiscard]] std::string level_change_words(const SavedRun& run, const NavMesh& uncarved);

}  // namespace navscope
