// The part of check_level.h that ranks, groups and dismisses findings.
#include <algorithm>
#include <iterator>
#include <map>
#include <tuple>
#include <utility>

#include "core/diagnose/check_level.h"
#include "core/diagnose/findings/finding_kinds.h"

namespace navscope {
namespace {

/// The most rows for a kind that is listed separately. The last row has the rest as its repeats.
constexpr std::size_t most_separate = 5;
/// The same for each kind of episode in recordings.
constexpr std::size_t most_recorded = 50;

bool covers(const DismissedFinding& entry, const Finding& finding) {
    return entry.kind == finding.kind && (entry.agent_type.empty() || entry.agent_type == finding.agent_type) &&
           (!entry.at || (finding.has_place && glm::distance(*entry.at, finding.at) <= same_finding_place));
}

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

std::size_t count_of_faults(const CheckReport& report) {
    return std::ranges::count_if(report.findings, [](const Finding& it) { return it.severity != Severity::note; });
}

bool is_dismissed(const Project& project, const Finding& finding) {
    return std::ranges::any_of(project.dismissed,
                               [&](const DismissedFinding& entry) { return covers(entry, finding); });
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
