#pragma once

#include <vector>

#include "core/diagnose/blockages/crossings.h"
#include "core/search/path.h"

namespace navscope {

/// Causes, and the changes that remove them all.
struct Blockages {
    std::vector<Cause> causes;
    Fix fix;

    void add(const Blockages& more);
};

/// The causes for a crossing by a link that is off the mesh or points the other way.
[[nodiscard]] Blockages link_blockages(const DiagnosisContext& context, const Crossing& crossing);

/// The ends of the project's links that are on ground where the body fits, and do not attach because the bake left no
/// mesh there. Each cause is at the end.
[[nodiscard]] std::vector<Cause> link_ends_without_mesh(const DiagnosisContext& context);

/// The obstacles and excluded areas that block a route which the baked mesh has: a minimal set.
[[nodiscard]] Blockages markup_blockages(const DiagnosisContext& context, const PathQuery& query);

}  // namespace navscope
