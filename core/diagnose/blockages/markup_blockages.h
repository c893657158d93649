#pragma once

#include <span>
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

/// For a link of the project that is switched off, or is for other agent types.
[[nodiscard]] Blockages closed_link_blockage(const DiagnosisContext& context, const NamedLink& item);

/// For a volume that cuts a hole.
[[nodiscard]] Blockages hole_blockage(const DiagnosisContext& context, const Volume& volume);
/// For all those that hold a point of the way.
[[nodiscard]] Blockages hole_blockages(const DiagnosisContext& context, std::span<const Vec3> way);

/// The causes for a crossing by a link that is closed, is off the mesh or points the other way.
[[nodiscard]] Blockages link_blockages(const DiagnosisContext& context, const Crossing& crossing);

/// The ends of the project's links that are on ground where the body fits, and do not attach because the bake left no
/// mesh there. Each cause is at the end.
[[nodiscard]] std::vector<Cause> link_ends_without_mesh(const DiagnosisContext& context);

/// The obstacles and excluded areas that block a route which the baked mesh has: a minimal set.
[[nodiscard]] Blockages markup_blockages(const DiagnosisContext& context, const PathQuery& query);

}  // namespace navscope
