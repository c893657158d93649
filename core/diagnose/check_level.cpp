#include "core/diagnose/check_level.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "core/diagnose/explain/explain_route.h"
#include "core/diagnose/explain/fix_trials.h"
#include "core/diagnose/findings/checks.h"

namespace navscope {
namespace {

using Check = void (*)(const CheckInput&, Findings&);

/// How several findings of one kind are listed.
enum class Grouping : std::uint8_t {
    /// Each is listed, up to a few, and has its own fix.
    separate,
    /// The first is listed, with the others as its repeats. Its fix needs to remove only the first.
    by_place,
    /// The first is listed, with the others as its repeats. Its fix must remove them all.
    as_one,
};

struct KindOfFinding {
    std::string_view name;
    /// The check that reports it. A fix is proved by running this again on the fixed project.
    Check check;
    Grouping grouping;
};

/// Every kind of finding, with causes before their effects. Listing a check here is what makes it run.
constexpr auto kinds_of_finding = std::to_array<KindOfFinding>({
    {"not_read", check_unread_parts, Grouping::separate},
    {"empty_mesh", check_import, Grouping::as_one},
    {"wrong_up_axis", check_import, Grouping::as_one},
    {"faces_point_down", check_import, Grouping::as_one},
    {"wrong_scale", check_import, Grouping::as_one},
    {"sky_box", check_sky_box, Grouping::as_one},
    {"not_compared", check_mesh_against_level, Grouping::as_one},
    {"mesh_in_wall", check_mesh_against_level, Grouping::separate},
    {"route_failed", check_paths, Grouping::separate},
    {"tangled_faces", check_import, Grouping::as_one},
    {"floor_faces_down", check_flipped_floors, Grouping::by_place},
    {"far_outlier", check_outliers, Grouping::separate},
    {"mesh_off_ground", check_mesh_against_level, Grouping::separate},
    {"mesh_missing", check_mesh_against_level, Grouping::separate},
    {"coarse_cells", check_settings_fit, Grouping::as_one},
    {"collider_too_wide", check_settings_fit, Grouping::as_one},
    {"avoidance_too_wide", check_settings_fit, Grouping::as_one},
    {"coarse_heights", check_settings_fit, Grouping::as_one},
    {"link_off_mesh", check_links, Grouping::separate},
    {"link_dead", check_links, Grouping::separate},
    {"start_off_mesh", check_paths, Grouping::separate},
    {"agent_no_path", check_paths, Grouping::by_place},
    {"one_way_trap", check_links, Grouping::separate},
    {"agent_circling", check_walking, Grouping::as_one},
    {"agent_stuck", check_walking, Grouping::as_one},
    {"agent_jittering", check_walking, Grouping::as_one},
    {"agent_floats", check_walking, Grouping::as_one},
    {"detour", check_detours, Grouping::separate},
    {"planning_spikes", check_walking, Grouping::as_one},
    {"too_much_carving", check_carving, Grouping::as_one},
    {"overlap", check_overlaps, Grouping::by_place},
    {"island_cut_off", check_islands, Grouping::separate},
    {"enclosed_island", check_islands, Grouping::by_place},
    {"unused_rule", check_project_text, Grouping::separate},
    {"project_file", check_project_text, Grouping::separate},
    {"tight_opening", check_openings, Grouping::by_place},
    {"clutter_hole", check_holes, Grouping::by_place},
});

/// What these find does not depend on the agent type, or covers all types at once.
constexpr std::array checks_of_the_project{check_unread_parts,   check_import,  check_sky_box, check_outliers,
                                           check_flipped_floors, check_walking, check_carving, check_project_text};

/// The most rows for a kind that is listed separately. The last row has the rest as its repeats.
constexpr std::size_t most_separate = 5;
/// The same for each kind of episode in recordings.
constexpr std::size_t most_recorded = 50;
/// Findings this many metres apart or less are at one place.
constexpr double same_place = 1;

/// The place of the finding's kind in the table. A kind that is not in the table comes after all that are.
std::size_t rank_of(const Finding& finding) {
    return std::ranges::find(kinds_of_finding, finding.kind, &KindOfFinding::name) - kinds_of_finding.begin();
}

/// A kind that is not in the table has no check.
KindOfFinding kind_of(const Finding& finding) {
    const std::size_t rank = rank_of(finding);
    return rank < kinds_of_finding.size() ? kinds_of_finding[rank] : KindOfFinding{"", nullptr, Grouping::separate};
}

bool covers(const DismissedFinding& entry, const Finding& finding) {
    return entry.kind == finding.kind && (entry.agent_type.empty() || entry.agent_type == finding.agent_type) &&
           (!entry.at || (finding.has_place && glm::distance(*entry.at, finding.at) <= same_place));
}

bool is_dismissed(const Project& project, const Finding& finding) {
    return std::ranges::any_of(project.dismissed,
                               [&](const DismissedFinding& entry) { return covers(entry, finding); });
}

Findings run_check(Check check, const CheckInput& input) {
    Findings found;
    check(input, found);
    for (Finding& finding : found) finding.agent_type = input.context.type_name();
    return found;
}

Findings run_checks_but(std::vector<Check> done, const CheckInput& input) {
    Findings found;
    for (const KindOfFinding& kind : kinds_of_finding) {
        if (input.is_cancelled() || std::ranges::count(done, kind.check) > 0) continue;
        done.push_back(kind.check);
        std::ranges::move(run_check(kind.check, input), std::back_inserter(found));
    }
    return found;
}

/// For another type than the one in use.
void add_findings_of_type(const CheckInput& input, std::size_t type, const std::vector<Check>& skipped,
                          Findings& found) {
    const std::string& name = input.context.project.agent_types[type].name;
    const Result<const DiagnosisContext*> other = input.context.of_type(type, input.executor, input.progress);
    if (!other) {
        found.push_back({.kind = "not_baked",
                         .severity = Severity::error,
                         .message = fmt::format("The mesh cannot be baked: {}.", other.error().message),
                         .agent_type = name,
                         .has_place = false});
        return;
    }
    const CheckInput own = input.on(**other);
    Findings more = run_checks_but(skipped, own);
    if (input.context.mesh->polygon_count() > 0 && own.context.mesh->polygon_count() == 0) {
        std::ranges::copy_if(run_check(check_import, own), std::back_inserter(more),
                             [](const Finding& it) { return it.kind == "empty_mesh"; });
    }
    // Removing a roof removes it for every type.
    std::erase_if(more, [](const Finding& it) { return it.variety == roof_variety; });
    std::ranges::move(more, std::back_inserter(found));
}

bool is_same_fault(const Finding& before, const Finding& after) {
    if (kind_of(before).check == check_import) return after.kind != "tangled_faces";
    if (before.kind != after.kind) return false;
    if (kind_of(before).grouping == Grouping::as_one) return true;
    if (before.kind == "route_failed" || before.kind == "link_off_mesh" || before.kind == "start_off_mesh")
        return before.culprit.item == after.culprit.item;
    if (!before.has_place || before.kind == "detour") return before.culprit.name == after.culprit.name;
    return glm::distance(before.at, after.at) <= same_place;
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

std::vector<std::string_view> finding_kinds() {
    std::vector<std::string_view> names;
    std::ranges::transform(kinds_of_finding, std::back_inserter(names), &KindOfFinding::name);
    return names;
}

std::vector<Finding> ranked_and_grouped(std::vector<Finding> found) {
    std::ranges::stable_sort(found, {}, [](const Finding& finding) {
        // A level that is read wrongly makes all else doubtful. After that comes the ground that the player loses.
        const bool is_about_level = rank_of(finding) <= rank_of({.kind = "not_compared"});
        return std::tuple(-static_cast<int>(finding.severity), !is_about_level, -finding.area_lost, rank_of(finding),
                          std::string_view(finding.kind), -finding.weight);
    });
    Findings grouped;
    std::map<std::tuple<std::string, std::string_view, std::string>, std::vector<std::size_t>> listed;
    for (Finding& finding : found) {
        const KindOfFinding kind = kind_of(finding);
        std::vector<std::size_t>& rows = listed[{finding.kind, finding.variety, finding.agent_type}];
        const std::size_t most =
            kind.grouping == Grouping::separate && finding.severity != Severity::note ? most_separate : 1;
        if (rows.size() >= most &&
            (kind.grouping != Grouping::separate || grouped[rows.back()].severity == finding.severity)) {
            grouped[rows.back()].repeats.push_back(std::move(finding));
        } else {
            rows.push_back(grouped.size());
            grouped.push_back(std::move(finding));
        }
    }
    return grouped;
}

bool depends_on_agent_type(const Finding& finding) {
    return finding.kind == "empty_mesh" || std::ranges::count(checks_of_the_project, kind_of(finding).check) == 0;
}

Result<CheckReport> find_faults(const DiagnosisContext& context, double snap, Executor& executor, Progress* progress,
                                CheckedTypes types) {
    const CheckInput input{context, snap, executor, progress};
    Findings found = run_check(check_import, input);
    // A wrong import causes many faults of the mesh, and those are not worth listing.
    const bool is_misread = std::ranges::any_of(found, [&](const Finding& finding) {
        return finding.kind != "tangled_faces" && !is_dismissed(context.project, finding);
    });
    std::vector<Check> skipped{check_import};
    if (is_misread) skipped.insert(skipped.end(), {check_islands, check_openings, check_holes, check_flipped_floors});
    std::ranges::move(run_checks_but(skipped, input), std::back_inserter(found));

    skipped.insert(skipped.end(), checks_of_the_project.begin(), checks_of_the_project.end());
    for (const std::size_t type : types == CheckedTypes::all ? types_in_use(context) : std::vector<std::size_t>()) {
        if (type != context.agent_type) add_findings_of_type(input, type, skipped, found);
    }
    if (input.is_cancelled()) return fail("the check was cancelled");
    const auto accepted = std::ranges::stable_partition(
        found, [&](const Finding& finding) { return !is_dismissed(context.project, finding); });
    return CheckReport{ranked_and_grouped({found.begin(), accepted.begin()}),
                       ranked_and_grouped({accepted.begin(), accepted.end()})};
}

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

CheckReport with_recorded(CheckReport report, std::span<const Finding> recorded, const Project& project) {
    const auto is_simulated = [](const Finding& finding) { return finding.agent && !finding.is_recorded(); };
    std::erase_if(report.findings, is_simulated);
    Findings listed;
    std::map<std::string, std::pair<std::size_t, std::size_t>> count_and_last_row;
    for (const Finding& finding : recorded) {
        if (is_dismissed(project, finding)) {
            report.dismissed.push_back(finding);
        } else if (auto& [count, last_row] = count_and_last_row[finding.kind]; ++count > most_recorded) {
            listed[last_row].repeats.push_back(finding);
        } else {
            last_row = listed.size();
            listed.push_back(finding);
        }
    }
    const auto first_warning =
        std::ranges::find_if(report.findings, [](const Finding& it) { return it.severity != Severity::error; });
    report.findings.insert(first_warning, listed.begin(), listed.end());
    return report;
}

void dismiss(const Finding& finding, Project& project) {
    const Grouping grouping = finding.is_recorded() ? Grouping::separate : kind_of(finding).grouping;
    const bool is_for_one_type = project.agent_types.size() > 1 && depends_on_agent_type(finding);
    DismissedFinding& entry = project.dismissed.emplace_back(
        DismissedFinding{.kind = finding.kind, .agent_type = is_for_one_type ? finding.agent_type : ""});
    if (!finding.has_place || grouping == Grouping::as_one ||
        (grouping == Grouping::by_place && !finding.repeats.empty()))
        return;
    entry.at = glm::round(finding.at * 100.0) / 100.0 + 0.0;
    for (const Finding& repeat : finding.repeats) dismiss(repeat, project);
}

void undo_dismissal(const Finding& finding, Project& project) {
    std::erase_if(project.dismissed, [&](const DismissedFinding& entry) { return covers(entry, finding); });
    for (const Finding& repeat : finding.repeats) undo_dismissal(repeat, project);
}

}  // namespace navscope
