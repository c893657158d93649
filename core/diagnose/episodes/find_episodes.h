#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "core/diagnose/episodes/episode.h"
#include "core/diagnose/episodes/heat_map.h"

namespace navscope {

struct EpisodeReport {
    /// In the order of their starts.
    Episodes episodes;
    HeatMap heat;
    std::shared_ptr<const Frame> last_frame;
};

/// Reads a timeline forwards from its first tick, for as long as it lasts and `goes_on` says so.
[[nodiscard]] EpisodeReport find_episodes(Timeline& timeline, const ContextOfAgent& context_of,
                                          const std::function<bool(const Frame&)>& goes_on);

// Each of these is in a file of its own. What they are given must outlast them.

/// Agents that get no nearer to their goals, with or without a path. It also fills the heat map.
[[nodiscard]] std::unique_ptr<EpisodeFinder> make_standstill_finder(Timeline& timeline,
                                                                    const ContextOfAgent& context_of, HeatMap& heat);
/// Agents that circle or jitter.
[[nodiscard]] std::unique_ptr<EpisodeFinder> make_restlessness_finder();
/// Agents that are in a wall, off the mesh, or above or below it.
[[nodiscard]] std::unique_ptr<EpisodeFinder> make_excursion_finder(const ContextOfAgent& context_of);
[[nodiscard]] std::unique_ptr<EpisodeFinder> make_overlap_finder();
[[nodiscard]] std::unique_ptr<EpisodeFinder> make_long_walk_finder(const ContextOfAgent& context_of);

/// The way between two places of a recording, whose heights may be those of another mesh.
[[nodiscard]] inline PathQuery recorded_trip(const DiagnosisContext& context, const Vec3& from, const Vec3& to) {
    return {.start = from, .goal = to, .snap = std::max(1.0, 2 * context.agent().radius), .areas = context.costs};
}

}  // namespace navscope
