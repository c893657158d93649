#include "core/diagnose/check_recording.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/diagnose/explain/explain_point.h"
#include "core/diagnose/recording_fit.h"
#include "core/mesh/snap.h"

namespace navscope {
namespace {

constexpr std::size_t most_routes_explained = 24;
/// Of each recording. The rest say what happened, and not why.
constexpr std::size_t most_episodes_explained = 1000;
/// With fewer of its points on the level than this, a recording is of another level.
constexpr double least_share_on_level = 0.5;

Finding misfit_finding(const RecordingFit& fit, const std::string& name) {
    Finding finding{.kind = "recording_off_level",
                    .severity = Severity::warning,
                    .message = fmt::format("Only {:.0f}% of the points of {} lie on the level.", 100 * fit.share, name),
                    .measured = fit.share,
                    .has_place = false};
    if (!fit.better) {
        finding.message +=
            " No scale or mirror makes it fit. It may be of another level, or the level may be moved in the game.";
        return finding;
    }
    const RecordingSpace& space = *fit.better;
    const bool is_turned = space.axes != RecordingSpace{}.axes;
    std::string change = space.scale != 1 || !is_turned ? fmt::format("a scale of {:g}", space.scale) : "";
    if (is_turned) {
        const bool is_mirror = std::abs(space.axes[0]) == 1 && space.axes[1] == 2 && space.axes[0] * space.axes[2] < 0;
        const char* const meaning = std::abs(space.axes[1]) == 3 ? "Z up" : "turned";
        change += fmt::format("{}the axes {} ({})", change.empty() ? "" : " and ", space.axes_in_words(),
                              is_mirror ? fmt::format("a mirror in {}", space.axes[0] < 0 ? 'x' : 'z') : meaning);
        finding.settings.emplace_back("recording-axes");
    }
    if (space.scale != 1) finding.settings.emplace_back("recording-scale");
    finding.message += fmt::format(" With {}, {:.0f}% do.", change, 100 * fit.better_share);
    return finding;
}

std::string what_happened(const Episode& episode, double time) {
    const std::string when = fmt::format("at {:.1f} s", time);
    const std::string lasting = fmt::format("for {:.1f} s from {:.1f} s on", episode.seconds(), time);
    switch (episode.symptom) {
        case Episode::Symptom::no_path:
            return fmt::format("stopped {}, and has no path to its goal.", when);
        case Episode::Symptom::in_wall:
            return fmt::format("went into {} {}.", episode.culprit.name_or("a wall"), when);
        case Episode::Symptom::off_mesh:
            return fmt::format("was off the mesh {}{}.", lasting,
                               std::isfinite(episode.measured) ? ", by as much as " + in_metres(episode.measured) : "");
        case Episode::Symptom::circling:
            return fmt::format("went in circles {}.", lasting);
        case Episode::Symptom::jittering:
            return fmt::format("moved back and forth {}.", lasting);
        case Episode::Symptom::floating:
            return fmt::format("was as much as {} {} the ground {}.", in_metres(std::abs(episode.measured)),
                               episode.measured > 0 ? "above" : "below", lasting);
        case Episode::Symptom::overlap:
            return fmt::format("and {} overlapped by {} {}.", episode.culprit.name, in_metres(episode.measured), when);
        case Episode::Symptom::detour:
            return fmt::format("set off {}, and walked {} to its goal.", when, in_metres(episode.measured));
        case Episode::Symptom::stuck:
            break;
    }
    return fmt::format("stopped {}, and came no nearer to its goal for {:.0f} s.", when, episode.seconds());
}

void blame(const Cause& cause, Finding& finding) {
    finding.message += " " + cause.message;
    finding.cause = cause.reason;
    finding.culprit = cause.culprit;
    finding.measured = cause.measured;
    finding.limit = cause.limit;
}

/// The nearest agent that is close enough to be in its way, in the middle of the episode.
std::optional<std::string> neighbour_in(const Episode& episode, Timeline& timeline) {
    const std::shared_ptr<const Frame> frame = timeline.frame_at((episode.tick + episode.last_tick) / 2);
    const FrameAgent* const agent = frame->agent(episode.agent.id);
    std::optional<std::string> nearest;
    double least = 1.5;
    for (const FrameAgent& other : agent != nullptr ? std::span(frame->agents) : std::span<const FrameAgent>()) {
        const double apart =
            glm::distance(other.position, agent->position) / (other.collider_radius + agent->collider_radius);
        if (&other == agent || !(apart < least)) continue;
        least = apart;
        nearest = agent_name(other);
    }
    return nearest;
}

void explain_standing(const DiagnosisContext& context, const Episode& episode, Timeline& timeline, Finding& finding) {
    const FrameAgent& agent = episode.agent;
    if (const std::optional<std::string> neighbour = neighbour_in(episode, timeline)) {
        finding.message += fmt::format(" It is beside {}, so the fault is in how agents avoid each other.", *neighbour);
        return;
    }
    const bool has_path = episode.symptom == Episode::Symptom::stuck;
    finding.message += has_path ? " It has a clear path, so the fault is in its movement code."
                                : " No other agent is near, so the fault is in its movement code.";
    const double reach = 1.1 * std::max(agent.collider_radius, context.agent().radius);
    const Vec3 waist = agent.position + Vec3{0, std::max(agent.height / 2, 1.1 * reach), 0};
    if (const std::optional<FaceHit> wall = context.has_scene() ? context.faces.nearest(waist, reach) : std::nullopt) {
        finding.culprit = context.culprit(wall->face.part);
        finding.message +=
            fmt::format(" It touches {}, on which its collider may be caught.", finding.culprit.name_or("a wall"));
    }
}

}  // namespace

RecordedTypes recorded_types(const Project& project, std::size_t type_in_use) {
    RecordedTypes types{.in_use = project.agent_types[type_in_use].agent};
    for (const NamedAgentType& type : project.agent_types) types.by_name.emplace(type.name, type.agent);
    return types;
}

const DiagnosisContext& RecordingChecker::context_of(const FrameAgent& agent) {
    const std::vector<NamedAgentType>& types = context_->project.agent_types;
    const auto type =
        static_cast<std::size_t>(std::ranges::find(types, agent.type, &NamedAgentType::name) - types.begin());
    return type == types.size() ? *context_ : *context_->of_type(type, *executor_, progress_).value_or(context_);
}

const RouteAnswer* RecordingChecker::route_answer(const DiagnosisContext& context, const Vec3& from, const Vec3& to,
                                                  bool is_cut_off) {
    constexpr double same_place = 4;
    const PathQuery query = recorded_trip(context, from, to);
    const glm::i64vec3 start(glm::floor(from / same_place));
    glm::i64vec3 goal(glm::floor(to / (is_cut_off ? 0.5 : same_place)));
    // All goals on one island are behind the same blockage.
    const std::optional<MeshPoint> on_mesh = is_cut_off ? snap_point(*context.mesh, to, query.snap) : std::nullopt;
    if (on_mesh) goal = glm::i64vec3(context.mesh->island(on_mesh->polygon));
    const std::array<std::int64_t, 8> key{static_cast<std::int64_t>(context.agent_type),
                                          start.x,
                                          start.y,
                                          start.z,
                                          goal.x,
                                          goal.y,
                                          goal.z,
                                          static_cast<int>(is_cut_off) + static_cast<int>(on_mesh.has_value())};
    if (const auto known = answers_.find(key); known != answers_.end()) return &known->second;
    if (answers_.size() == most_routes_explained) return nullptr;
    // A long walk is told its cause alone, which takes no trial bakes.
    Result<RouteAnswer> answer = is_cut_off
                                     ? explain_route(context, query, *executor_, progress_)
                                     : RouteAnswer{.detour = explain_detour(context, query, *executor_, progress_)};
    return answer ? &answers_.emplace(key, std::move(*answer)).first->second : nullptr;
}

void RecordingChecker::explain_no_path(const Episode& episode, Finding& finding) {
    const FrameAgent& agent = episode.agent;
    const DiagnosisContext& context = context_of(agent);
    const RouteAnswer* const answer = route_answer(context, agent.position, agent.goal.value_or(agent.position), true);
    if (answer == nullptr || answer->blockages.empty()) return;
    blame(answer->blockages.front(), finding);
    if (answer->remedies.empty()) return;
    const Remedy& remedy = answer->remedies.front();
    if (remedy.proof == Proof::trial) {
        finding.fix = remedy.fix;
        finding.fix_words = context.words_for(remedy.fix);
    } else {
        finding.message += fmt::format(" {}.", remedy.words);
    }
}

void RecordingChecker::explain_long_walk(const Episode& episode, Finding& finding) {
    finding.limit = episode.limit;
    if (!episode.follows_mesh) {
        finding.message +=
            fmt::format(" The mesh has a path of {}, so the fault is in the game's search, or its mesh lacks that way.",
                        in_metres(episode.limit));
        return;
    }
    finding.message += " The mesh has no much shorter path.";
    const RouteAnswer* const answer =
        route_answer(context_of(episode.agent), episode.at, episode.agent.goal.value_or(episode.at), false);
    if (answer != nullptr && answer->detour && !answer->detour->shares.empty())
        blame(answer->detour->shares.front().cause, finding);
    if (finding.cause == Reason::connected) finding.cause.reset();
}

void RecordingChecker::explain(const Episode& episode, Timeline& timeline, Finding& finding) {
    const DiagnosisContext& context = context_of(episode.agent);
    switch (episode.symptom) {
        case Episode::Symptom::no_path:
            return explain_no_path(episode, finding);
        case Episode::Symptom::in_wall:
            finding.message +=
                " The mesh does not lead through it, so the game's mesh is older than the level, or the agent is moved "
                "without the mesh.";
            break;
        case Episode::Symptom::off_mesh:
            if (const Cause cause = explain_point(context, episode.at).cause; cause.reason != Reason::walkable)
                blame(cause, finding);
            break;
        case Episode::Symptom::circling:
            finding.message +=
                " The fault is in its movement code: it turns too slowly for its speed, or does not slow down for its "
                "goal.";
            break;
        case Episode::Symptom::floating:
            finding.message +=
                " Its height does not follow the mesh, or the recording has another point of it than its feet.";
            break;
        case Episode::Symptom::overlap:
            finding.message += " They do not avoid each other, or their radii are smaller in the game.";
            break;
        case Episode::Symptom::detour:
            return explain_long_walk(episode, finding);
        case Episode::Symptom::jittering:
        case Episode::Symptom::stuck:
            return explain_standing(context, episode, timeline, finding);
    }
}

Result<RecordingReport> RecordingChecker::check(const std::shared_ptr<const GameRecording>& recording,
                                                const std::string& name, const RecordingSpace& space,
                                                Progress* progress) {
    progress_ = progress;
    const RecordingFit fit = fit_of(*context_, *recording, space);
    RecordingReport report{.better_space = fit.better};
    if (fit.better || fit.share < least_share_on_level) report.findings.push_back(misfit_finding(fit, name));
    if (fit.better || fit.share < least_share_on_level / 5) return report;

    GameTimeline timeline(recording, recorded_types(context_->project, context_->agent_type));
    EpisodeReport found = find_episodes(
        timeline, [this](const FrameAgent& agent) -> const DiagnosisContext& { return context_of(agent); },
        [&](const Frame& /*frame*/) { return !is_cancelled(progress); });
    report.heat = std::move(found.heat);
    for (const Episode& episode : found.episodes) {
        if (is_cancelled(progress)) break;
        const double time = recording->start_time() + episode.tick * tick_seconds;
        Finding& finding = report.findings.emplace_back(Finding{
            .kind = std::string(name_of(episode.symptom)),
            .severity = Severity::warning,
            .message = fmt::format("{} {}", episode.agent.name, what_happened(episode, time)),
            .at = episode.at,
            .culprit = episode.culprit,
            .agent = AgentMoment{episode.agent.id, episode.agent.name, time, episode.tick, episode.last_tick, name}});
        const DiagnosisContext& own = context_of(episode.agent);
        finding.agent_type = own.type_name();
        if (episode.measured != 0 && std::isfinite(episode.measured)) finding.measured = std::abs(episode.measured);
        if (report.findings.size() <= most_episodes_explained) explain(episode, timeline, finding);
    }
    if (!is_cancelled(progress)) return report;
    return fail("the check was cancelled");
}

}  // namespace navscope
