#include "core/diagnose/checkup.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <tuple>
#include <utility>

#include "core/diagnose/explain_route.h"
#include "core/diagnose/findings/checks.h"

namespace navscope {
namespace {

using Check = void (*)(const Examination&, Findings&);

enum class Spread : std::uint8_t {
    /// Each is listed, up to a few, and has its own fix.
    apart,
    /// The first stands for all. Its fix need only cure itself.
    scattered,
    /// The first stands for all, and its fix must cure all.
    together,
};

struct KindOfFinding {
    std::string_view name;
    Check check;
    Spread spread;
};

/// Causes come before their effects.
constexpr auto kinds_of_finding = std::to_array<KindOfFinding>({
    {"empty_mesh", check_import, Spread::together},
    {"wrong_up_axis", check_import, Spread::together},
    {"faces_point_down", check_import, Spread::together},
    {"wrong_scale", check_import, Spread::together},
    {"route_failed", check_journeys, Spread::apart},
    {"tangled_faces", check_import, Spread::together},
    {"floor_faces_down", check_flipped_floors, Spread::scattered},
    {"far_outlier", check_outliers, Spread::apart},
    {"coarse_cells", check_settings_suit, Spread::together},
    {"collider_too_wide", check_settings_suit, Spread::together},
    {"avoidance_too_wide", check_settings_suit, Spread::together},
    {"coarse_heights", check_settings_suit, Spread::together},
    {"link_off_mesh", check_links, Spread::apart},
    {"start_off_mesh", check_journeys, Spread::together},
    {"agent_no_path", check_journeys, Spread::scattered},
    {"one_way_trap", check_links, Spread::apart},
    {"agent_circling", check_walking, Spread::together},
    {"agent_stuck", check_walking, Spread::together},
    {"agent_jittering", check_walking, Spread::together},
    {"agent_floats", check_walking, Spread::together},
    {"detour", check_detours, Spread::apart},
    {"planning_spikes", check_walking, Spread::together},
    {"too_much_carving", check_carving, Spread::together},
    {"overlap", check_overlaps, Spread::scattered},
    {"island_cut_off", check_islands, Spread::scattered},
    {"enclosed_island", check_islands, Spread::scattered},
    {"unused_rule", check_project_text, Spread::apart},
    {"project_file", check_project_text, Spread::apart},
    {"tight_opening", check_openings, Spread::scattered},
    {"clutter_hole", check_holes, Spread::scattered},
});

/// Of a kind that is listed apart. The last stands for the rest.
constexpr std::size_t most_apart = 5;
/// Findings this many metres apart or less are at one place.
constexpr double same_place = 1;

const KindOfFinding& kind_of(const Finding& finding) {
    return *std::ranges::find(kinds_of_finding, finding.kind, &KindOfFinding::name);
}

bool covers(const DismissedFinding& entry, const Finding& finding) {
    return entry.kind == finding.kind &&
           (!entry.at || (finding.has_place && glm::distance(*entry.at, finding.at) <= same_place));
}

bool is_dismissed(const Project& project, const Finding& finding) {
    return std::ranges::any_of(project.dismissed,
                               [&](const DismissedFinding& entry) { return covers(entry, finding); });
}

Findings ranked_and_grouped(Findings found) {
    std::ranges::stable_sort(found, {}, [](const Finding& finding) {
        return std::tuple(-static_cast<int>(finding.severity), &kind_of(finding), -finding.weight);
    });
    Findings grouped;
    std::array<std::vector<std::size_t>, kinds_of_finding.size()> listed;
    for (Finding& finding : found) {
        const KindOfFinding& kind = kind_of(finding);
        std::vector<std::size_t>& rows = listed[&kind - kinds_of_finding.data()];
        const std::size_t most = kind.spread == Spread::apart && finding.severity != Severity::note ? most_apart : 1;
        if (rows.size() >= most &&
            (kind.spread != Spread::apart || grouped[rows.back()].severity == finding.severity)) {
            grouped[rows.back()].repeats.push_back(std::move(finding));
        } else {
            rows.push_back(grouped.size());
            grouped.push_back(std::move(finding));
        }
    }
    return grouped;
}

Findings run_check(Check check, const Examination& exam) {
    Findings found;
    check(exam, found);
    return found;
}

bool is_same_fault(const Finding& before, const Finding& after) {
    if (kind_of(before).check == check_import) return after.kind != "tangled_faces";
    if (before.kind != after.kind) return false;
    if (kind_of(before).spread == Spread::together) return true;
    if (before.kind == "route_failed" || before.kind == "link_off_mesh")
        return before.culprit.item == after.culprit.item;
    if (!before.has_place || before.kind == "detour") return before.culprit.name == after.culprit.name;
    return glm::distance(before.at, after.at) <= same_place;
}

/// Tries fixes on one context. Several findings often have the same one, so the last trial is kept.
class FixTrials {
public:
    explicit FixTrials(const Examination& exam) : exam_(exam) {}

    void look_closer(Finding& finding) {
        if (kind_of(finding).check == check_import) {
            // These all come from one mistake, and the first has had the most ideas.
            if (import_fix_) return adopt(finding, *import_fix_);
            finding.proposals = import_proposals(exam_, finding);
        }
        if (finding.blocked) explain_blockage(finding, *finding.blocked);
        for (const Fix& fix : finding.proposals) {
            if (exam_.is_cancelled() || fix.changes.empty() || !cures(fix, finding)) continue;
            if (kind_of(finding).check == check_import) import_fix_ = fix;
            return adopt(finding, fix);
        }
    }

private:
    void adopt(Finding& finding, const Fix& fix) const {
        if (finding.kind == "tangled_faces") return;
        finding.fix = fix;
        finding.fix_words = describe(fix, exam_.context.project, exam_.context.agent_type);
    }

