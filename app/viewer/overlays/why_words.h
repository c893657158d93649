#pragma once

#include <string>

#include "app/viewer/model/jobs/live_why.h"
#include "app/viewer/overlays/path_looks.h"

namespace navscope::viewer {

[[nodiscard]] Look look_of(const ProbeAnswer& answer);

[[nodiscard]] const char* heading_of(Reason reason);
[[nodiscard]] const char* heading_of(DetourShare::Kind kind);

/// Such as "Headroom 1.62 m".
[[nodiscard]] std::string in_brief(const Cause& cause);

}  // namespace navscope::viewer
