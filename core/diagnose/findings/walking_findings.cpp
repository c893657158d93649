#include "core/diagnose/findings/walking_findings.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "core/crowd/task_goal.h"
#include "core/diagnose/episodes/find_episodes.h"
#include "core/diagnose/explain_agent.h"
#include "core/diagnose/other_grounds.h"
#include "core/project/derive.h"
#include "core/project/edits.h"
#include "core/project/frames.h"

namespace navscope {
namespace {

/// The run lasts as long as this many agents' ticks allow, within these bounds.
constexpr std::size_t agent_ticks = 600'000;
constexpr std::size_t shortest_run = 12 * std::size_t{ticks_per_second};
constexpr std::size_t longest_run = 30 * std::size_t{ticks_per_second};

/// Only so many of a kind get the explanation that costs a pass over the crowd.
constexpr std::size_t most_explained = 10;

/// For each agent in a second, and in a tick.
constexpr double most_requests = 5;
constexpr std::uint64_t most_steps = PlanningOptions{}.steps_per_tick;

using Symptom = Episode::Symptom;

/// Agents that walk in the direction of the first come before those that meet them. In each group the front one is
/// first.
std::vector<ItemId> in_walking_order(const Project& project) {
    Vec2 axis{0};
    std::vector<std::tuple<bool, double, ItemId>> ranks;
    for (const NamedAgent& agent : project.agents) {
        const Vec3 goal = goal_of(agent.task, project.crowd).value_or(agent.position);
        const Vec2 heading = plan(goal - agent.position);
        if (axis == Vec2{0}) axis = heading;
        const bool meets = glm::dot(heading, axis) <= 0;
        ranks.emplace_back(meets, glm::dot(plan(agent.position), meets ? axis : -axis), agent.id);
    }
    std::ranges::sort(ranks);
    std::vector<ItemId> ids;
    ids.reserve(ranks.size());
    for (const auto& [meets, place, id] : ranks) ids.push_back(id);
    return ids;
}

/// Turns episodes into findings, with the fixes to try.
class WalkingFindings {
public:
    WalkingFindings(const CheckInput& input, Timeline& timeline)
        : context_(input.context), snap_(input.snap), agents_(context_.project.agents), timeline_(timeline) {}

    /// Each symptom of an agent is reported once.
    void add(const Frame& last, const Episode& episode) {
        const FrameAgent& agent = episode.agent;
        std::vector<ItemId>& affected = affected_[episode.symptom];
        if (std::ranges::count(affected, agent.id) > 0) return;
        affected.push_back(agent.id);
        const std::string name = agent_name(agent);
        const double time = episode.tick * tick_seconds;
        Finding finding{.kind = std::string(name_of(episode.symptom)),
                        .severity = Severity::warning,
                        .message = "In a simulation of the project, " + name,
                        .at = episode.at,
                        .culprit = {.name = name, .item = agent.id},
                        .agent = AgentMoment{agent.id, name, time, episode.tick, episode.last_tick}};
        if (episode.symptom == Symptom::floating) {
            finding.message +=
                fmt::format(" does not follow the ground, so it {} by as much as {}.",
                            episode.measured > 0 ? "floats" : "sinks", in_metres(std::abs(episode.measured)));
            finding.measured = std::abs(episode.measured);
            finding.limit = most_simulated_float;
        } else {
            finding.message +=
                episode.symptom == Symptom::stuck
                    ? fmt::format(" is stuck from {:.0f} s on, and comes no nearer to its goal for {:.0f} s.", time,
                                  episode.seconds())
                    : fmt::format(" {} from {:.0f} s on.", episode.symptom == Symptom::circling ? "circles" : "jitters",
                                  time);
            if (affected.size() <= most_explained) explain(last, episode, finding);
        }
        found_[episode.symptom].push_back(std::move(finding));
    }

