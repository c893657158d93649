#pragma once

#include <optional>
#include <string>

#include "core/scene/scene.h"

namespace navscope {

/// A sentence for a scene that looks like centimetres read as metres: it is very wide, or wide with huge triangles.
/// It takes no time to speak of, unlike the bake of such a scene.
[[nodiscard]] std::optional<std::string> scale_warning(const Scene& scene);

}  // namespace navscope
