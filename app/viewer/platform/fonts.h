#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <imgui.h>

namespace navscope::viewer {

/// Inter, with other scripts from a fallback font, or ImGui's own font when neither is installed. Beyond Latin, only
/// the characters that have been asked for are built: all of Chinese would take seconds.
class Fonts {
public:
    /// Asks for the characters of some UTF-8. They show from the next frame.
    void require(std::string_view text);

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
    float pixels_ = 0;
    bool stale_ = true;
    ImFont* bold_ = nullptr;
};

}  // namespace navscope::viewer
