#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/diagnose/context.h"
#include "core/diagnose/engine/shut_openings.h"
#include "core/search/path.h"

namespace navscope {

/// What one cause adds to a path: its length with that cause and those before it, less its length with only those
/// before it.
struct DetourShare {
    enum class Kind : std::uint8_t { hole, shut_opening, obstacle, excluded_area, area_cost, search, heuristic };

    Kind kind = Kind::hole;
    /// Negative when an inexact search takes a short way that costs more.
    double metres = 0;
    /// Its message does not give the metres. Its reason is `connected` unless something makes a hole.
    Cause cause;
    /// The path as it would be without this cause and those after it, projected onto the ground.
    std::vector<Vec3> without;
    /// For `shut_opening`: all that are on that path.
    std::vector<ShutOpening> openings;
};

/// Lengths are seen from above, as the searches measure them.
struct Detour {
    double length = 0;
    double direct = 0;
    /// The largest first. They add up to the difference, except that those under a centimetre are left out.
    std::vector<DetourShare> shares;
    /// The name of what the path runs through, when the mesh is not where the body fits. It may be empty.
    std::optional<std::string> runs_through;
};

/// As the command line spells it.
[[nodiscard]] std::string_view name_of(DetourShare::Kind kind);

/// Such as "Seen from above, the path is 24.10 m long. That is 8.10 m longer than a straight line."
[[nodiscard]] std::string describe(const Detour& detour);

/// It has no shares when the query's path is not complete.
[[nodiscard]] Detour explain_detour(const DiagnosisContext& context, const PathQuery& query, Executor& executor,
                                    Progress* progress = nullptr);

}  // namespace navscope
