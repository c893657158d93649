#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/diagnose/context.h"

namespace navscope {

/// A short way that a fix must open: points on the ground, of which the first and the last are well inside the mesh on
/// either side. One point alone must be covered by mesh.
using TrialWay = std::vector<Vec3>;

/// Adds to the fix the coarsest cells with which the engine opens all the ways wherever its cells fall, and makes the
/// fix's changes of the agent as large as those cells need, within what is modest. Each way is baked alone, on 24
/// grids that are shifted along all three axes. Cell sizes above `largest_cell` are left out. Nothing when no cells
/// will do.
[[nodiscard]] std::optional<Fix> with_margin(const DiagnosisContext& context, Fix fix, std::span<const TrialWay> ways,
                                             const Progress* progress, double largest_cell = infinity);

/// False where it follows from the cell size, as in Unity.
[[nodiscard]] bool has_own_cell_height(const BakeSettings& settings);

/// Whether the present cells keep the way open on all those grids for this agent.
[[nodiscard]] bool holds_for(const DiagnosisContext& context, const AgentType& agent, const TrialWay& way);

}  // namespace navscope
