#include "core/diagnose/episodes/find_episodes.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace navscope {
namespace {

constexpr std::uint32_t ticks_between_samples = 4;

/// Of episodes of one agent at one time, the most specific.
Episodes without_echoes(Episodes found) {
    std::ranges::stable_sort(found, {}, &Episode::symptom);
    // By agent, and then from the start of each episode that is kept to its end.
    std::map<std::pair<ActorId, std::uint32_t>, const Episode*> taken;
    Episodes kept;
    for (const Episode& episode : found) {
        const auto after = taken.upper_bound({episode.agent.id, episode.last_tick});
        const Episode* const before = after == taken.begin() ? nullptr : std::prev(after)->second;
        // One agent can overlap several at once.
        if (before != nullptr && before->agent.id == episode.agent.id && before->last_tick > episode.tick &&
            before->symptom != episode.symptom)
            continue;
        taken[{episode.agent.id, episode.tick}] = &episode;
        kept.push_back(episode);
    }
    std::ranges::stable_sort(kept, {}, [](const Episode& it) { return std::tuple(it.tick, it.agent.id); });
    return kept;
}

}  // namespace

EpisodeReport find_episodes(Timeline& timeline, const ContextOfAgent& context_of,
                            const std::function<bool(const Frame&)>& goes_on) {
    const DetailRequest plain{.only_samples = true};
    EpisodeReport report{.last_frame = timeline.frame_at(0, plain)};
    std::vector<std::unique_ptr<EpisodeFinder>> finders;
    finders.push_back(make_standstill_finder(timeline, context_of, report.heat));
    finders.push_back(make_restlessness_finder());
    finders.push_back(make_excursion_finder(context_of));
    // In a simulation agents overlap only when they are told to, and their paths are checked before they walk them.
    if (report.last_frame->is_recorded) {
        finders.push_back(make_overlap_finder());
        finders.push_back(make_long_walk_finder(context_of));
    }
    Episodes found;
    for (bool has_moved_on = true; has_moved_on;) {
        for (const auto& finder : finders) finder->observe(*report.last_frame, found);
        if (!goes_on(*report.last_frame)) break;
        const std::uint32_t tick = report.last_frame->tick;
        report.last_frame = timeline.frame_at(tick + ticks_between_samples, plain);
        has_moved_on = report.last_frame->tick > tick;
    }
    for (const auto& finder : finders) finder->finish(*report.last_frame, found);
    report.episodes = without_echoes(std::move(found));
    return report;
}

}  // namespace navscope
