#include "core/diagnose/explain/explain_route.h"

#include <fmt/format.h>

#include "core/diagnose/explain/blocked_route.h"
#include "core/diagnose/explain/explain_point.h"
#include "core/diagnose/explain/fix_trials.h"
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
    if (const std::optional<TriedFix> tried =
            follow_suggestions(context, ends, query.snap, executor, progress, is_open)) {
        answer.remedies = {remedy_of(context, tried->fix, tried->trial, executor, progress, start, goal)};
        answer.remedies.back().line = trials.line();
    }
    return answer;
}

}  // namespace

Result<RouteAnswer> explain_route(const DiagnosisContext& context, PathQuery query, Executor& executor,
                                  Progress* progress) {
    query.areas = context.costs;
    context.prepare_comparison(executor, progress);
    RouteAnswer answer = RouteTrials(context, query, executor, progress).is_open(context)
                             ? RouteAnswer{.detour = explain_detour(context, query, executor, progress)}
                             : explain_incomplete(context, query, executor, progress);
    if (is_cancelled(progress)) return fail("the explanation was cancelled");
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
