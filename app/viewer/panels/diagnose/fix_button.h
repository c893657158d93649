#pragma once

#include <string>

#include "app/viewer/widgets/controls.h"
#include "core/diagnose/fix.h"

namespace navscope::viewer {

/// Apply, or Copy for a fix that the user makes in their own editor or engine. Returns whether to apply it. Tests know
/// the button by its label and `name`.
[[nodiscard]] bool draw_fix_button(Controls& controls, const std::string& name, const Fix& fix,
                                   const std::string& words, bool is_lit);

}  // namespace navscope::viewer
