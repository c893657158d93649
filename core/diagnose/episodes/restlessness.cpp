#include <cmath>
#include <numbers>
#include <optional>

#include "core/diagnose/episodes/agent_memories.h"
#include "core/diagnose/episodes/find_episodes.h"

namespace navscope {
namespace {

/// In seconds.
constexpr double jitters_after = 2;
constexpr double circles_after = 0.5;
constexpr double longest_pause = 1;

/// A stretch of time in which an agent is mostly in one state.
struct Spell {
    std::optional<Episode> episode;

    void note(const Episode& now, bool holds, double least_seconds, Episodes& found) {
        if (episode && now.last_tick > episode->last_tick + in_ticks(longest_pause)) close(least_seconds, found);
        if (!holds) return;
        if (!episode) episode = now;
        episode->last_tick = now.last_tick;
    }

    void close(double least_seconds, Episodes& found) {
        if (episode && episode->seconds() >= least_seconds) found.push_back(*episode);
        episode.reset();
    }
};

/// Follows how far a recorded agent has turned one way, while it stays in one place and keeps one goal.
class Turning {
public:
    /// Returns whether it has gone round often enough to be circling.
    bool add(const FrameAgent& agent, std::uint32_t tick) {
        constexpr double least_step = 0.1;
        constexpr double sharpest_turn = 2.2;
        constexpr double longest_straight = 3;
        const Vec2 step = plan(agent.position - last_);
        const double length = glm::length(step);
        if (length < least_step && tick <= moved_on_ + in_ticks(longest_pause)) return is_circling();
        const double angle = std::atan2(turn(heading_, step), glm::dot(heading_, step));
        straight_ = std::abs(angle) < 0.05 * length ? straight_ + length : 0;
        // With no goal, a larger loop may be a patrol.
        const double widest = agent.goal ? 14 : 5;
        const bool has_same_goal = agent.goal ? goal_ && glm::distance(*goal_, *agent.goal) < 1 : !goal_;
        const bool goes_on = length >= least_step && has_same_goal && std::abs(angle) < sharpest_turn &&
                             straight_ < longest_straight && glm::distance(agent.position, start_) < widest &&
                             std::abs(agent.position.y - start_.y) < agent.height;
        if (!goes_on) {
            *this = {};
            start_ = agent.position;
            goal_ = agent.goal;
            began_on_ = tick;
        }
        turned_ += goes_on ? angle : 0;
        heading_ = std::isfinite(length) ? step : Vec2{0};
        last_ = agent.position;
        moved_on_ = tick;
        return is_circling();
    }

    [[nodiscard]] std::uint32_t began_on() const { return began_on_; }

private:
    [[nodiscard]] bool is_circling() const { return std::abs(turned_) > (goal_ ? 3.5 : 6) * std::numbers::pi; }

    Vec3 start_{0};
    Vec3 last_{infinity};
    Vec2 heading_{0};
    std::optional<Vec3> goal_;
    double turned_ = 0;
    double straight_ = 0;
    std::uint32_t began_on_ = 0;
    std::uint32_t moved_on_ = 0;
};

class RestlessnessFinder final : public EpisodeFinder {
public:
    void observe(const Frame& frame, Episodes& found) override {
        const auto see = [&](const FrameAgent& agent, Restlessness& it) {
            const bool goes_round = frame.is_recorded && it.turning.add(agent, frame.tick);
            const bool circles = goes_round || agent.state == AgentState::circling;
            const bool jitters = agent.state == AgentState::jittering;
            if (circles || it.circling.episode) {
                it.circling.note({Episode::Symptom::circling, agent, goes_round ? it.turning.began_on() : frame.tick,
                                  frame.tick, agent.position},
                                 circles, circles_after, found);
            }
            if (jitters || it.jittering.episode)
                it.jittering.note({Episode::Symptom::jittering, agent, frame.tick, frame.tick, agent.position}, jitters,
                                  jitters_after, found);
        };
        agents_.follow(frame, see, [&](Restlessness& it) { it.close(found); });
    }

    void finish(const Frame& /*last*/, Episodes& found) override {
        agents_.forget_all([&](Restlessness& it) { it.close(found); });
    }

private:
    struct Restlessness {
        Turning turning;
        Spell circling;
        Spell jittering;

        void close(Episodes& found) {
            circling.close(circles_after, found);
            jittering.close(jitters_after, found);
        }
    };

    AgentMemories<Restlessness> agents_;
};

}  // namespace

std::unique_ptr<EpisodeFinder> make_restlessness_finder() {
    return std::make_unique<RestlessnessFinder>();
}

}  // namespace navscope
