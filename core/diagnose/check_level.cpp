#include "core/diagnose/check_level.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include <fmt/format.h>

#include "core/diagnose/findings/finding_kinds.h"

namespace navscope {
namespace {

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

}  // namespace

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

}  // namespace navscope
