#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/diagnose/blockages/crossings.h"
#include "core/diagnose/blockages/local_bake.h"
#include "core/diagnose/measure/feature.h"

namespace navscope {

/// What blocks a crossing over the ground. Small trial bakes find the fewest limits that must change and by how much,
/// and the place that breaks each limit is then measured on the triangles.
class GroundBlockage {
public:
    /// Nothing when even the most capable agent could not cross. `cell_size` is that of the crossing's way. The context
    /// must outlast the result.
    [[nodiscard]] static std::optional<GroundBlockage> examine(const DiagnosisContext& context,
                                                               const Crossing& crossing, double cell_size);

    /// At least one.
    [[nodiscard]] const std::vector<Cause>& causes() const { return causes_; }
    /// The smallest change of settings that lets an agent through.
    [[nodiscard]] const TrialSettings& needs() const { return needs_; }
    /// From well inside the mesh on one side to the same on the other.
    [[nodiscard]] const std::vector<Vec3>& way() const { return way_; }

    [[nodiscard]] bool passes(const TrialSettings& trial_settings) { return bake_.passes(trial_settings); }

private:
    struct Limit;

    GroundBlockage(const DiagnosisContext& context, std::span<const Vec3> way, double cell_size);

    [[nodiscard]] bool relax_until_open(const Violation& guess);
    [[nodiscard]] bool passes_at_some_height();
    void undo_needless_relaxation(const Violation& guess);
    /// Returns the value that just fails.
    double tighten(const Limit& limit);
    /// Where the passage is first cut when the agent is this one.
    [[nodiscard]] Vec3 place_that_stops(const TrialSettings& failing);
    void measure(const Limit& limit, double failing);
    void measure_width(const Vec3& place);
    void measure_mark(PartId part);

    const DiagnosisContext* context_;
    std::vector<Vec3> way_;
    LocalBake bake_;
    TrialSettings needs_;
    std::vector<Vec3> passage_;
    std::vector<Cause> causes_;
};

}  // namespace navscope
