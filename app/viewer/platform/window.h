#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include <glm/vec2.hpp>

#include "app/viewer/platform/imgui_versions.h"
#include "app/viewer/window_size.h"
#include "core/base/result.h"

namespace navscope::viewer {

/// The input so far, by which a script can tell that its own has arrived.
struct InputTally {
    /// Presses and releases of buttons and keys, and turns of the wheel.
    int inputs = 0;
    int characters = 0;
    int keys_down = 0;
};

/// The desktop window, with its OpenGL and ImGui contexts. One at a time.
class Window {
public:
    /// Without a size, one that suits the monitor. A window that is not `visible` is for drawing off screen.
    [[nodiscard]] static Result<std::unique_ptr<Window>> open(std::optional<WindowSize> size, bool visible);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// Sleeps until something happens or the seconds, which may be infinity, have passed.
    /// Returns whether anything happened.
    bool wait(double seconds);
    /// Ends a `wait`, from any thread.
    static void wake();

    void begin_frame();
    /// Draws what ImGui has gathered into the framebuffer that is bound.
    static void paint_frame();
    /// Ends the frame and puts it on screen, unless that is what the screen shows already. Returns whether it did.
    bool show_frame(bool textures_changed);

    [[nodiscard]] bool input_waiting() const { return !input_.empty(); }
    /// Each press takes a frame. While several wait, frames are not painted, so that slow ones do not delay them.
    [[nodiscard]] bool is_catching_up() const;
    [[nodiscard]] const InputTally& input_tally() const { return tally_; }
    [[nodiscard]] std::vector<std::filesystem::path> take_dropped_files() { return std::exchange(dropped_, {}); }
    /// Whether the desktop has asked for the window to close since the last call.
    [[nodiscard]] bool take_close_request();

    [[nodiscard]] WindowSize size() const;
    [[nodiscard]] glm::ivec2 pixels() const;
    /// Pixels for each unit of the window's size.
    [[nodiscard]] float density() const;
    /// How much larger than usual the desktop wants interfaces, beyond the density.
    [[nodiscard]] float desktop_scale() const;

    void set_title(const std::string& title);
    void hide();

private:
    explicit Window(GLFWwindow* handle);
    static Window& owner_of(GLFWwindow* handle);
    void take(const InputEvent& event);
    void listen();

    GLFWwindow* handle_;
    InputQueue input_;
    InputTally tally_;
    /// For each key position, what it meant in the keyboard layout when it was last pressed.
    std::map<int, int> key_meanings_;
    bool disturbed_ = false;
    std::vector<std::filesystem::path> dropped_;
    std::string title_;
    /// What ImGui gathered for the frame that is on screen. Empty when the desktop has lost that frame.
    std::string shown_;
    double shown_at_ = 0;
};

}  // namespace navscope::viewer
