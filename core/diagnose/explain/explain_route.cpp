#include "core/diagnose/explain/explain_route.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/diagnose/engine/cell_causes.h"
#include "core/diagnose/explain/blocked_route.h"
#include "core/diagnose/explain/explain_point.h"
#include "core/diagnose/explain/fix_trials.h"
#include "core/diagnose/explain/unread_ground.h"
#include "core/mesh/locate.h"
#include "core/mesh/snap.h"

namespace navscope {
namespace {

Cause off_mesh_cause(const DiagnosisContext& context, const Vec3& end, bool is_start, double snap) {
    Cause cause = explain_point(context, end, snap).cause;
    const std::optional<MeshPoint> nearest = nearest_point(*context.mesh, end, infinity);
    const double distance = nearest ? glm::distance(nearest->point, end) : 0;
    const std::string why = cause.reason == Reason::walkable ? "" : " " + cause.message;
    const char* which = is_start ? "start" : "goal";
    cause.reason = is_start ? Reason::start_off_mesh : Reason::goal_off_mesh;
    cause.message = (nearest ? fmt::format("The {} is {} from the mesh, but {}.", which, in_metres(distance),
                                           why_not_snapped(distance, snap, in_metres(snap)))
                             : fmt::format("The {} is not on the mesh, because the mesh is empty.", which)) +
                    why;
    cause.at = end;
    cause.measured = nearest ? std::optional(distance) : std::nullopt;
    cause.limit = snap;
    cause.measure = nearest ? std::vector{end, nearest->point} : std::vector<Vec3>{};
    return cause;
}

/// For ends that the engine's cells have lost. The path where the body fits is tried in short stretches.
std::optional<TriedFix> keep_exact_path(const DiagnosisContext& context, RouteTrials& trials, Executor& executor,
                                        Progress* progress) {
    constexpr std::size_t most_ways = 12;
    const DiagnosisContext* exact = context.exact(executor, progress);
    if (exact == nullptr || !trials.is_open(*exact)) return std::nullopt;
    const std::vector<Vec3> line = trials.line();
    const double stretch = 2 * context.agent().height;
    std::vector<TrialWay> ways{{line.front()}};
    for (std::size_t i = 1; i < line.size(); ++i) {
        const double parts = std::ceil(2 * glm::distance(line[i - 1], line[i]) / stretch);
        for (int part = 1; part <= parts; ++part) {
            if (length_of(ways.back()) >= stretch) ways.push_back({ways.back().back()});
            ways.back().push_back(glm::mix(line[i - 1], line[i], part / parts));
        }
    }
    if (ways.size() > most_ways) ways.erase(ways.begin() + most_ways / 2, ways.end() - most_ways / 2);
    return trials.prove({}, ways);
}

/// Finer cells, and an edit of the level, for the shut openings that make a path longer.
std::vector<Remedy> remedies_for_detour(const DiagnosisContext& context, const PathQuery& query, const Detour& detour,
                                        Executor& executor, Progress* progress) {
    const auto share = std::ranges::find(detour.shares, DetourShare::Kind::shut_opening, &DetourShare::kind);
    if (share == detour.shares.end()) return {};
    std::vector<Remedy> remedies;
    RouteTrials trials(context, query, executor, progress, detour.length - share->metres / 2);
    if (const std::optional<TriedFix> tried = trials.prove({}, ways_through(context, share->openings))) {
        remedies.push_back(remedy_of(context, tried->fix, tried->trial, executor, progress));
        remedies.back().line = trials.line();
        if (!tried->fix.has<ChangeSetting>()) return remedies;
    }
    Fix edits;
    for (const ShutOpening& opening : share->openings) {
        const auto [cause, tight] = why_shut(context, opening).front();
        const std::optional<EditLevel> edit = tight ? edit_for(context, cause, *tight) : std::nullopt;
        if (!edit) return remedies;
        edits.add(*edit);
    }
    if (!context.is_baked()) edits.add(BakeAgain{});
    remedies.push_back({edits, context.words_for(edits), Proof::measurement, {}, share->without});
    return remedies;
}

RouteAnswer explain_incomplete(const DiagnosisContext& context, const PathQuery& query, Executor& executor,
                               Progress* progress) {
    const std::optional<MeshPoint> start = snap_point(*context.mesh, query.start, query.snap);
    const std::optional<MeshPoint> goal = snap_point(*context.mesh, query.goal, query.snap);
    if (start && goal) return explain_blocked_route(context, query, {*start, *goal}, executor, progress);

    RouteAnswer answer;
    std::vector<Vec3> ends;
    if (!start) answer.blockages.push_back(off_mesh_cause(context, ends.emplace_back(query.start), true, query.snap));
    if (!goal) answer.blockages.push_back(off_mesh_cause(context, ends.emplace_back(query.goal), false, query.snap));
    RouteTrials trials(context, query, executor, progress);
    const auto is_open = [&](const DiagnosisContext& trial) { return trials.is_open(trial); };
    std::optional<TriedFix> tried = follow_suggestions(context, ends, query.snap, executor, progress, is_open);
    if (!tried) tried = keep_exact_path(context, trials, executor, progress);
    if (tried) {
        answer.remedies = {remedy_of(context, tried->fix, tried->trial, executor, progress, start, goal)};
        answer.remedies.back().line = trials.line();
    }
    return answer;
}

}  // namespace

Result<RouteAnswer> explain_route(const DiagnosisContext& context, PathQuery query, Executor& executor,
                                  Progress* progress) {
    if (context.is_pruned_at(query.goal, query.snap) && !context.is_pruned_at(query.start, query.snap))
        return explain_route(context.without_pruning(), query, executor, progress);
    query.areas = context.costs;
    context.prepare_comparison(executor, progress);
    RouteAnswer answer = RouteTrials(context, query, executor, progress).is_open(context)
                             ? RouteAnswer{.detour = explain_detour(context, query, executor, progress)}
                             : explain_incomplete(context, query, executor, progress);
    if (answer.detour) answer.remedies = remedies_for_detour(context, query, *answer.detour, executor, progress);
    if (is_cancelled(progress)) return fail("the explanation was cancelled");
    for (Cause& cause : answer.blockages) allow_for_unread_ground(context, Reason::gap, cause);
    if (context.mesh_has_more_than_level()) {
        // A new bake of what was read proves nothing about the game's next bake.
        std::erase_if(answer.remedies,
                      [](const Remedy& remedy) { return remedy.fix.changes == std::vector<Change>{BakeAgain{}}; });
        answer.is_sealed_off = false;
    }
    return answer;
}

std::optional<Remedy> remedy_for_point(const DiagnosisContext& context, const Vec3& point, double snap,
                                       Executor& executor, Progress* progress) {
    const std::optional<TriedFix> tried =
        follow_suggestions(context, {&point, 1}, snap, executor, progress, [&](const DiagnosisContext& trial) {
            return explain_point(trial, point, snap).cause.reason == Reason::walkable;
        });
    return tried ? std::optional(remedy_of(context, tried->fix, tried->trial, executor, progress)) : std::nullopt;
}

}  // namespace navscope
