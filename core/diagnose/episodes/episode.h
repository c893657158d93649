#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "core/diagnose/context.h"
#include "core/timeline/timeline.h"

namespace navscope {

/// One stretch of one agent's trouble.
struct Episode {
    /// Of two episodes of one agent at one time, only the one that comes first here is reported.
    enum class Symptom : std::uint8_t {
        no_path,
        in_wall,
        off_mesh,
        circling,
        jittering,
        floating,
        overlap,
        detour,
        stuck
    };

    Symptom symptom = Symptom::stuck;
    /// As it was during the episode.
    FrameAgent agent;
    std::uint32_t tick = 0;
    std::uint32_t last_tick = 0;
    Vec3 at{0};
    /// In metres: its distance from the mesh, its height over it (negative below), how deep two overlap, or the length
    /// that it walked.
    double measured = 0;
    /// The length of the shortest path for a detour, and the sum of the radii for an overlap.
    double limit = 0;
    /// The wall that it is in, or the agent that it overlaps.
    Culprit culprit;
    /// For a detour: the mesh has no much shorter way.
    bool follows_mesh = false;

    [[nodiscard]] double seconds() const { return (last_tick - tick) * tick_seconds; }
};

/// In metres. A simulated agent walks on the very mesh that it is measured against.
inline constexpr double most_simulated_float = 0.15;

using Episodes = std::vector<Episode>;

/// The kind of finding for a symptom.
[[nodiscard]] inline std::string_view name_of(Episode::Symptom symptom) {
    constexpr std::array<std::string_view, 9> names{"agent_no_path",  "agent_in_wall",   "agent_off_mesh",
                                                    "agent_circling", "agent_jittering", "agent_floats",
                                                    "agents_overlap", "agent_detour",    "agent_stuck"};
    return names[static_cast<std::size_t>(symptom)];
}

/// Gives the level as it is baked for an agent's type.
using ContextOfAgent = std::function<const DiagnosisContext&(const FrameAgent&)>;

/// Finds one sort of episode in frames, whatever their source.
class EpisodeFinder {
public:
    virtual ~EpisodeFinder() = default;

    /// Gets frames in order, several times a second. Agents may come and go.
    virtual void observe(const Frame& frame, Episodes& found) = 0;
    /// Ends what is still going on.
    virtual void finish(const Frame& last, Episodes& found) = 0;
};

}  // namespace navscope
