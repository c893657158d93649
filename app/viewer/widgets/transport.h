#pragma once

#include <cstdint>

#include "app/viewer/widgets/controls.h"

namespace navscope::viewer {

enum class TransportIcon : std::uint8_t { step, skip, play, pause };

/// A button of a timeline, after which the row goes on. `facing` is 1 for forwards and -1 for backwards.
[[nodiscard]] bool transport_button(Controls& controls, const char* name, const char* tooltip, TransportIcon icon,
                                    double facing);

}  // namespace navscope::viewer
