#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/bake/bake.h"

namespace navscope {

enum class Severity : std::uint8_t { note, warning, error };

struct Finding {
    /// A stable name for scripts, such as "empty_mesh".
    std::string kind;
    Severity severity = Severity::note;
    std::string message;
    Vec3 at{0};
};

[[nodiscard]] std::string_view name_of(Severity severity);

/// What the bake itself can tell: that the mesh is empty, the stage that emptied it and what to try.
[[nodiscard]] std::vector<Finding> bake_findings(const Scene& scene, const AgentType& agent,
                                                 const BakeSettings& settings, const Baked& baked);

}  // namespace navscope
