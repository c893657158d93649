#pragma once

#include <nlohmann/json_fwd.hpp>

#include "app/viewer/workspace.h"

namespace navscope::viewer {

/// The state report's `search`. tests/ui/README.md lists the keys.
[[nodiscard]] nlohmann::json search_json(const Workspace& workspace);

}  // namespace navscope::viewer
