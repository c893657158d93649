#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <imgui.h>

#include "app/viewer/platform/icon.h"

namespace navscope::viewer {

/// Inter, with other scripts from a fallback font, or ImGui's own font when neither is installed. Beyond Latin, only
/// the characters that have been asked for are built: all of Chinese would take seconds.
class Fonts {
public:
    /// Asks for the characters of some UTF-8. They show from the next frame.
    void require(std::string_view text);

    /// Draws an icon around `centre`. Like other characters it shows from the frame after it is first asked for.
    void draw(Icon icon, ImVec2 centre, ImU32 colour);
    /// False when their font is not installed.
    [[nodiscard]] bool has_icons() const { return has_icons_; }

    /// Call between frames. `scale` sizes the text, and `density` is pixels for each unit of the window.
    void update(float scale, float density);
    [[nodiscard]] bool stale() const { return stale_; }

    [[nodiscard]] ImFont* bold() const { return bold_; }

private:
    /// ImGui's own font stands in for an empty name.
    ImFont* add(const std::string& file, float pixels);

    std::set<ImWchar> extra_;
    /// ImGui keeps a pointer to these.
    std::vector<ImWchar> ranges_;
    /// They have a font of their own, as Inter has other characters at their numbers.
    std::set<ImWchar> icons_;
    std::vector<ImWchar> icon_ranges_;
    ImFont* icon_font_ = nullptr;
    bool has_icons_ = false;
    float pixels_ = 0;
    bool stale_ = true;
    ImFont* bold_ = nullptr;
};

}  // namespace navscope::viewer
