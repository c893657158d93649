#include "core/diagnose/blockages/settings_candidates.h"

#include <algorithm>

#include "core/diagnose/measure/feature_causes.h"

namespace navscope {
namespace {

/// No fix makes a bake cover more cells than this, unless it did already.
constexpr double most_cells_in_a_fix = 1e8;

/// Our bake keeps every opening with this much to spare, in metres, wherever its cells fall.
constexpr double safe_spare = 0.04;

/// The round values that lie this share beyond what is needed, for each limit that must change. They stop at what is
/// modest.
AgentType with_slack(AgentType needs, const AgentType& own, double share) {
    const AgentType most = most_modest_change(own);
    if (needs.step_height != own.step_height)
        needs.step_height = std::min(round_above(needs.step_height * (1 + share)), most.step_height);
    if (needs.height != own.height) needs.height = std::max(round_below(needs.height * (1 - share)), most.height);
    if (needs.max_slope_degrees != own.max_slope_degrees)
        needs.max_slope_degrees =
            std::min(round_above(needs.max_slope_degrees * (1 + share / 3)), most.max_slope_degrees);
    return needs;
}

}  // namespace

SettingsCandidates::SettingsCandidates(const DiagnosisContext& context, std::span<GroundBlockage> blockages)
    : context_(context), blockages_(blockages), needs_{context.agent()} {
    AgentType& agent = needs_.agent;
    double widest = agent.radius;
    for (const GroundBlockage& blockage : blockages) {
        const TrialSettings& needs = blockage.needs();
        agent.step_height = std::max(agent.step_height, needs.agent.step_height);
        agent.height = std::min(agent.height, needs.agent.height);
        agent.max_slope_degrees = std::max(agent.max_slope_degrees, needs.agent.max_slope_degrees);
        needs_.unmarked.insert(needs.unmarked.begin(), needs.unmarked.end());
        for (const Cause& cause : blockage.causes()) {
            const bool is_width = cause.reason == Reason::narrow || cause.reason == Reason::resolution;
            if (is_width && cause.measured) widest = std::min(widest, (*cause.measured - safe_spare) / 2);
        }
    }
    if (widest == agent.radius) {
        candidates_.push_back({agent.radius});
        add_finer_cells();
    }
    add_thinner_agents(widest);
}

void SettingsCandidates::add_finer_cells() {
    const double finest = std::max(std::min(context_.cell_size(), cell_size_for(context_.agent(), {})) / 8,
                                   std::sqrt(context_.baked.totals.with_headroom / most_cells_in_a_fix));
    const double coarsest = std::min(context_.cell_size(), 1.5 * cell_size_for(context_.agent(), {}) + 0.001);
    for (double cell = round_below(coarsest); cell >= std::max(finest, 0.005); cell = round_below(0.8 * cell))
        candidates_.push_back({context_.agent().radius, cell});
}

void SettingsCandidates::add_thinner_agents(double widest) {
    const std::optional<double>& given = context_.request.settings.cell_size;
    const double thinnest = most_modest_change(context_.agent()).radius;
    const auto add = [&](double down_to, bool with_usual_cells) {
        for (double radius = round_below(widest + 0.001); radius >= std::max(down_to, thinnest);
             radius = round_below(0.98 * radius)) {
            const double usual = cell_size_for({.radius = radius}, {});
            const bool is_too_fine = context_.baked.totals.with_headroom > most_cells_in_a_fix * usual * usual;
            if (!is_too_fine || (given && !with_usual_cells)) {
                candidates_.push_back({radius, with_usual_cells ? std::optional(round_below(usual)) : std::nullopt});
            } else if (!given) {
                candidates_.push_back({radius, round_below(context_.cell_size())});
            }
        }
    };
    // Cells that do not follow the radius may be too coarse for any agent that is worth having.
    add(given ? 0.6 * widest : 0, false);
    if (given) add(0, true);
}

Fix SettingsCandidates::fix_for(const TrialSettings& trial_settings, const Candidate& candidate) const {
    Fix fix;
    const auto change = [&](Setting setting, double value) {
        if (value != value_of(setting, context_.project, context_.agent_type))
            fix.changes.emplace_back(ChangeSetting{setting, value});
    };
    change(&AgentType::radius, candidate.radius);
    change(&AgentType::height, trial_settings.agent.height);
    change(&AgentType::max_slope_degrees, trial_settings.agent.max_slope_degrees);
    change(&AgentType::step_height, trial_settings.agent.step_height);
    if (candidate.cell_size) fix.changes.emplace_back(ChangeSetting{&BakeSettings::cell_size, *candidate.cell_size});
    for (const PartId part : trial_settings.unmarked) {
        const Change unmarking = context_.unmarking(part);
        if (std::ranges::count(fix.changes, unmarking) == 0) fix.changes.push_back(unmarking);
    }
    return fix;
}

std::optional<Fix> SettingsCandidates::next(const Progress* progress) {
    while (next_candidate_ < candidates_.size() && !is_cancelled(progress)) {
        const Candidate& candidate = candidates_[next_candidate_++];
        TrialSettings trial = needs_;
        for (const double slack : {0.0, 0.03, 0.1, 0.25}) {
            AgentType agent = with_slack(needs_.agent, context_.agent(), slack);
            agent.radius = candidate.radius;
            if (slack > 0 && agent == trial.agent) continue;
            trial.agent = agent;
            trial.cell_size = candidate.cell_size.value_or(cell_size_for(agent, context_.request.settings));
            if (!std::ranges::all_of(blockages_, [&](GroundBlockage& blockage) { return blockage.passes(trial); }))
                continue;
            if (Fix fix = fix_for(trial, candidate); !fix.changes.empty()) return fix;
        }
    }
    return std::nullopt;
}

}  // namespace navscope
