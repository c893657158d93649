#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/diagnose/blockages/ground_blockage.h"

namespace navscope {

/// Modest changes of settings and marks that open all the blockages in their small trial bakes, the smallest first.
/// Each call of `next` gives another.
class SettingsCandidates {
public:
    /// Both must outlast this.
    SettingsCandidates(const DiagnosisContext& context, std::span<GroundBlockage> blockages);

    [[nodiscard]] std::optional<Fix> next(const Progress* progress);

private:
    struct Candidate {
        double radius = 0;
        /// Absent for the project's own, which may follow the radius.
        std::optional<double> cell_size;
    };

    void add_finer_cells();
    void add_thinner_agents(double widest);
    [[nodiscard]] Fix fix_for(const TrialSettings& trial_settings, const Candidate& candidate) const;

    const DiagnosisContext& context_;
    std::span<GroundBlockage> blockages_;
    TrialSettings needs_;
    std::vector<Candidate> candidates_;
    std::size_t next_candidate_ = 0;
};

}  // namespace navscope