    void finish(const Frame& last, Findings& findings) {
        for (auto& [symptom, found] : found_) {
            found.front().proposals = proposals_for(symptom);
            findings.insert(findings.end(), found.begin(), found.end());
        }
        if (last.stats) check_planning(*last.stats, std::max(last.seconds(), 1.0), findings);
    }

private:
    /// Only the last frame is at hand, so only an episode that lasts until then can say who is in the way.
    void explain(const Frame& last, const Episode& episode, Finding& finding) {
        const bool goes_on = episode.symptom != Symptom::circling && episode.last_tick == last.tick;
        const std::shared_ptr<const Frame> frame =
            goes_on ? timeline_.frame_at(last.tick, {.avoidance = {episode.agent.id}}) : nullptr;
        const AgentAnswer answer = explain_standstill(context_, frame ? *frame : last, episode.agent, snap_);
        finding.message += fmt::format(" The fault is in its {}. {}",
                                       answer.fault == AgentAnswer::Fault::path ? "path" : "movement, not in its path",
                                       answer.message);
        if (last.is_from_engine && answer.fault != AgentAnswer::Fault::path)
            finding.message += " This is DetourCrowd, in which agents neither take turns nor have priorities.";
        if (!answer.culprit.name.empty()) finding.culprit = answer.culprit;
        finding.measured = answer.measured;
        finding.limit = answer.limit;
        in_the_way_.insert(answer.in_the_way.begin(), answer.in_the_way.end());
    }

    template <class Test>
    [[nodiscard]] std::vector<ItemId> agents_where(Test test) const {
        std::vector<ItemId> ids;
        for (const NamedAgent& agent : agents_) {
            if (test(agent)) ids.push_back(agent.id);
        }
        return ids;
    }

    [[nodiscard]] std::vector<Fix> proposals_for(Symptom symptom) const {
        using How = ChangeMovement::How;
        const std::vector<ItemId>& affected = affected_.at(symptom);
        if (symptom == Symptom::floating)
            return {{{ChangeMovement{How::follow_ground, agents_where([](const NamedAgent& agent) {
                                         return !agent.movement.follow_ground;
                                     })}}}};
        if (symptom == Symptom::circling) {
            const ChangeMovement turn{How::turn_before_moving, affected};
            const ChangeMovement brake{How::brake_in_time, affected};
            return {{{turn}}, {{brake}}, {{turn, brake}}};
        }
        const auto radius_of = [&](const NamedAgent& agent) {
            return type_of(agent, context_.project, context_.agent_type).agent.radius;
        };
        std::vector<Change> changes;
        const auto offer = [&](How how, auto test) {
            if (std::vector<ItemId> ids = agents_where(test); !ids.empty())
                changes.emplace_back(ChangeMovement{how, std::move(ids)});
        };
        CarveOnlyStationary carving;
        for (const NamedObstacle& item : context_.project.obstacles) {
            if (!item.obstacle.carve && in_the_way_.contains(item.id)) carving.obstacles.push_back(item.id);
        }
        if (!carving.obstacles.empty()) changes.emplace_back(carving);
        offer(How::unpin,
              [&](const NamedAgent& agent) { return agent.movement.pinned && in_the_way_.contains(agent.id); });
        offer(How::fit_avoidance_radius,
              [&](const NamedAgent& agent) { return agent.movement.avoidance_radius > radius_of(agent); });
        offer(How::fit_collider,
              [&](const NamedAgent& agent) { return agent.movement.collider_radius > radius_of(agent); });
        offer(How::turn_before_moving, [&](const NamedAgent& agent) {
            return !agent.movement.turn_before_moving && std::ranges::count(affected, agent.id) > 0;
        });
        if (agents_.size() > 1) {
            const int priority = agents_.front().movement.priority;
            if (std::ranges::all_of(agents_,
                                    [&](const NamedAgent& agent) { return agent.movement.priority == priority; }))
                changes.emplace_back(ChangeMovement{How::rank_priorities, in_walking_order(context_.project)});
            offer(How::avoid_carefully, [](const NamedAgent& agent) {
                return agent.movement.avoidance == Avoidance::low || agent.movement.avoidance == Avoidance::off;
            });
            offer(How::take_turns, [](const NamedAgent& agent) { return !agent.movement.take_turns; });
        }
        std::vector<Fix> fixes;
        fixes.reserve(changes.size() + 1);
        for (const Change& change : changes) fixes.push_back({{change}});
        if (changes.size() > 1) fixes.push_back({changes});
        return fixes;
    }

