#include "app/viewer/model/jobs/live_findings.h"

#include <algorithm>
#include <utility>

#include "app/viewer/model/jobs/bake_context.h"
#include "app/viewer/model/jobs/reach.h"

namespace navscope::viewer {

bool LiveFindings::update(const Document& document, const LiveMeshes& meshes, const LiveRecording& recording,
                          ViewState& view, bool in_gesture) {
    const std::shared_ptr<const CheckReport> before = results_.check_report;
    if (!meshes.level()) return false;
    follow_level(meshes, view.findings);
    if (mesh_ && (!meshes.up_to_date() || mesh_ != meshes.bake()->baked.mesh || snap_ != view.ends.snap ||
                  revision_ != document.revisions().project)) {
        job_.cancel();
        mesh_.reset();
        results_.step = Step::changes;
    }
    std::optional<Result<Results>> result = job_.poll();
    if (result && *result) {
        results_ = std::move(**result);
        if (results_.step == Step::fixes) view.findings.chosen.reset();
    } else if (result) {
        failure_ = result->error().message;
        results_.step = Step::done;
    }

    if (!mesh_ && meshes.up_to_date() && !in_gesture) {
        revision_ = document.revisions().project;
        mesh_ = meshes.bake()->baked.mesh;
        snap_ = view.ends.snap;
        failure_.clear();
        find_changes(document.snapshot(), meshes, view.findings.keeps_baseline);
    } else if (mesh_ && !job_.busy()) {
        // Fixes cost several bakes each, so they wait until someone can see them.
        const bool fixes_show = view.findings.is_open || mesh_->polygon_count() == 0 || import_finding() != nullptr;
        if (results_.step == Step::faults || (results_.step == Step::fixes && fixes_show)) find_next();
    }
    const bool is_new = recorded_.update(results_.context, recording);
    if (const RecordingReport* report = recorded_.report(); report == nullptr) {
        shown_report_ = results_.check_report;
    } else if (is_new || results_.check_report != before) {
        shown_report_ = std::make_shared<const CheckReport>(
            with_recorded(results_.check_report ? *results_.check_report : CheckReport{}, report->findings,
                          results_.context->project));
    }
    const bool shows_fit = view.colouring == MeshColouring::fit;
    const bool has_sizes = sizes_.update({shows_fit || view.findings.shows_reach ? results_.context : nullptr,
                                          starts_of_play(document.project(), view), shows_fit});
    return result.has_value() || is_new || has_sizes;
}

const Finding* LiveFindings::import_finding() const {
    if (!results_.check_report) return nullptr;
    const std::vector<Finding>& findings = results_.check_report->findings;
    const auto found = std::ranges::find_if(
        findings, [](const Finding& it) { return it.kind == "wrong_scale" || it.kind == "wrong_up_axis"; });
    return found != findings.end() ? &*found : nullptr;
}

const ShownComparison* LiveFindings::comparison(const LiveMeshes& meshes, const ViewState& view) const {
    const ShownComparison* known = results_.comparison.get();
    const bool is_wanted = view.compares_mesh && view.show_mesh && view.stage == ShownStage::mesh;
    if (!is_wanted || known == nullptr || meshes.bake() == nullptr) return nullptr;
    const Baked& baked = meshes.bake()->baked;
    return known->tested == baked.mesh || known->tested == baked.unpruned ? known : nullptr;
}

void LiveFindings::follow_level(const LiveMeshes& meshes, FindingsView& view) {
    if (level_ == meshes.level() && agent_type_ == meshes.agent_type()) return;
    // The same files read again are worth comparing. Findings name the level's parts by number, and cannot stay.
    const bool is_comparable =
        level_ && level_->sources == meshes.level()->sources && agent_type_ == meshes.agent_type();
    job_.cancel();
    mesh_.reset();
    // The findings cover all agent types, so they hold for whichever is shown.
    const std::shared_ptr<const CheckReport> kept = level_ == meshes.level() ? results_.check_report : nullptr;
    results_ =
        is_comparable ? Results{Step::changes, results_.context, results_.baseline, results_.difference} : Results{};
    results_.check_report = kept;
    view.keeps_baseline &= is_comparable;
    level_ = meshes.level();
    agent_type_ = meshes.agent_type();
}

void LiveFindings::find_changes(const std::shared_ptr<const Project>& project, const LiveMeshes& meshes,
                                bool keeps_baseline) {
    job_.request([known = results_, project, bake = *meshes.bake(), costs = meshes.costs(), snap = snap_,
                  keeps_baseline, executor = executor_](Progress& progress) {
        Results next = known;
        next.step = Step::faults;
        next.context = std::make_shared<const DiagnosisContext>(context_of(*project, bake.input, bake.baked, costs));
        next.comparison.reset();
        const bool compares = next.context->is_judged() && !next.context->mesh_has_more_than_level();
        if (Result<MeshComparison> compared =
                compares ? compare_with_level(*next.context, *executor, &progress) : fail(""))
            next.comparison = std::make_shared<const ShownComparison>(std::move(*compared));

        const std::shared_ptr<const DiagnosisContext>& before =
            keeps_baseline && known.baseline ? known.baseline : known.context;
        if (!before) return next;
        Difference difference = difference_between(*before, *next.context, snap);
        // An edit that changes nothing leaves the last change that is shown.
        if (difference.is_none() && !keeps_baseline) return next;
        next.baseline = before;
        next.difference = std::make_shared<const Difference>(std::move(difference));
        return next;
    });
}

void LiveFindings::find_next() {
    job_.request([known = results_, snap = snap_, executor = executor_](Progress& progress) -> Result<Results> {
        const bool has_faults = known.step == Step::fixes;
        Result<CheckReport> check_report =
            has_faults ? *known.check_report : find_faults(*known.context, snap, *executor, &progress);
        if (!check_report) return tl::unexpected(check_report.error());
        if (const Result<void> tried =
                has_faults ? find_fixes(*known.context, snap, check_report->findings, *executor, &progress)
                           : Result<void>{};
            !tried)
            return tl::unexpected(tried.error());
        Results next = known;
        next.step = has_faults || check_report->findings.empty() ? Step::done : Step::fixes;
        next.check_report = std::make_shared<const CheckReport>(std::move(*check_report));
        return next;
    });
}

}  // namespace navscope::viewer
