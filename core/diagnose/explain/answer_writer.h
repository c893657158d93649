#pragma once

#include <utility>
#include <vector>

#include "core/diagnose/blockages/jumps.h"
#include "core/diagnose/explain/explain_route.h"
#include "core/diagnose/explain/fix_trials.h"

namespace navscope {

/// Fills in the answer for a blocked route. Places and remedies refer to the path of the last trial that was open.
class AnswerWriter {
public:
    /// The context, the trials and the answer must outlast this.
    AnswerWriter(const DiagnosisContext& context, const RouteTrials& trials, const Jump& ends, RouteAnswer& answer,
                 Executor& executor, Progress* progress)
        : context_(context), trials_(trials), ends_(ends), answer_(answer), executor_(executor), progress_(progress) {}

    /// A fix with no changes is left out.
    void add_remedy(const TriedFix& tried);
    /// Puts all the blockages in their order along the path. Returns whether there were any to add.
    bool add_in_order(const std::vector<Cause>& causes);
    [[nodiscard]] double distance_to_path(const Vec3& point) const { return place_on_path(point).first; }

private:
    /// The distance to the path, and how far along it the nearest point is.
    [[nodiscard]] std::pair<double, double> place_on_path(const Vec3& point) const;

    const DiagnosisContext& context_;
    const RouteTrials& trials_;
    Jump ends_;
    RouteAnswer& answer_;
    Executor& executor_;
    Progress* progress_;
};

}  // namespace navscope
