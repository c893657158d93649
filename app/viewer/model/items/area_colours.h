#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/viewer/colour.h"
#include "core/project/project.h"

namespace navscope::viewer {

/// Opaque, by `AreaId`. An area with no colour, or one that is not "#rrggbb", gets one of the theme's.
[[nodiscard]] std::vector<Colour> area_colours(const Project& project);

[[nodiscard]] std::string colour_text(Colour colour);

/// An area with a new name and the next colour; nothing when the project has as many as it can.
[[nodiscard]] std::optional<Area> new_area(const Project& project);

}  // namespace navscope::viewer
