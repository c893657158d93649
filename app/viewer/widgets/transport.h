#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>

#include "app/viewer/platform/imgui_versions.h"
#include "app/viewer/widgets/controls.h"

namespace navscope::viewer {

/// A ruler with a playhead, as ImGui's next item. Places along it run from 0 to 1.
class Scrubber {
public:
    Scrubber(Controls& controls, Vec2 size);

    /// Where the mouse holds it.
    [[nodiscard]] std::optional<double> held() const { return held_; }
    /// Ticks at every `step`, with a longer one at each fifth. None when they would be too near to each other.
    void rule(double from, double to, double step) const;
    void mark(double place, Colour colour) const;
    void divide(double place) const;
    /// The longest of the texts that fits between the two places, if any does.
    void write(double from, double to, std::initializer_list<std::string> longest_first, Colour colour) const;
    /// Call it last, as it covers the rest.
    void draw_playhead(double place) const;

private:
    [[nodiscard]] ImVec2 at(double place, double down) const;

    Controls& controls_;
    ScreenRectangle area_;
    std::optional<double> held_;
};

enum class TransportIcon : std::uint8_t { step, skip, play, pause };

/// A button of a timeline, after which the row goes on. `facing` is 1 for forwards and -1 for backwards.
/// Also true when `key` is pressed, unless a text field or a popup has the keyboard.
[[nodiscard]] bool transport_button(Controls& controls, const char* name, const char* tooltip, TransportIcon icon,
                                    double facing, Key key);

}  // namespace navscope::viewer
