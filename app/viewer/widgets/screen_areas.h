#pragma once

#include <imgui.h>

#include "app/viewer/colour.h"
#include "app/viewer/model/view/camera.h"
#include "app/viewer/model/view/preferences.h"

namespace navscope::viewer {

/// Where the parts of the window are. A closed dock has no size.
struct Areas {
    ScreenRectangle menu_bar;
    ScreenRectangle left;
    ScreenRectangle view_bar;
    ScreenRectangle view;
    ScreenRectangle right;
    ScreenRectangle bottom;
    ScreenRectangle status_bar;
};

/// Docks give way in a small window, so that the view always has room.
[[nodiscard]] Areas arrange(Vec2 window_size, const Layout& layout, double scale);

/// Begins an ImGui window that fills the area and lies under every floating one. End it with `ImGui::End`.
void begin_area(const char* name, const ScreenRectangle& area, Colour background, ImVec2 padding,
                ImGuiWindowFlags flags = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);

/// The same for a strip that holds one row of controls, centred in its height.
void begin_bar(const char* name, const ScreenRectangle& area, Colour background);

}  // namespace navscope::viewer
