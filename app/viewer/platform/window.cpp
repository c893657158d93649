#include "app/viewer/platform/window.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <span>

#include <GLFW/glfw3.h>
#include <glad/gl.h>

#include <fmt/format.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include "app/viewer/platform/keyboard_layout.h"
#include "core/base/platform.h"

namespace navscope::viewer {
namespace {

tl::unexpected<Error> give_up(std::string_view what, std::string_view remedy) {
    const char* reason = nullptr;
    glfwGetError(&reason);
    std::string message = fmt::format("{} ({}). {}", what, reason != nullptr ? reason : "no reason given", remedy);
    glfwTerminate();
    return fail(std::move(message));
}

std::string bytes_of(const ImDrawData& frame) {
    std::string bytes;
    const auto append = [&]<class Part>(const ImVector<Part>& parts) {
        const std::size_t start = bytes.size();
        bytes.resize(start + parts.size_in_bytes());
        if (!parts.empty()) std::memcpy(&bytes[start], parts.Data, parts.size_in_bytes());
    };
    for (int index = 0; index < frame.CmdListsCount; ++index) {
        append(frame.CmdLists[index]->CmdBuffer);
        append(frame.CmdLists[index]->VtxBuffer);
        append(frame.CmdLists[index]->IdxBuffer);
    }
    return bytes;
}

WindowSize size_for_monitor() {
    GLFWmonitor* monitor = glfwGetPrimaryMonitor();
    glm::ivec2 area{0};
    if (monitor != nullptr) glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &area.x, &area.y);
    if (area.x <= 0 || area.y <= 0) return {1280, 720};
    return {std::min(area.x, std::max(1280, area.x * 5 / 6)), std::min(area.y, std::max(720, area.y * 5 / 6))};
}

}  // namespace

Result<std::unique_ptr<Window>> Window::open(std::optional<WindowSize> size, bool visible) {
    if (glfwInit() == GLFW_FALSE) {
        return give_up("Cannot open a window", "With no display, put xvfb-run in front and add --screenshot FILE.png.");
    }
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    // By this the desktop finds the program's entry and icon.
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "navscope");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "navscope");
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_VISIBLE, visible ? GLFW_TRUE : GLFW_FALSE);
    const WindowSize chosen = size ? *size : size_for_monitor();
    GLFWwindow* handle = glfwCreateWindow(chosen.width, chosen.height, "navscope", nullptr, nullptr);
    glfwMakeContextCurrent(handle);
    if (handle == nullptr || gladLoadGL(glfwGetProcAddress) == 0) {
        return give_up("The window needs OpenGL 3.3", "To use Mesa's software driver, set LIBGL_ALWAYS_SOFTWARE=1.");
    }
    glfwSwapInterval(1);
    return std::unique_ptr<Window>(new Window(handle));
}

Window::Window(GLFWwindow* handle) : handle_(handle) {
    listen();
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    // A blinking cursor would keep the window from sleeping.
    io.ConfigInputTextCursorBlink = false;
    io.ConfigDragClickToInputText = true;
    start_glfw_back_end(handle_);
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Window::~Window() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
    glfwTerminate();
}

Window& Window::owner_of(GLFWwindow* handle) {
    Window& window = *static_cast<Window*>(glfwGetWindowUserPointer(handle));
    window.disturbed_ = true;
    return window;
}

void Window::take(const InputEvent& event) {
    input_.push(event);
    if (event.kind == InputEvent::Kind::move) return;
    ++(event.kind == InputEvent::Kind::character ? tally_.characters : tally_.inputs);
    if (event.kind == InputEvent::Kind::key) tally_.keys_down += event.down ? 1 : -1;
}

