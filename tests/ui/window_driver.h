#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "core/geometry/vector.h"
#include "tests/ui/virtual_display.h"

namespace navscope {

enum class Button : std::uint8_t { left = 1, middle, right, wheel_up, wheel_down };

/// Runs the real program on a display of its own and works it with real mouse and key events. Each action returns
/// once the window has drawn its effect; one that starts background work needs `wait_until_idle` after it. A wait
/// that fails throws, with the window's state in the message.
class WindowDriver {
public:
    /// Runs `navscope view` with these words, and waits until it is idle. Settings carry over from an earlier launch.
    void launch(std::vector<std::string> words, const std::vector<std::string>& environment = {});
    /// By Ctrl+Q. Returns the exit code.
    int quit();
    /// Clicks a widget that ends the program. Returns the exit code.
    int quit_by(const std::string& name);
    [[nodiscard]] std::optional<int> exit_code() { return program_->exit_code(); }
    void crash() { program_->kill_outright(); }

    /// As of the last action or wait. tests/ui/README.md lists the keys.
    [[nodiscard]] const nlohmann::json& state() const { return state_; }
    void wait_until(const std::string& what, const std::function<bool()>& condition);
    /// Until no work is running and nothing is left to draw.
    void wait_until_idle();

    [[nodiscard]] bool shows(const std::string& widget) const { return state_["widgets"].contains(widget); }
    /// A point on a named widget; `fraction` runs from its top left corner to its bottom right.
    [[nodiscard]] Vec2 widget(const std::string& name, Vec2 fraction = Vec2{0.5}) const;
    /// Where a point of the level is on screen.
    [[nodiscard]] Vec2 on_screen(const Vec3& point) const;

    void move_to(Vec2 position);
    void press(Button button = Button::left);
    void release(Button button = Button::left);
    void click(Vec2 position, Button button = Button::left);
    void click(const std::string& name) { click(widget(name)); }
    /// Goes to a tab by way of its layer, such as "Mesh".
    void show_tab(const std::string& layer, const std::string& tab) {
        click("Layer/" + layer);
        click("Tab/" + tab);
    }
    void drag(Vec2 from, Vec2 to, Button button = Button::left);
    /// Holds a key, by its X name such as "Shift_L", during the actions.
    void holding(const std::string& key_name, const std::function<void()>& actions);
    void key(const std::string& key_name);
    /// Into the field that has the keyboard, followed by Enter.
    void enter_text(const std::string& text);
    /// Ctrl-clicks a slider and types the value.
    void set_slider(const std::string& name, const std::string& value);

    /// Waits for the pixel to pass the test, as a frame reaches the screen a little after it is reported.
    [[nodiscard]] testing::AssertionResult looks(Vec2 position, bool (*test)(Pixel)) const;

    /// For files that the test makes. It is also the program's XDG_CONFIG_HOME.
    ScratchFolder folder;
    VirtualDisplay display{{1280, 720}};
    std::filesystem::path program_file = NAVSCOPE_PROGRAM;

private:
    /// `inputs` is how many presses and releases the words make at least.
    void send(const std::vector<std::string>& words, int inputs);

    std::optional<Process> program_;
    std::string state_text_;
    nlohmann::json state_;
};

[[nodiscard]] Vec3 point_of(const nlohmann::json& numbers);

/// What things look like, whatever the light on them.
[[nodiscard]] bool like_mesh(Pixel pixel);
[[nodiscard]] bool like_level(Pixel pixel);
[[nodiscard]] bool like_path(Pixel pixel);
[[nodiscard]] bool like_sky(Pixel pixel);

}  // namespace navscope
