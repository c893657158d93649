#include <optional>

#include "core/diagnose/episodes/agent_memories.h"
#include "core/diagnose/episodes/find_episodes.h"
#include "core/timeline/game_timeline.h"

namespace navscope {
namespace {

/// A walk is a detour when it is this many times as long as it could be, and longer by this many metres.
constexpr double long_walk_ratio = 1.8;
constexpr double least_extra_walk = 8;
/// In metres. Shorter steps are not added up, so being jostled in a crowd is not walking.
constexpr double stride = 1.5;

bool is_much_longer(double length, double than) {
    return length > long_walk_ratio * than && length > than + least_extra_walk;
}

class LongWalkFinder final : public EpisodeFinder {
public:
    explicit LongWalkFinder(const ContextOfAgent& context_of) : context_of_(&context_of) {}

    void observe(const Frame& frame, Episodes& found) override {
        const auto see = [&](const FrameAgent& agent, Walk& walk) {
            if (walk.goal) {
                const double step = glm::distance(plan(agent.position), plan(walk.last));
                const bool is_there = glm::distance(agent.position, *walk.goal) <= recorded_arrival;
                if (step >= stride || is_there) {
                    walk.length += step;
                    walk.last = agent.position;
                }
                if (is_there) judge(frame, agent, walk, found);
                const bool has_jumped = step > stride + 2 * std::min(agent.top_speed, 10.0);
                if (is_there || has_jumped || !agent.goal || glm::distance(*agent.goal, *walk.goal) > 1)
                    walk.goal.reset();
            }
            if (!walk.goal) walk = {agent.goal, agent.position, agent.position, frame.tick};
        };
        agents_.follow(frame, see, [](const Walk& /*walk*/) {});
    }

    void finish(const Frame& /*last*/, Episodes& /*found*/) override {}

private:
    struct Walk {
        std::optional<Vec3> goal;
        Vec3 start{0};
        Vec3 last{0};
        std::uint32_t tick = 0;
        double length = 0;
    };

    /// Whether only an opening that is too narrow for it stands between the two ends. Any other long path is how the
    /// level is meant.
    [[nodiscard]] static bool can_see_its_goal(const DiagnosisContext& context, const FrameAgent& agent,
                                               const Walk& walk) {
        constexpr int samples = 64;
        const Vec3 knee{0, 1.5 * context.agent().step_height, 0};
        if (!context.has_scene() || context.faces.between(walk.start + knee, agent.position + knee)) return false;
        for (int sample = 0; sample <= samples; ++sample) {
            if (!context.faces.ground_near(glm::mix(walk.start, agent.position, 1.0 * sample / samples),
                                           context.agent().step_height))
                return false;
        }
        return true;
    }

    void judge(const Frame& frame, const FrameAgent& agent, const Walk& walk, Episodes& found) {
        if (!is_much_longer(walk.length, glm::distance(walk.start, agent.position))) return;
        const DiagnosisContext& context = (*context_of_)(agent);
        if (!search_) search_ = context.backend().make_search();
        const Path& path = *search_->find(*context.mesh, recorded_trip(context, walk.start, agent.position));
        const double shortest = plan_length_of(path.corners);
        const bool has_strayed = is_much_longer(walk.length, shortest);
        if (path.status != PathStatus::complete || !(has_strayed || can_see_its_goal(context, agent, walk))) return;
        Episode& episode = found.emplace_back(
            Episode{Episode::Symptom::detour, agent, walk.tick, frame.tick, walk.start, walk.length, shortest});
        episode.agent.goal = walk.goal;
        episode.follows_mesh = !has_strayed;
    }

    const ContextOfAgent* context_of_;
    std::unique_ptr<PathSearch> search_;
    AgentMemories<Walk> agents_;
};

}  // namespace

std::unique_ptr<EpisodeFinder> make_long_walk_finder(const ContextOfAgent& context_of) {
    return std::make_unique<LongWalkFinder>(context_of);
}

}  // namespace navscope
