#pragma once

#include <cstdint>
#include <vector>

#include "core/scene/picking.h"

namespace navscope::viewer {

/// The edges worth drawing: those where the surface folds or ends. By triangle, with bit `i` for the edge from corner
/// `i` to the next. A flat floor shows none inside it, however it is cut up, T-junctions included.
[[nodiscard]] std::vector<std::uint8_t> find_creases(const Scene& scene, const ScenePicker& picker);

}  // namespace navscope::viewer
