// What goes wrong when the project's agents walk for a while.
#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <tuple>
#include <utility>

#include <fmt/core.h>

#include "core/crowd/first_goal.h"
#include "core/diagnose/explain_agent.h"
#include "core/diagnose/findings/checks.h"
#include "core/mesh/locate.h"
#include "core/project/derive.h"

namespace navscope {
namespace {

/// The run lasts as long as this many agents' ticks allow, within these bounds.
constexpr std::size_t agent_ticks = 600'000;
constexpr std::size_t shortest_run = 12 * std::size_t{ticks_per_second};
constexpr std::size_t longest_run = 30 * std::size_t{ticks_per_second};
constexpr std::size_t ticks_between_samples = 5;

/// An agent is stuck when it has been on its way for this many seconds without getting this many metres nearer.
constexpr double stuck_after = 8;
constexpr double headway = 1.5;
/// A way that is longer by this many metres is a new way, and no setback.
constexpr double new_way = 12;
constexpr double jitters_after = 2;
constexpr double circles_after = 0.5;
/// In metres.
constexpr double most_float = 0.15;
/// Only so many of a kind get the explanation that costs a pass over the crowd.
constexpr std::size_t most_explained = 10;

/// For each agent in a second, and in a tick.
constexpr double most_requests = 5;
constexpr std::uint64_t most_steps = PlanningOptions{}.steps_per_tick;

enum Symptom : std::uint8_t { is_stuck, is_circling, is_jittering, is_floating };
constexpr std::array<const char*, 4> symptom_kinds{"agent_stuck", "agent_circling", "agent_jittering", "agent_floats"};

struct Walker {
    /// Where it was when its way was last measured, and the least that has been left of that way.
    Vec3 anchor{0};
    std::optional<Vec3> goal;
    double least_left = infinity;
    /// The farthest that it has been from the ground, upwards.
    double height = 0;
    Vec3 highest_at{0};
    /// By `Symptom`, in seconds.
    std::array<double, 3> spent{};
    std::array<bool, 4> reported{};
};

bool is_hindered(AgentState state) {
    return state == AgentState::blocked || state == AgentState::giving_way || state == AgentState::jittering ||
           state == AgentState::scraping;
}

/// Those who go the way of the first agent come before those who meet them, and of each group the foremost comes first.
std::vector<ItemId> in_marching_order(const Project& project) {
    Vec2 axis{0};
    std::vector<std::tuple<bool, double, ItemId>> ranks;
    for (const NamedAgent& agent : project.agents) {
        const Vec3 goal = first_goal(agent.task, project.crowd).value_or(agent.position);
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

class Rehearsal {
public:
    explicit Rehearsal(const CheckInput& input)
        : input_(input),
          context_(input.context),
          agents_(context_.project.agents),
          crowd_({context_.baked.mesh, context_.agent(), context_.costs, input.snap}, scenario_of(context_.project)),
          walkers_(crowd_.agent_count()) {}

    void run() {
        const std::size_t ticks = std::clamp(agent_ticks / walkers_.size(), shortest_run, longest_run);
        const bool obstacles_move = std::ranges::any_of(
            context_.project.obstacles, [](const NamedObstacle& item) { return !item.obstacle.patrol.empty(); });
        bool is_moving = true;
        while (crowd_.tick() < ticks && (is_moving || obstacles_move) && !input_.is_cancelled()) {
            const std::uint64_t steps = crowd_.counters().steps;
            crowd_.step(input_.executor);
            worst_steps_ = std::max(worst_steps_, crowd_.counters().steps - steps);
            if (crowd_.tick() % ticks_between_samples != 0) continue;
            is_moving = crowd_.tick() < ticks_per_second;
            for (std::size_t agent = 0; agent < walkers_.size(); ++agent) is_moving |= sample(agent);
        }
        // A queue that cleared before the end was no jam. Those that are held up just now can tell by whom.
        for (const bool hindered : {true, false}) {
            for (std::size_t agent = 0; agent < walkers_.size(); ++agent) {
                if (walkers_[agent].spent[is_stuck] >= stuck_after && !walkers_[agent].reported[is_circling] &&
                    is_hindered(crowd_.pose(agent).state) == hindered && !is_in_its_group(agent))
                    report(agent, is_stuck);
            }
        }
        for (std::size_t agent = 0; agent < walkers_.size(); ++agent) {
            if (std::abs(walkers_[agent].height) > most_float) report(agent, is_floating);
        }
    }

    void add_findings(Findings& findings) {
        for (const Symptom symptom : {is_stuck, is_circling, is_jittering, is_floating}) {
            if (!found_[symptom].empty()) found_[symptom].front().proposals = proposals_for(symptom);
            findings.insert(findings.end(), found_[symptom].begin(), found_[symptom].end());
        }
        check_planning(findings);
    }

private:
    /// Returns whether the agent is still on its way.
    bool sample(std::size_t agent) {
        constexpr double interval = ticks_between_samples * tick_seconds;
        const AgentPose pose = crowd_.pose(agent);
        Walker& walker = walkers_[agent];
        const bool rests = pose.state == AgentState::standing || pose.state == AgentState::arrived ||
                           pose.state == AgentState::no_path;
        walker.spent[is_stuck] += interval;
        if (rests) walker.least_left = infinity;
        if (rests || has_got_nearer(agent, pose.position)) walker.spent[is_stuck] = 0;
        if (pose.state == AgentState::circling) walker.spent[is_circling] += interval;
        if (pose.state == AgentState::jittering) walker.spent[is_jittering] += interval;
        if (walker.spent[is_circling] >= circles_after) report(agent, is_circling);
        if (walker.spent[is_jittering] >= jitters_after) report(agent, is_jittering);
        const bool is_on_foot = pose.state != AgentState::crossing_link && pose.state != AgentState::no_path;
        if (const double height = is_on_foot && !agents_[agent].movement.follow_ground ? height_over_mesh(pose) : 0;
            std::abs(height) > std::abs(walker.height)) {
            walker.height = height;
            walker.highest_at = pose.position;
        }
        // A patrol rests at each stop for a moment only.
        return !rests || (pose.state == AgentState::arrived && agents_[agent].task.patrol.size() > 1);
    }

    /// Of many who go to one place, most can get no nearer than the edge of the rest.
    [[nodiscard]] bool is_in_its_group(std::size_t agent) const {
        const Walker& walker = walkers_[agent];
        const auto group = static_cast<double>(std::ranges::count(walkers_, walker.goal, &Walker::goal));
        return walker.goal && group > 1 && walker.least_left < 2 * context_.agent().radius * std::sqrt(group);
    }

    /// Along its way, since an agent in a jam may be pushed far to and fro.
    bool has_got_nearer(std::size_t agent, const Vec3& position) {
        Walker& walker = walkers_[agent];
        const double stride = std::min(headway, agents_[agent].movement.speed * stuck_after / 4 + 0.001);
        if (glm::distance(position, walker.anchor) <= stride) return false;
        const AgentPath way = crowd_.way(agent);
        if (way.corners.empty()) return false;
        walker.anchor = position;
        const double left = plan_length_of(way.corners);
        if (way.goal == walker.goal && left > walker.least_left - stride / 2 && left < walker.least_left + new_way)
            return false;
        walker.goal = way.goal;
        walker.least_left = left;
        return true;
    }

    [[nodiscard]] double height_over_mesh(const AgentPose& pose) const {
        const std::optional<MeshPoint> ground = nearest_point(*crowd_.carved().mesh, pose.position, infinity);
        return ground ? pose.position.y - ground->point.y : 0;
    }

    void report(std::size_t agent, Symptom symptom) {
        if (std::exchange(walkers_[agent].reported[symptom], true)) return;
        const AgentPose pose = crowd_.pose(agent);
        const std::string name =
            capitalised(agents_[agent].name.empty() ? fmt::format("agent {}", agent + 1) : agents_[agent].name);
        Finding finding{
            symptom_kinds[symptom], Severity::warning, name, pose.position, {.name = name, .item = pose.id}};
        const Walker& walker = walkers_[agent];
        if (symptom == is_stuck) {
            finding.message += fmt::format(" is stuck: it has got no nearer for {:.0f} s.", walker.spent[is_stuck]);
        } else if (symptom != is_floating) {
            finding.message +=
                fmt::format(" {} after {:.0f} s.", symptom == is_circling ? "has not arrived" : "jitters",
                            crowd_.tick() * tick_seconds);
        }
        sufferers_[symptom].push_back(pose.id);
        if (symptom == is_floating) {
            finding.message += fmt::format(" does not follow the ground, so it {} by as much as {}.",
                                           walker.height > 0 ? "floats" : "sinks", in_metres(std::abs(walker.height)));
            finding.at = walker.highest_at;
            finding.measured = std::abs(walker.height);
            finding.limit = most_float;
        } else if (found_[symptom].size() < most_explained) {
            const AgentAnswer answer = explain_standstill(context_, crowd_, agent);
            if (answer.fault != AgentAnswer::Fault::none)
                finding.message += fmt::format(
                    " The {} is at fault. {}",
                    answer.fault == AgentAnswer::Fault::path ? "path" : "walking, not the path,", answer.message);
            if (!answer.culprit.name.empty()) finding.culprit = answer.culprit;
            finding.measured = answer.measured;
            finding.limit = answer.limit;
            in_the_way_.insert(answer.in_the_way.begin(), answer.in_the_way.end());
        }
        found_[symptom].push_back(std::move(finding));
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
        const std::vector<ItemId>& sufferers = sufferers_[symptom];
        if (symptom == is_floating)
            return {{{ChangeMovement{How::follow_ground, agents_where([](const NamedAgent& agent) {
                                         return !agent.movement.follow_ground;
                                     })}}}};
        if (symptom == is_circling) {
            const ChangeMovement turn{How::turn_before_moving, sufferers};
            const ChangeMovement brake{How::brake_in_time, sufferers};
            return {{{turn}}, {{brake}}, {{turn, brake}}};
        }
        const double radius = context_.agent().radius;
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
              [&](const NamedAgent& agent) { return agent.movement.avoidance_radius > radius; });
        offer(How::fit_collider, [&](const NamedAgent& agent) { return agent.movement.collider_radius > radius; });
        offer(How::turn_before_moving, [&](const NamedAgent& agent) {
            return !agent.movement.turn_before_moving && std::ranges::count(sufferers, agent.id) > 0;
        });
        if (agents_.size() > 1) {
            const int priority = agents_.front().movement.priority;
            if (std::ranges::all_of(agents_,
                                    [&](const NamedAgent& agent) { return agent.movement.priority == priority; }))
                changes.emplace_back(ChangeMovement{How::rank_priorities, in_marching_order(context_.project)});
            offer(How::avoid_carefully, [](const NamedAgent& agent) {
                return agent.movement.avoidance == Avoidance::low || agent.movement.avoidance == Avoidance::off;
            });
        }
        std::vector<Fix> fixes;
        fixes.reserve(changes.size() + 1);
        for (const Change& change : changes) fixes.push_back({{change}});
        if (changes.size() > 1) fixes.push_back({changes});
        return fixes;
    }

    void check_planning(Findings& findings) const {
        const PlanningCounters& counters = crowd_.counters();
        const PlanningOptions& planning = crowd_.settings().planning;
        const double seconds = std::max(crowd_.tick() * tick_seconds, 1.0);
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
                "Agents ask for {:.0f} paths a second: a destination that is set again unchanged is planned again "
                "every frame.",
                requests);
            finding.measured = requests;
            finding.limit = limit;
        } else if (worst_steps_ > most_steps &&
                   (!planning.budget || std::cmp_greater(planning.steps_per_tick, most_steps))) {
            finding.message = fmt::format(
                "One frame spends {} steps on searching, where the usual budget spreads them {} to a frame.",
                worst_steps_, PlanningOptions{}.steps_per_tick);
            finding.measured = worst_steps_;
            finding.limit = most_steps;
        } else {
            return;
        }
        findings.push_back(finding);
    }

    const CheckInput& input_;
    const DiagnosisContext& context_;
    /// In the crowd's order.
    const std::vector<NamedAgent>& agents_;
    Crowd crowd_;
    std::vector<Walker> walkers_;
    std::array<Findings, 4> found_;
    std::array<std::vector<ItemId>, 4> sufferers_;
    std::set<ItemId> in_the_way_;
    std::uint64_t worst_steps_ = 0;
};

}  // namespace

void check_walking(const CheckInput& input, Findings& findings) {
    if (input.context.project.agents.empty() || input.context.mesh->polygon_count() == 0) return;
    Rehearsal rehearsal(input);
    rehearsal.run();
    rehearsal.add_findings(findings);
}

}  // namespace navscope
