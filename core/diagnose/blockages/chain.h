#pragma once

#include <optional>
#include <vector>

#include "core/diagnose/blockages/crossings.h"
#include "core/diagnose/blockages/ground_blockage.h"

namespace navscope {

/// The crossings from a start to a goal, each checked on the level's triangles.
struct Chain {
    std::vector<Crossing> crossings;
    /// One for each crossing that is over the ground.
    std::vector<GroundBlockage> on_ground;
};

/// The easiest chain. It is empty when the baked mesh connects the two, or `progress` is cancelled.
[[nodiscard]] Chain find_chain(const DiagnosisContext& context, CrossingFinder& finder, const MeshPoint& from,
                               const MeshPoint& to, const Progress* progress);

}  // namespace navscope
