#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "core/diagnose/episodes/agent_memories.h"
#include "core/diagnose/episodes/find_episodes.h"
#include "core/timeline/game_timeline.h"

namespace navscope {
namespace {

/// In seconds without getting nearer. An agent among others may only be waiting for them, and one that then walks on
/// was.
constexpr double no_path_after = 2;
constexpr double stuck_alone_after = 4;
constexpr double stuck_in_crowd_after = 8;
constexpr double stuck_in_passing_crowd_after = 20;
/// In metres.
constexpr double least_progress = 1.5;
/// A path that is longer by this many metres is a new path, and not a setback.
constexpr double new_path = 12;

/// Less for an agent that is too slow to make the usual progress.
double progress_needed(const AgentPose& agent) {
    return std::min(least_progress, agent.top_speed * stuck_alone_after / 3 + 0.001);
}

bool is_waiting_its_turn(const AgentPose& agent) {
    return agent.state == AgentState::queuing || (agent.turn != Turn::none && agent.state != AgentState::blocked);
}

bool is_hindered(AgentState state) {
    return state != AgentState::walking && state != AgentState::crossing_link;
}

/// Of many agents that go to one place, most can get no nearer than the edge of the group.
bool has_reached_its_group(const Frame& frame, const FrameAgent& agent, const Vec3& goal) {
    const auto others = static_cast<double>(std::ranges::count_if(frame.agents, [&](const FrameAgent& other) {
        return other.id != agent.id && other.goal && glm::distance(*other.goal, goal) < recorded_arrival &&
               glm::distance(other.position, goal) < glm::distance(agent.position, goal);
    }));
    return others > 0 && glm::distance(agent.position, goal) < 2 * agent.avoidance_radius * std::sqrt(others + 1) + 1;
}

bool has_company(const Frame& frame, const FrameAgent& agent) {
    return std::ranges::any_of(frame.agents, [&](const FrameAgent& other) {
        return other.id != agent.id &&
               glm::distance(other.position, agent.position) < 2 * (agent.avoidance_radius + other.avoidance_radius);
    });
}

class StandstillFinder final : public EpisodeFinder {
public:
    StandstillFinder(Timeline& timeline, const ContextOfAgent& context_of, HeatMap& heat)
        : timeline_(&timeline), context_of_(&context_of), heat_(&heat) {}

    void observe(const Frame& frame, Episodes& found) override {
        const double interval = (frame.tick - std::exchange(last_tick_, frame.tick)) * tick_seconds;
        DetailRequest moved;
        const auto see = [&](const FrameAgent& agent, Standstill& it) {
            if (!is_on_its_way(frame, agent)) {
                close(it, true, found);
                it = {};
                return;
            }
            if (is_hindered(agent.state)) heat_->add(agent.position, interval);
            if (!is_waiting_its_turn(agent)) it.seconds += interval;
            note_standstill(frame, agent, it);
            const auto is_left_behind = [&](const Vec3& anchor) {
                return glm::distance(agent.position, anchor) > progress_needed(agent);
            };
            if (agent.goal != it.goal) it.anchors.fill(it.anchors.front());
            if (std::ranges::all_of(it.anchors, is_left_behind)) moved.paths.push_back(agent.id);
        };
        agents_.follow(frame, see, [&](const Standstill& it) { close(it, true, found); });
        const std::shared_ptr<const Frame> detailed =
            frame.is_recorded || moved.paths.empty() ? nullptr : timeline_->frame_at(frame.tick, moved);
        for (const ActorId id : moved.paths) {
            Standstill& it = agents_.of(id);
            if (!has_got_nearer(detailed ? *detailed : frame, *frame.agent(id), it)) continue;
            close(it, true, found);
            it.seconds = 0;
            it.episode.reset();
        }
    }

    void finish(const Frame& /*last*/, Episodes& found) override {
        agents_.forget_all([&](const Standstill& it) { close(it, false, found); });
    }

private:
    struct Standstill {
        /// The last few places where it made progress, newest first. Coming back to one of them is none.
        std::array<Vec3, 4> anchors{Vec3{infinity}, Vec3{infinity}, Vec3{infinity}, Vec3{infinity}};
        std::optional<Vec3> goal;
        /// The least that has been left of its path.
        double least_left = infinity;
        /// Since its last progress, without the time in a queue.
        double seconds = 0;
        /// Where and when it last moved at all.
        Vec3 halted_at{infinity};
        std::uint32_t halted_on = 0;

        std::optional<Episode> episode;
        std::uint32_t judged_on = 0;
        bool has_company = false;
        bool is_excused = false;
    };

