#include "app/viewer/platform/imgui_versions.h"

#include <algorithm>
#include <array>
#include <bit>

#include <GLFW/glfw3.h>

#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#define NAVSCOPE_IMGUI_QUEUES_INPUT (IMGUI_VERSION_NUM >= 18700)
#define NAVSCOPE_IMGUI_DYNAMIC_FONTS (IMGUI_VERSION_NUM >= 19200)

namespace navscope::viewer {
namespace {

auto imgui_key(Key key) {
    const auto code = static_cast<int>(key);
#if NAVSCOPE_IMGUI_QUEUES_INPUT
    constexpr std::array named{ImGuiKey_Escape,     ImGuiKey_Enter,   ImGuiKey_Space,     ImGuiKey_LeftArrow,
                               ImGuiKey_RightArrow, ImGuiKey_Home,    ImGuiKey_End,       ImGuiKey_Delete,
                               ImGuiKey_Backspace,  ImGuiKey_UpArrow, ImGuiKey_DownArrow, ImGuiKey_F1,
                               ImGuiKey_F12,        ImGuiKey_PageUp,  ImGuiKey_PageDown};
    if (code < '0') return named[code - 1];
    return static_cast<ImGuiKey>(code < 'A' ? ImGuiKey_0 + (code - '0') : ImGuiKey_A + (code - 'A'));
#else
    constexpr std::array named{GLFW_KEY_ESCAPE,    GLFW_KEY_ENTER,   GLFW_KEY_SPACE,    GLFW_KEY_LEFT,
                               GLFW_KEY_RIGHT,     GLFW_KEY_HOME,    GLFW_KEY_END,      GLFW_KEY_DELETE,
                               GLFW_KEY_BACKSPACE, GLFW_KEY_UP,      GLFW_KEY_DOWN,     GLFW_KEY_F1,
                               GLFW_KEY_F12,       GLFW_KEY_PAGE_UP, GLFW_KEY_PAGE_DOWN};
    return code < '0' ? named[code - 1] : code;
#endif
}

}  // namespace

bool key_position_down(char us_letter) {
    return glfwGetKey(glfwGetCurrentContext(), us_letter) == GLFW_PRESS;
}

bool key_pressed(Key key, bool repeat) {
    return ImGui::IsKeyPressed(imgui_key(key), repeat);
}

ImTextureID texture_id(unsigned opengl_texture) {
    // A pointer in some versions and a 64-bit integer in others.
    return std::bit_cast<ImTextureID>(std::uintptr_t{opengl_texture});
}

void push_font(ImFont* font) {
#if NAVSCOPE_IMGUI_DYNAMIC_FONTS
    ImGui::PushFont(font, font->LegacySize);
#else
    ImGui::PushFont(font);
#endif
}

void upload_fonts() {
#if !NAVSCOPE_IMGUI_DYNAMIC_FONTS
    // The first call makes the back end's other objects. They must stay: 1.86 cannot make its buffers twice.
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
}

void start_glfw_back_end(GLFWwindow* window) {
    ImGui_ImplGlfw_InitForOpenGL(window, NAVSCOPE_IMGUI_QUEUES_INPUT);
}

void InputQueue::push(const InputEvent& event) {
    events_.push_back(event);
#if NAVSCOPE_IMGUI_QUEUES_INPUT
    // The back end follows the layout too, but misses the French 4 and 6, which type punctuation. ImGui drops repeats.
    if (event.kind == InputEvent::Kind::key && event.code >= '0' && event.code <= '9')
        ImGui::GetIO().AddKeyEvent(imgui_key(static_cast<Key>(event.code)), event.down);
#endif
}

#if NAVSCOPE_IMGUI_QUEUES_INPUT

void InputQueue::feed() {
    // One for each frame that ImGui's own queue may need, which keeps the window awake for as long.
    const auto changes_state = [](const InputEvent& event) { return event.kind != InputEvent::Kind::move; };
    const auto first = std::ranges::find_if(events_, changes_state);
    events_.erase(events_.begin(), first == events_.end() ? first : first + 1);
}

#else

void InputQueue::feed() {
    using Kind = InputEvent::Kind;
    // Moves, wheel turns and characters merge with their like. A button or a key has a frame to itself.
    while (!events_.empty()) {
        const InputEvent event = events_.front();
        events_.pop_front();
        apply(event);
        if (event.kind == Kind::button || event.kind == Kind::key) break;
        if (!events_.empty() && events_.front().kind != event.kind) break;
    }
    ImGuiIO& io = ImGui::GetIO();
    io.MousePos = mouse_;
    // After a slow frame, a key whose release is still in the queue would seem to have been held, and repeat.
    io.KeyRepeatDelay = events_.empty() ? 0.275F : FLT_MAX;
    for (int button = 0; button < ImGuiMouseButton_COUNT; ++button)
        io.MouseDown[button] = ((buttons_ >> button) & 1) != 0;
    io.KeyCtrl = io.KeysDown[GLFW_KEY_LEFT_CONTROL] || io.KeysDown[GLFW_KEY_RIGHT_CONTROL];
    io.KeyShift = io.KeysDown[GLFW_KEY_LEFT_SHIFT] || io.KeysDown[GLFW_KEY_RIGHT_SHIFT];
    io.KeyAlt = io.KeysDown[GLFW_KEY_LEFT_ALT] || io.KeysDown[GLFW_KEY_RIGHT_ALT];
}

void InputQueue::apply(const InputEvent& event) {
    ImGuiIO& io = ImGui::GetIO();
    switch (event.kind) {
        case InputEvent::Kind::move:
            mouse_ = event.value;
            break;
        case InputEvent::Kind::button:
            buttons_ = event.down ? buttons_ | (1U << event.code) : buttons_ & ~(1U << event.code);
            break;
        case InputEvent::Kind::key:
            if (event.code >= 0 && event.code <= GLFW_KEY_LAST) io.KeysDown[event.code] = event.down;
            break;
        case InputEvent::Kind::character:
            io.AddInputCharacter(event.code);
            break;
        case InputEvent::Kind::wheel:
            io.MouseWheelH += event.value.x;
            io.MouseWheel += event.value.y;
            break;
    }
}

#endif

std::size_t InputQueue::presses_waiting() const {
    return std::ranges::count_if(events_, [](const InputEvent& event) {
        return event.kind == InputEvent::Kind::button || event.kind == InputEvent::Kind::key;
    });
}

void close_menus() {
    ImGui::ClosePopupsExceptModals();
}

}  // namespace navscope::viewer
