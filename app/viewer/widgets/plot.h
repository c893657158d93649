#pragma once

#include <initializer_list>
#include <span>
#include <string_view>
#include <utility>

#include "app/viewer/widgets/controls.h"

namespace navscope::viewer {

/// A dark rectangle to draw in, as ImGui's next item. Drawing is clipped to it while it lives.
class Plot {
public:
    Plot(Controls& controls, const char* name, std::string_view tooltip, Vec2 size);
    Plot(const Plot&) = delete;
    Plot& operator=(const Plot&) = delete;
    ~Plot();

    [[nodiscard]] const ScreenRectangle& area() const { return area_; }
    /// From shares of its width and height, measured from the bottom left.
    [[nodiscard]] ImVec2 at(Vec2 share) const;

    /// Values spread over `slots` places, ending at the right. `top` is the value at the top.
    void curve(std::span<const float> values, std::size_t slots, double top, Colour colour, float width) const;
    /// In a corner or at an edge, by the same shares.
    void write(Vec2 share, std::string_view words, Colour colour) const;

private:
    Controls& controls_;
    ScreenRectangle area_;
};

/// Words in their colours, on as many lines as they need.
void draw_key(Controls& controls, std::initializer_list<std::pair<std::string_view, Colour>> entries);

}  // namespace navscope::viewer
