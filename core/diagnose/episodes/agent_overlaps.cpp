#include <algorithm>
#include <map>
#include <utility>

#include "core/crowd/traffic/disc_set.h"
#include "core/diagnose/episodes/agent_memories.h"
#include "core/diagnose/episodes/find_episodes.h"

namespace navscope {
namespace {

/// As shares of the distance at which two touch. Every engine lets a crowd press together a little.
constexpr double pressed_together = 0.5;
constexpr double passed_through = 0.25;
/// In seconds. Agents that spawn on one spot get time to part.
constexpr double shortest_overlap = 1;
constexpr double time_to_part = 2;

class OverlapFinder final : public EpisodeFinder {
public:
    void observe(const Frame& frame, Episodes& found) override {
        discs_.reset(frame.agents.size());
        const auto see = [&](const FrameAgent& agent, Presence& presence) {
            presence.since = std::min(presence.since, frame.tick);
            if (frame.tick < presence.since + in_ticks(time_to_part) || agent.state == AgentState::crossing_link)
                return;
            const Disc core{agent.position, agent.collider_radius * pressed_together, agent.height / 2,
                            static_cast<std::uint32_t>(&agent - frame.agents.data())};
            // The first is enough, and a heap of agents then gives one episode each.
            if (const Disc* other = discs_.find(core)) note(frame, frame.agents[other->owner], agent);
            discs_.add(core);
        };
        agents_.follow(frame, see, [](const Presence& /*presence*/) {});
        std::erase_if(pairs_, [&](const auto& pair) {
            const bool has_ended = frame.tick > pair.second.last_tick + in_ticks(shortest_overlap);
            if (has_ended) close(pair.second, found);
            return has_ended;
        });
    }

    void finish(const Frame& /*last*/, Episodes& found) override {
        for (const auto& [ids, episode] : std::exchange(pairs_, {})) close(episode, found);
    }

private:
    struct Presence {
        std::uint32_t since = no_index;
    };

    void note(const Frame& frame, const FrameAgent& first, const FrameAgent& second) {
        const auto [entry, is_new] = pairs_.try_emplace({first.id, second.id});
        Episode& episode = entry->second;
        const double room = first.collider_radius + second.collider_radius;
        if (is_new)
            episode = {Episode::Symptom::overlap, first, frame.tick, frame.tick, first.position, 0, room,
                       {agent_name(second)}};
        episode.last_tick = frame.tick;
        episode.measured =
            std::max(episode.measured, room - glm::distance(plan(first.position), plan(second.position)));
    }

    static void close(const Episode& episode, Episodes& found) {
        if (episode.seconds() >= shortest_overlap || episode.measured > (1 - passed_through) * episode.limit)
            found.push_back(episode);
    }

    AgentMemories<Presence> agents_;
    DiscSet discs_;
    std::map<std::pair<ActorId, ActorId>, Episode> pairs_;
};

}  // namespace

std::unique_ptr<EpisodeFinder> make_overlap_finder() {
    return std::make_unique<OverlapFinder>();
}

}  // namespace navscope
