// The part of check_level.h that explains findings and proves their fixes.
#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/diagnose/check_level.h"
#include "core/diagnose/explain/explain_route.h"
#include "core/diagnose/explain/fix_trials.h"
#include "core/diagnose/findings/finding_kinds.h"

namespace navscope {
namespace {

bool is_same_fault(const Finding& before, const Finding& after) {
    if (kind_of(before).check == check_import) return after.kind != "tangled_faces";
    if (before.kind != after.kind) return false;
    if (kind_of(before).grouping == Grouping::as_one) return true;
    if (before.kind == "route_failed" || before.kind == "link_off_mesh" || before.kind == "start_off_mesh")
        return before.culprit.item == after.culprit.item;
    if (!before.has_place || before.kind == "detour") return before.culprit.name == after.culprit.name;
    return glm::distance(before.at, after.at) <= same_finding_place;
}

/// Tries fixes on one context. Several findings often have the same one, so the last trial is kept.
class FixTrials {
public:
    explicit FixTrials(const CheckInput& input) : input_(input) {}

    void explain_and_fix(Finding& finding) {
        if (kind_of(finding).check == check_import) {
            // These findings all come from one mistake in the import, so they share the first one's fix.
            if (import_fix_) return adopt(finding, *import_fix_);
            finding.proposals = import_proposals(input_, finding);
        }
        if (const std::optional<Fix> cells = cells_that_open(finding.shut_way); cells && removes(*cells, finding))
            return adopt(finding, *cells);
        if (finding.blocked) explain_blockage(finding, *finding.blocked);
        if (kind_of(finding).check == nullptr) return;
        for (const Fix& fix : finding.proposals) {
            if (input_.is_cancelled() || fix.changes.empty() || !removes(fix, finding)) continue;
            if (kind_of(finding).check == check_import) import_fix_ = fix;
            return adopt(finding, fix);
        }
    }

private:
    void adopt(Finding& finding, const Fix& fix) const {
        if (finding.kind == "tangled_faces") return;
        finding.fix = fix;
        finding.fix_words = input_.context.words_for(fix);
    }

    /// The fix for the whole route may open another door than this one.
    [[nodiscard]] std::optional<Fix> cells_that_open(const TrialWay& way) {
        const DiagnosisContext& context = input_.context;
        if (way.empty() || !context.knows_engine()) return std::nullopt;
        std::optional<TriedFix> tried = RouteTrials(context, {way.front(), way.back(), input_.snap}, input_.executor,
                                                    input_.progress, length_of(way) + context.agent().height / 2)
                                            .prove({}, {way});
        if (!tried || tried->fix.changes.empty()) return std::nullopt;
        return last_.emplace(tried->fix, std::move(tried->trial)).first;
    }

    void explain_blockage(Finding& finding, const RouteEnds& route) {
        const Result<RouteAnswer> answer =
            explain_route(input_.context, {route.from, route.to, input_.snap}, input_.executor, input_.progress);
        if (!answer) return;
        // Such a finding has its own cause and place, and the route may be blocked at another.
        const bool has_cause = !finding.shut_way.empty();
        if (!has_cause && answer->detour && !answer->detour->shares.empty()) {
            finding.message += " " + answer->detour->shares.front().cause.message;
            for (const Finding& detour : run_check(check_detours, input_))
                finding.proposals.insert(finding.proposals.end(), detour.proposals.begin(), detour.proposals.end());
        }
        for (const Remedy& remedy : answer->remedies) {
            if (remedy.proof == Proof::trial) finding.proposals.push_back(remedy.fix);
        }
        if (answer->blockages.empty() || (!input_.context.has_scene() && finding.kind == "island_cut_off")) return;
        const Cause& cause = answer->blockages.front();
        if (!has_cause) finding.message += " " + cause.message;
        if (answer->is_sealed_off) finding.message += fmt::format(" {}", sealed_off_words);
        // A fix is one that a trial has proven, so a better remedy of another sort is told in the message.
        if (!answer->remedies.empty() && answer->remedies.front().proof != Proof::trial) {
            const Remedy& first = answer->remedies.front();
            finding.message +=
                fmt::format(" {}{}.", first.words,
                            first.proof == Proof::none ? "; that is unproven, as the engine is not set" : "");
        }
        if (has_cause) return;
        finding.blockage = cause;
        if (finding.agent) finding.cause = cause.reason;
        finding.measured = cause.measured;
        finding.limit = cause.limit;
    }

    [[nodiscard]] bool removes(const Fix& fix, const Finding& finding) {
        if (!last_ || last_->first != fix) {
            Result<DiagnosisContext> trial = input_.trial(fix);
            if (!trial) return false;
            last_.emplace(fix, std::move(*trial));
        }
        const CheckInput after = input_.on(last_->second);
        const auto remains = [&](const Finding& other) {
            return is_same_fault(finding, other) && !is_dismissed(after.context.project, other);
        };
        if (after.context.mesh->polygon_count() == 0 && input_.context.mesh->polygon_count() > 0) return false;
        // The hole may hold other ground too.
        if (fix.has<RemoveIsland>() && input_.context.mesh->area() - after.context.mesh->area() > finding.weight + 0.5)
            return false;
        if (std::ranges::any_of(run_check(kind_of(finding).check, after), remains)) return false;
        // Routes that were placed on a level that was imported wrongly prove nothing.
        return kind_of(finding).check == check_import || !breaks_a_route(after);
    }

    [[nodiscard]] bool breaks_a_route(const CheckInput& after) {
        if (!failing_) failing_ = run_check(check_paths, input_);
        const Findings& before = *failing_;
        const Findings failing = run_check(check_paths, after);
        const auto is_new_route = [&](const Finding& finding) {
            return finding.kind == "route_failed" &&
                   std::ranges::none_of(before, [&](const Finding& old) { return is_same_fault(old, finding); });
        };
        return failing.size() > before.size() || std::ranges::any_of(failing, is_new_route);
    }

    const CheckInput& input_;
    std::optional<std::pair<Fix, DiagnosisContext>> last_;
    std::optional<Fix> import_fix_;
    std::optional<Findings> failing_;
};

}  // namespace

Result<void> find_fixes(const DiagnosisContext& context, double snap, std::span<Finding> findings, Executor& executor,
                        Progress* progress) {
    const CheckInput input{context, snap, executor, progress};
    for (std::size_t type = 0; type < context.project.agent_types.size(); ++type) {
        const auto is_its = [&](const Finding& it) { return it.agent_type == context.project.agent_types[type].name; };
        if (std::ranges::none_of(findings, is_its)) continue;
        const Result<const DiagnosisContext*> own = context.of_type(type, executor, progress);
        if (!own) continue;
        const CheckInput of_type = input.on(**own);
        FixTrials trials(of_type);
        for (Finding& finding : findings) {
            if (is_its(finding) && !input.is_cancelled()) trials.explain_and_fix(finding);
        }
    }
    if (input.is_cancelled()) return fail("the check was cancelled");
    return {};
}

}  // namespace navscope
