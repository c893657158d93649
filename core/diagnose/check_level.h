#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/diagnose/context.h"
#include "core/diagnose/finding.h"

namespace navscope {

/// In both lists the most important comes first, and repeats are grouped.
struct CheckReport {
    std::vector<Finding> findings;
    /// Those that the user has dismissed.
    std::vector<Finding> dismissed;
};

/// Of its errors and warnings.
[[nodiscard]] std::size_t count_of_faults(const CheckReport& report);

/// The kinds of finding that are registered, the most important first.
[[nodiscard]] std::vector<std::string_view> finding_kinds();

/// Puts the most important first, and groups repeats. A kind that is not registered comes last within its severity.
/// It can be dismissed, but gets no fix, because there is no check to prove one with.
[[nodiscard]] std::vector<Finding> ranked_and_grouped(std::vector<Finding> found);

/// False for a finding that is about the level or the project, whichever agent type it was found with.
[[nodiscard]] bool depends_on_agent_type(const Finding& finding);

enum class CheckedTypes : std::uint8_t { all, the_contexts };

/// Runs every check, the agents' short simulation included. `snap` is how far the end of a route or a task may be
/// from the mesh. Fails only when cancelled.
[[nodiscard]] Result<CheckReport> find_faults(const DiagnosisContext& context, double snap, Executor& executor,
                                              Progress* progress = nullptr, CheckedTypes types = CheckedTypes::all);

/// The slow half: explains the routes that are blocked, and gives a finding the first fix after which its check no
/// longer finds it and no route or task has broken. Each try is a bake or a simulation. Fails only when cancelled.
[[nodiscard]] Result<void> find_fixes(const DiagnosisContext& context, double snap, std::span<Finding> findings,
                                      Executor& executor, Progress* progress = nullptr);

/// The report with the findings of recordings in place of those of the simulation. Each episode has a row of its own,
/// up to a limit for its kind.
[[nodiscard]] CheckReport with_recorded(CheckReport report, std::span<const Finding> recorded, const Project& project);

[[nodiscard]] bool is_dismissed(const Project& project, const Finding& finding);
/// Dismisses the finding and its repeats by their places. Dismisses its whole kind when it has no place, or when its
/// kind is listed in one row.
void dismiss(const Finding& finding, Project& project);
void undo_dismissal(const Finding& finding, Project& project);

}  // namespace navscope
