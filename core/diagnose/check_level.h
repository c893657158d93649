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
    /// Those that the project has accepted.
    std::vector<Finding> dismissed;
};

/// Every `Finding::kind`, the most important first.
[[nodiscard]] std::vector<std::string_view> finding_kinds();

/// Runs every check, the agents' short simulation included. `snap` is how far the end of a route or a task may be
/// from the mesh. Fails only when cancelled.
[[nodiscard]] Result<CheckReport> find_faults(const DiagnosisContext& context, double snap, Executor& executor,
                                              Progress* progress = nullptr);

/// The slow half: explains the ways that are shut, and gives a finding the first fix after which its check no longer
/// finds it and no route or task has broken. Each try is a bake or a simulation. Fails only when cancelled.
[[nodiscard]] Result<void> find_fixes(const DiagnosisContext& context, double snap, std::span<Finding> findings,
                                      Executor& executor, Progress* progress = nullptr);

/// By its place, and so for its repeats; or its whole kind, when it has no place or stands for a scatter of repeats.
void dismiss(const Finding& finding, Project& project);
void undo_dismissal(const Finding& finding, Project& project);

}  // namespace navscope