    /// A recorded agent that is near its goal has not arrived while a wall is between them.
    [[nodiscard]] bool is_on_its_way(const Frame& frame, const FrameAgent& agent) const {
        if (!agent.goal) return false;
        const double distance = glm::distance(plan(*agent.goal), plan(agent.position));
        if (!frame.is_recorded || distance > recorded_arrival ||
            std::abs(agent.goal->y - agent.position.y) >= agent.height)
            return !is_at_rest(agent.state);
        const Vec3 waist{0, agent.height / 2, 0};
        return distance > 1.5 * agent.collider_radius &&
               (*context_of_)(agent).faces.between(agent.position + waist, *agent.goal + waist).has_value();
    }

    void note_standstill(const Frame& frame, const FrameAgent& agent, Standstill& it) {
        if (glm::distance(agent.position, it.halted_at) > progress_needed(agent) / 4) {
            it.halted_at = agent.position;
            it.halted_on = frame.tick;
        }
        const bool has_halted = frame.tick - it.halted_on >= in_ticks(1);
        if (!it.episode && (has_halted || it.seconds >= no_path_after)) {
            const std::uint32_t ago = std::min(frame.tick, in_ticks(it.seconds));
            it.episode = {Episode::Symptom::stuck, agent, has_halted ? it.halted_on : frame.tick - ago, 0,
                          agent.position};
            it.has_company = false;
            it.judged_on = 0;
        }
        if (!it.episode) return;
        it.episode->last_tick = frame.tick;
        it.episode->agent.state = agent.state;
        it.episode->agent.turn = agent.turn;
        // Each judgement costs a pass over all agents, so they get rarer as the episode goes on.
        if (it.seconds < no_path_after || frame.tick < it.judged_on + std::max(in_ticks(1), in_ticks(it.seconds / 4)))
            return;
        it.judged_on = frame.tick;
        it.episode->agent = agent;
        it.has_company |= has_company(frame, agent);
        it.is_excused = has_reached_its_group(frame, agent, *agent.goal);
        if (frame.is_recorded && it.episode->symptom == Episode::Symptom::stuck && has_no_path(agent))
            it.episode->symptom = Episode::Symptom::no_path;
    }

    /// An agent that is off the mesh has another fault.
    [[nodiscard]] bool has_no_path(const FrameAgent& agent) {
        const DiagnosisContext& context = (*context_of_)(agent);
        if (!search_) search_ = context.backend().make_search();
        const Path& path =
            *search_->find(*context.mesh, recorded_trip(context, agent.position, agent.goal.value_or(agent.position)));
        return path.status != PathStatus::complete && path.reason != PathReason::start_off_mesh;
    }

    /// Along its path, since an agent in a jam may be pushed far back and forth. Where the source has no paths, any new
    /// ground counts as nearer, since a way round a wall leads away from the goal.
    [[nodiscard]] static bool has_got_nearer(const Frame& frame, const FrameAgent& agent, Standstill& it) {
        const bool has_path = frame.paths.contains(agent.id);
        const std::vector<Vec3>& corners = frame.path_of(agent.id).corners;
        if (has_path && corners.empty()) return false;
        std::shift_right(it.anchors.begin(), it.anchors.end(), 1);
        it.anchors.front() = agent.position;
        if (has_path) it.anchors.fill(agent.position);
        // While a carve is being planned round, the path ends short of the goal.
        const double left =
            has_path ? plan_length_of(corners) + glm::distance(corners.back(), agent.goal.value_or(corners.back())) : 0;
        if (has_path && agent.goal == it.goal && left > it.least_left - progress_needed(agent) / 2 &&
            left < it.least_left + new_path)
            return false;
        it.goal = agent.goal;
        it.least_left = left;
        return true;
    }

    static void close(const Standstill& it, bool has_ended, Episodes& found) {
        if (!it.episode) return;
        double limit = has_ended ? stuck_in_passing_crowd_after : stuck_in_crowd_after;
        if (!it.has_company) limit = stuck_alone_after;
        const bool is_stuck = it.seconds >= limit && !it.is_excused && !is_waiting_its_turn(it.episode->agent);
        if (is_stuck || it.episode->symptom == Episode::Symptom::no_path) found.push_back(*it.episode);
    }

    Timeline* timeline_;
    const ContextOfAgent* context_of_;
    HeatMap* heat_;
    std::unique_ptr<PathSearch> search_;
    AgentMemories<Standstill> agents_;
    std::uint32_t last_tick_ = 0;
};

}  // namespace

std::unique_ptr<EpisodeFinder> make_standstill_finder(Timeline& timeline, const ContextOfAgent& context_of,
                                                      HeatMap& heat) {
    return std::make_unique<StandstillFinder>(timeline, context_of, heat);
}

}  // namespace navscope
