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

/// Of a crossing by a link that is loose or runs the other way.
[[nodiscard]] Blockages link_blockages(const DiagnosisContext& context, const Crossing& crossing);

/// The obstacles and excluded areas that block a route which the baked mesh has: a set from which none can be spared.
[[nodiscard]] Blockages markup_blockages(const DiagnosisContext& context, const PathQuery& query);

}  // namespace navscope
