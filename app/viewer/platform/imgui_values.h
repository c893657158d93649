#pragma once

#include <imgui.h>

#include "app/viewer/colour.h"
#include "core/geometry/vector.h"

namespace navscope::viewer {

[[nodiscard]] inline ImU32 packed(Colour colour) {
    return IM_COL32(colour.red, colour.green, colour.blue, colour.alpha);
}

[[nodiscard]] inline ImVec4 to_floats(Colour colour) {
    return ImGui::ColorConvertU32ToFloat4(packed(colour));
}

[[nodiscard]] inline ImVec2 to_imgui(Vec2 point) {
    return {static_cast<float>(point.x), static_cast<float>(point.y)};
}

[[nodiscard]] inline Vec2 from_imgui(ImVec2 point) {
    return {point.x, point.y};
}

}  // namespace navscope::viewer