    void explain_blockage(Finding& finding, const Journey& journey) {
        const Result<RouteAnswer> answer =
            explain_route(exam_.context, {journey.from, journey.to, exam_.snap}, exam_.executor, exam_.progress);
        if (!answer) return;
        if (answer->detour && !answer->detour->shares.empty()) {
            finding.message += " " + answer->detour->shares.front().cause.message;
            for (const Finding& detour : run_check(check_detours, exam_))
                finding.proposals.insert(finding.proposals.end(), detour.proposals.begin(), detour.proposals.end());
        }
        for (const Remedy& remedy : answer->remedies) finding.proposals.push_back(remedy.fix);
        if (answer->blockages.empty() || (!exam_.context.has_scene() && finding.kind == "island_cut_off")) return;
        const Cause& cause = answer->blockages.front();
        finding.message += " " + cause.message;
        finding.blockage = cause;
        finding.measured = cause.measured;
        finding.limit = cause.limit;
    }

    [[nodiscard]] bool cures(const Fix& fix, const Finding& finding) {
        if (!last_ || last_->first != fix) {
            Result<DiagnosisContext> trial = exam_.trial(fix);
            if (!trial) return false;
            last_.emplace(fix, std::move(*trial));
        }
        const Examination after{last_->second, exam_.snap, exam_.executor, exam_.progress};
        const auto remains = [&](const Finding& other) {
            return is_same_fault(finding, other) && !is_dismissed(after.context.project, other);
        };
        if (after.context.mesh->polygon_count() == 0 && exam_.context.mesh->polygon_count() > 0) return false;
        if (std::ranges::any_of(run_check(kind_of(finding).check, after), remains)) return false;
        // Routes that were placed on a level that was imported wrongly prove nothing.
        return kind_of(finding).check == check_import || !breaks_a_journey(after);
    }

    [[nodiscard]] bool breaks_a_journey(const Examination& after) {
        if (!failing_) failing_ = run_check(check_journeys, exam_);
        const Findings& before = *failing_;
        const Findings failing = run_check(check_journeys, after);
        const auto is_new_route = [&](const Finding& finding) {
            return finding.kind == "route_failed" &&
                   std::ranges::none_of(before, [&](const Finding& old) { return is_same_fault(old, finding); });
        };
        return failing.size() > before.size() || std::ranges::any_of(failing, is_new_route);
    }

    const Examination& exam_;
    std::optional<std::pair<Fix, DiagnosisContext>> last_;
    std::optional<Fix> import_fix_;
    std::optional<Findings> failing_;
};

}  // namespace

std::vector<std::string_view> finding_kinds() {
    std::vector<std::string_view> names;
    std::ranges::transform(kinds_of_finding, std::back_inserter(names), &KindOfFinding::name);
    return names;
}

Result<Checkup> find_faults(const DiagnosisContext& context, double snap, Executor& executor, Progress* progress) {
    const Examination exam{context, snap, executor, progress};
    Findings found;
    check_import(exam, found);
    // Whatever else is wrong with the mesh of a level that came in wrongly follows from that.
    const bool is_misread = std::ranges::any_of(found, [&](const Finding& finding) {
        return finding.kind != "tangled_faces" && !is_dismissed(context.project, finding);
    });
    std::vector<Check> done{check_import};
    if (is_misread) done.insert(done.end(), {check_islands, check_openings, check_holes, check_flipped_floors});
    for (const KindOfFinding& kind : kinds_of_finding) {
        if (exam.is_cancelled()) break;
        if (std::ranges::count(done, kind.check) > 0) continue;
        done.push_back(kind.check);
        kind.check(exam, found);
    }
    if (exam.is_cancelled()) return fail("the checkup was cancelled");
    const auto accepted = std::ranges::stable_partition(
        found, [&](const Finding& finding) { return !is_dismissed(context.project, finding); });
    return Checkup{ranked_and_grouped({found.begin(), accepted.begin()}),
                   ranked_and_grouped({accepted.begin(), accepted.end()})};
}

Result<void> find_fixes(const DiagnosisContext& context, double snap, std::span<Finding> findings, Executor& executor,
                        Progress* progress) {
    const Examination exam{context, snap, executor, progress};
    FixTrials trials(exam);
    for (Finding& finding : findings) {
        if (!exam.is_cancelled()) trials.look_closer(finding);
    }
    if (exam.is_cancelled()) return fail("the checkup was cancelled");
    return {};
}

void dismiss(const Finding& finding, Project& project) {
    const Spread spread = kind_of(finding).spread;
    if (!finding.has_place || spread == Spread::together || (spread == Spread::scattered && !finding.repeats.empty())) {
        project.dismissed.push_back({finding.kind});
        return;
    }
    project.dismissed.push_back({finding.kind, glm::round(finding.at * 100.0) / 100.0 + 0.0});
    for (const Finding& repeat : finding.repeats) dismiss(repeat, project);
}

void undo_dismissal(const Finding& finding, Project& project) {
    std::erase_if(project.dismissed, [&](const DismissedFinding& entry) { return covers(entry, finding); });
    for (const Finding& repeat : finding.repeats) undo_dismissal(repeat, project);
}

}  // namespace navscope
