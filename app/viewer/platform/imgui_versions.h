// All that differs between the versions of Dear ImGui, from 1.86 to 1.92.
#pragma once

#include <cstdint>
#include <deque>

#include <imgui.h>

struct GLFWwindow;

namespace navscope::viewer {

/// A letter or digit key is named by its capital: `Key{'F'}`.
enum class Key : std::uint8_t {
    escape = 1,
    enter,
    space,
    left,
    right,
    home,
    end,
    erase,
    backspace,
    up,
    down,
    f1,
    f12,
    page_up,
    page_down
};

/// For movement: whether the key is held that has this letter on a US keyboard. So W, A, S and D keep their positions.
[[nodiscard]] bool key_position_down(char us_letter);
/// For shortcuts: a letter means the key that types it in the user's keyboard layout.
[[nodiscard]] bool key_pressed(Key key, bool repeat = false);

[[nodiscard]] ImTextureID texture_id(unsigned opengl_texture);
void push_font(ImFont* font);
/// Call between frames, after changing the fonts.
void upload_fonts();

struct InputEvent {
    enum class Kind : std::uint8_t { move, button, key, character, wheel };

    Kind kind = Kind::move;
    /// GLFW's number for the button or key, or the character.
    int code = 0;
    bool down = false;
    ImVec2 value;
};

/// Hands input to ImGui so that none is lost or reordered, however slow the frames are: a Shift-click that is over
/// before the next frame is still a Shift-click where it was made. ImGui 1.86 has no queue of its own.
class InputQueue {
public:
    void push(const InputEvent& event);
    [[nodiscard]] bool empty() const { return events_.empty(); }

    /// Call after the back end's `NewFrame` and before ImGui's.
    void feed();
    /// Counts releases too.
    [[nodiscard]] std::size_t presses_waiting() const;

private:
    void apply(const InputEvent& event);

    std::deque<InputEvent> events_;
    ImVec2 mouse_{-FLT_MAX, -FLT_MAX};
    unsigned buttons_ = 0;
};

/// Closes every popup that is not modal, which ImGui does on Escape only when it also takes the arrow keys.
void close_menus();

/// Starts ImGui's GLFW back end. Set the window's callbacks first: newer versions take input themselves and pass it on.
void start_glfw_back_end(GLFWwindow* window);

}  // namespace navscope::viewer