    void check_planning(const SimulationStats& stats, double seconds, Findings& findings) const {
        const PlanningCounters& counters = stats.counters;
        const PlanningOptions& planning = stats.planning;
        const auto chasers = std::ranges::count_if(agents_, [](const NamedAgent& agent) { return agent.task.chase; });
        const double requests =
            static_cast<double>(counters.requests - std::min(counters.skipped, counters.requests)) / seconds;
        Finding finding{.kind = "planning_spikes",
                        .severity = Severity::warning,
                        .has_place = false,
                        .proposals = {{{EnablePlanningOptimisations{}}}}};
        if (const double limit = most_requests * static_cast<double>(chasers);
            chasers > 0 && !planning.skip_unchanged && requests > limit) {
            finding.message = fmt::format(
                "Agents ask for {:.0f} paths a second: the same destination is set on every frame, and each time "
                "starts "
                "a new search.",
                requests);
            finding.measured = requests;
            finding.limit = limit;
        } else if (stats.most_steps_in_a_tick > most_steps &&
                   (!planning.budget || std::cmp_greater(planning.steps_per_tick, most_steps))) {
            finding.message =
                fmt::format("One frame spends {} steps on searching. The default budget allows {} steps in a frame.",
                            stats.most_steps_in_a_tick, PlanningOptions{}.steps_per_tick);
            finding.measured = stats.most_steps_in_a_tick;
            finding.limit = most_steps;
        } else {
            return;
        }
        findings.push_back(finding);
    }

    const DiagnosisContext& context_;
    double snap_;
    const std::vector<NamedAgent>& agents_;
    Timeline& timeline_;
    std::map<Symptom, Findings> found_;
    std::map<Symptom, std::vector<ItemId>> affected_;
    std::set<ItemId> in_the_way_;
};

/// Whether anything may still happen. A patrol rests at each waypoint for a moment only.
bool is_in_motion(const Frame& frame, const Project& project) {
    const auto moves = [&](const FrameAgent& agent) {
        const NamedAgent* item = find_item(project.agents, agent.id);
        return !is_at_rest(agent.state) ||
               (agent.state == AgentState::arrived && item != nullptr && item->task.patrol.size() > 1);
    };
    const auto patrols = [](const FrameObstacle& pose) { return !pose.obstacle.patrol.empty(); };
    return frame.tick < ticks_per_second || std::ranges::any_of(frame.agents, moves) ||
           std::ranges::any_of(frame.obstacles, patrols);
}

}  // namespace

void check_timeline(const CheckInput& input, Timeline& timeline, std::uint32_t last_tick, Findings& findings) {
    // Saved motion may start to move again, but a simulation that has come to rest is not run further.
    const std::uint32_t recorded = timeline.length();
    const DiagnosisContext& context = input.context;
    EpisodeReport report = find_episodes(
        timeline, [&](const FrameAgent& /*agent*/) -> const DiagnosisContext& { return context; },
        [&](const Frame& frame) {
            return frame.tick < last_tick && (frame.tick < recorded || is_in_motion(frame, context.project)) &&
                   !input.is_cancelled();
        });
    // Agents that are held up just now come first, since the last frame can say by whom.
    std::ranges::stable_partition(report.episodes,
                                  [](const Episode& it) { return it.agent.state != AgentState::walking; });
    WalkingFindings found(input, timeline);
    for (const Episode& episode : report.episodes) {
        // An agent of another type is off this mesh wherever only it fits.
        if (episode.symptom != Symptom::off_mesh && episode.symptom != Symptom::in_wall)
            found.add(*report.last_frame, episode);
    }
    found.finish(*report.last_frame, findings);
}

void check_walking(const CheckInput& input, Findings& findings) {
    const DiagnosisContext& context = input.context;
    const Project& project = context.project;
    if (project.agents.empty() || context.mesh->polygon_count() == 0) return;
    Recording recording{scenario_of(project)};
    const Result<Grounds> grounds =
        OtherGrounds(project, context.agent_type, context.request.scenes.front().scene, context.game_meshes)
            .after({context.baked.mesh, context.agent(), context.costs, input.snap}, agent_types_in(recording),
                   input.executor, input.progress);
    // A check of that type reports why it cannot be baked.
    if (!grounds) return;
    SimulatedTimeline timeline({*grounds, engine_crowd_for(project.bake)}, std::move(recording),
                               names_of_actors(project, context.agent_type), input.executor,
                               SimulatedTimeline::no_rewinding);
    const std::size_t ticks = std::clamp(agent_ticks / project.agents.size(), shortest_run, longest_run);
    check_timeline(input, timeline, static_cast<std::uint32_t>(ticks), findings);
}

}  // namespace navscope
