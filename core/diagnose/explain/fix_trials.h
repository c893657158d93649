// Tries fixes on the mesh under test. For an engine's or the game's mesh, a fix that needs a bake is first given the
// cells with which it holds.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/diagnose/context.h"
#include "core/diagnose/engine/cell_trials.h"
#include "core/diagnose/engine/shut_openings.h"
#include "core/search/path.h"

namespace navscope {

struct TriedFix {
    Fix fix;
    /// The context with the fix.
    DiagnosisContext trial;
};

/// Follows what a probe suggests at the points, one round after another because a cause may hide the next, until
/// `is_solved(trial)`. Gives up when the change of the agent is no longer modest.
[[nodiscard]] std::optional<TriedFix> follow_suggestions(const DiagnosisContext& context, std::span<const Vec3> points,
                                                         double snap, Executor& executor, Progress* progress,
                                                         const std::function<bool(const DiagnosisContext&)>& is_solved);

/// Openings that have only a scrap of mesh between them become one way.
[[nodiscard]] std::vector<TrialWay> ways_through(const DiagnosisContext& tested, std::span<const ShutOpening> openings);

class RouteTrials {
public:
    /// The context must outlast this. A path that is over `longest` seen from above does not count as open.
    RouteTrials(const DiagnosisContext& context, const PathQuery& query, Executor& executor, Progress* progress,
                double longest = infinity);

    [[nodiscard]] bool is_open(const DiagnosisContext& context);
    /// Whether the route is open in a trial of just this fix.
    [[nodiscard]] bool opens(const Fix& fix);
    /// The path of the last context that was open, projected onto the ground.
    [[nodiscard]] const std::vector<Vec3>& line() const { return line_; }

    /// The openings that are still shut on the route in a trial of the fix. None on our own bake.
    [[nodiscard]] std::vector<ShutOpening> openings_left(const Fix& fix, const DiagnosisContext& trial) const;

    /// The fix with all else that it takes to open the route: finer cells for the `ways` and for any opening that stays
    /// shut, and the removal of obstacles and exclusions.
    [[nodiscard]] std::optional<TriedFix> prove(const Fix& fix, std::vector<TrialWay> ways);

private:
    const DiagnosisContext& context_;
    PathQuery query_;
    Executor& executor_;
    Progress* progress_;
    double longest_;
    std::vector<Vec3> line_;
};

}  // namespace navscope