void Window::listen() {
    using Kind = InputEvent::Kind;
    glfwSetWindowUserPointer(handle_, this);
    glfwSetCursorPosCallback(handle_, [](GLFWwindow* handle, double x, double y) {
        owner_of(handle).take({.kind = Kind::move, .value = {static_cast<float>(x), static_cast<float>(y)}});
    });
    glfwSetCursorEnterCallback(handle_, [](GLFWwindow* handle, int entered) {
        // A drag goes on outside the window.
        bool dragging = false;
        for (int button = 0; button < 3; ++button) dragging |= glfwGetMouseButton(handle, button) == GLFW_PRESS;
        if (dragging) return;
        glm::dvec2 position{-FLT_MAX};
        if (entered != 0) glfwGetCursorPos(handle, &position.x, &position.y);
        const glm::vec2 floats(position);
        owner_of(handle).take({.kind = Kind::move, .value = {floats.x, floats.y}});
    });
    glfwSetMouseButtonCallback(handle_, [](GLFWwindow* handle, int button, int action, int) {
        owner_of(handle).take({Kind::button, button, action == GLFW_PRESS});
    });
    glfwSetKeyCallback(handle_, [](GLFWwindow* handle, int key, int, int action, int) {
        Window& window = owner_of(handle);
        // The layout may change while a key is held, and the release must match the press.
        int& meaning = window.key_meanings_[key];
        if (action == GLFW_PRESS) meaning = key_in_layout(key);
        if (action != GLFW_REPEAT) window.take({Kind::key, meaning, action == GLFW_PRESS});
    });
    glfwSetCharCallback(handle_, [](GLFWwindow* handle, unsigned character) {
        owner_of(handle).take({Kind::character, static_cast<int>(character)});
    });
    glfwSetScrollCallback(handle_, [](GLFWwindow* handle, double x, double y) {
        owner_of(handle).take({.kind = Kind::wheel, .value = {static_cast<float>(x), static_cast<float>(y)}});
    });
    glfwSetDropCallback(handle_, [](GLFWwindow* handle, int count, const char** files) {
        std::vector<std::filesystem::path>& dropped = owner_of(handle).dropped_;
        dropped.clear();
        for (const char* file : std::span(files, count)) dropped.push_back(path_of(file));
    });
    glfwSetWindowRefreshCallback(handle_, [](GLFWwindow* handle) { owner_of(handle).shown_.clear(); });
    glfwSetFramebufferSizeCallback(handle_, [](GLFWwindow* handle, int, int) { owner_of(handle).shown_.clear(); });
}

bool Window::wait(double seconds) {
    if (seconds <= 0) {
        glfwPollEvents();
    } else if (std::isinf(seconds)) {
        glfwWaitEvents();
    } else {
        glfwWaitEventsTimeout(seconds);
    }
    return std::exchange(disturbed_, false);
}

void Window::wake() {
    glfwPostEmptyEvent();
}

void Window::begin_frame() {
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    input_.feed();
    ImGui::NewFrame();
}

void Window::paint_frame() {
    ImGui::Render();
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

bool Window::is_catching_up() const {
    constexpr std::size_t most_waiting = 2;
    constexpr double longest_without_picture = 0.5;
    return input_.presses_waiting() > most_waiting && glfwGetTime() < shown_at_ + longest_without_picture;
}

bool Window::show_frame(bool textures_changed) {
    ImGui::Render();
    std::string gathered = bytes_of(*ImGui::GetDrawData());
    if (!textures_changed && gathered == shown_) return false;
    shown_ = std::move(gathered);
    paint_frame();
    glfwSwapBuffers(handle_);
    shown_at_ = glfwGetTime();
    return true;
}

bool Window::take_close_request() {
    const bool requested = glfwWindowShouldClose(handle_) != 0;
    glfwSetWindowShouldClose(handle_, GLFW_FALSE);
    return requested;
}

WindowSize Window::size() const {
    WindowSize size;
    glfwGetWindowSize(handle_, &size.width, &size.height);
    return size;
}

glm::ivec2 Window::pixels() const {
    glm::ivec2 pixels{0};
    glfwGetFramebufferSize(handle_, &pixels.x, &pixels.y);
    return pixels;
}

float Window::density() const {
    const int width = size().width;
    return width > 0 ? std::max(1.0F, static_cast<float>(pixels().x) / static_cast<float>(width)) : 1;
}

float Window::desktop_scale() const {
    float scale = 1;
    glfwGetWindowContentScale(handle_, &scale, nullptr);
    // In quarters, so that a monitor that claims 100 dots an inch does not blur everything.
    return std::max(1.0F, std::round(scale / density() * 4) / 4);
}

void Window::set_title(const std::string& title) {
    if (title == title_) return;
    title_ = title;
    glfwSetWindowTitle(handle_, title.c_str());
}

void Window::hide() {
    glfwHideWindow(handle_);
}

}  // namespace navscope::viewer
