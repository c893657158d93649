#pragma once

#include <cstddef>
#include <initializer_list>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "app/viewer/model/view/camera.h"
#include "app/viewer/platform/fonts.h"
#include "app/viewer/theme.h"

namespace navscope::viewer {

struct Slider {
    const char* label;
    /// For printf, with the unit.
    const char* format;
    /// The ends of the slider. A typed value may lie beyond them.
    double low;
    double high;
    /// The unit, and what raising or lowering the value does.
    const char* tooltip;
    bool logarithmic = false;
    /// Greys the track, for a value that has no effect.
    bool dormant = false;
};

/// The window's widgets. Each takes a tooltip, and records where it was drawn under its label, so tests can find it.
class Controls {
public:
    void begin_frame(float scale);

    [[nodiscard]] Fonts& fonts() { return fonts_; }
    [[nodiscard]] float scale() const { return scale_; }
    /// A length of the theme in the window's units.
    [[nodiscard]] float scaled(float length) const { return std::round(length * scale_); }
    [[nodiscard]] const std::map<std::string, ScreenRectangle>& drawn() const { return drawn_; }
    /// When the mouse rests on a control, the seconds until its tooltip shows; otherwise infinity.
    [[nodiscard]] double seconds_to_tooltip() const { return seconds_to_tooltip_; }

    /// Names ImGui's last item and gives it a tooltip, which may be empty.
    void describe(std::string_view name, std::string_view tooltip);

    /// Names something that is not an item of ImGui's.
    void name_area(const std::string& name, const ScreenRectangle& area) { drawn_[name] = area; }

    void text(std::string_view words, Colour colour = theme::text);
    void bold(std::string_view words, Colour colour = theme::text);
    void paragraph(std::string_view words, Colour colour = theme::text);
    /// A label, and a value that cannot be edited.
    void fact(std::string_view label, std::string_view value, std::string_view tooltip = {});
    /// Starts a row with a label, and sizes the next widget to the rest of it, less `reserved`.
    void row(std::string_view label, float reserved = 0);
    /// Shortens the words with an ellipsis until they fit.
    [[nodiscard]] std::string fitted(std::string words, float width);

    /// These return whether the user changed or chose something.
    bool slider(const Slider& slider, double& value);
    bool point(const char* label, const char* tooltip, Vec3& value);
    bool plan_point(const char* label, const char* tooltip, Vec2& value);
    /// Tells of every keystroke. Its identity is its place, not `name`, so the name may follow the text.
    bool text_field(std::string_view name, std::string_view tooltip, std::string& value);
    bool number(const char* label, const char* tooltip, double& value);
    /// `lit` shows it as the usual thing to do, or as the one in use. A width of 0 fits the label.
    bool button(const char* label, std::string_view tooltip, bool lit = false, float width = 0);
    /// A check box, for one of several things that can be on together. A width of 0 fits the label.
    bool toggle(const char* label, std::string_view tooltip, bool& value, float width = 0);
    /// A switch, for a row that has its own label.
    bool on_or_off(const char* label, std::string_view tooltip, bool& value);
    /// Without the icons' font it shows its label in any case.
    bool icon_button(const char* label, Icon icon, std::string_view tooltip, bool lit = false,
                     bool shows_label = false);
    /// A button with no background until it is hovered or lit.
    bool quiet_button(const char* label, std::string_view tooltip, bool lit = false);
    bool menu_item(const char* label, const char* shortcut, const char* tooltip, bool ticked = false,
                   bool enabled = true);
    [[nodiscard]] std::optional<std::size_t> drop_down(const char* label, const char* tooltip,
                                                       std::span<const char* const> names, std::size_t current);
    /// A row of options of which one is raised, in the order of the enumeration; a drop-down where they do not fit.
    template <class Enumeration, class Names = std::initializer_list<const char*>>
    bool choice(const char* label, const char* tooltip, const Names& names, Enumeration& value) {
        const std::optional<std::size_t> chosen = choose(label, tooltip, names, static_cast<std::size_t>(value));
        if (chosen) value = static_cast<Enumeration>(*chosen);
        return chosen.has_value();
    }

private:
    /// Passes an edit of ImGui's last item on to `value`: at once when dragged, but only at the end when typed, since
    /// "0.0" on the way to "0.05" is not a value that anyone wants baked.
    bool commit(const char* label, bool edited, double shown, double& value);
    bool drag_coordinates(const char* label, std::string_view tooltip, std::span<double> values);
    std::optional<std::size_t> choose(const char* label, const char* tooltip, std::span<const char* const> names,
                                      std::size_t current);

    Fonts fonts_;
    float scale_ = 0;
    std::map<std::string, ScreenRectangle> drawn_;
    std::optional<std::pair<ImGuiID, double>> uncommitted_;
    Vec2 mouse_{0};
    double mouse_moved_at_ = 0;
    double seconds_to_tooltip_ = infinity;
};

}  // namespace navscope::viewer
