#pragma once

#include "app/viewer/overlays/look.h"
#include "app/viewer/theme.h"
#include "core/search/path.h"

namespace navscope::viewer {

[[nodiscard]] constexpr Look look_of(PathStatus status) {
    if (status == PathStatus::complete) return {"Path complete", theme::good};
    if (status == PathStatus::partial) return {"Path partial", theme::warning};
    return {"No path", theme::error};
}

}  // namespace navscope::viewer
