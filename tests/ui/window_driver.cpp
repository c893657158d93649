#include "tests/ui/window_driver.h"

#include <fstream>
#include <sstream>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>
#include <glm/mat4x4.hpp>

namespace navscope {

void WindowDriver::launch(std::vector<std::string> words, const std::vector<std::string>& environment) {
    program_.reset();
    std::filesystem::remove(folder.path() / "state.json");
    words.insert(words.begin(), {program_file, "view", "--size", "1280x720"});
    std::vector<std::string> variables{display.variable(), "XDG_CONFIG_HOME=" + folder.path().string(),
                                       "NAVSCOPE_STATE_FILE=" + (folder.path() / "state.json").string(),
                                       "NAVSCOPE_SCALE=1", "XDG_CURRENT_DESKTOP="};
    variables.insert(variables.end(), environment.begin(), environment.end());
    program_.emplace(words, variables);
    wait_until_idle();
}

int WindowDriver::quit() {
    display.xdotool({"key", "ctrl+q"});
    return program_->wait();
}

int WindowDriver::quit_by(const std::string& name) {
    move_to(widget(name));
    display.xdotool({"click", "1"});
    return program_->wait();
}

void WindowDriver::wait_until(const std::string& what, const std::function<bool()>& condition) {
    const bool ended = eventually([&] {
        std::ostringstream text;
        text << std::ifstream(folder.path() / "state.json").rdbuf();
        if (std::exchange(state_text_, text.str()) != text.view())
            state_ = nlohmann::json::parse(state_text_, nullptr, false);
        return program_->exit_code() || (state_.is_object() && condition());
    });
    if (const std::optional<int> code = program_->exit_code()) {
        throw std::runtime_error(fmt::format("the program ended with code {} while waiting for {}", *code, what));
    }
    if (!ended) throw std::runtime_error(fmt::format("gave up waiting for {}; the state is {}", what, state_.dump()));
}

void WindowDriver::wait_until_idle() {
    wait_until("the window to be idle", [&] { return state_["settled"] == true && state_["working"] == false; });
}

Vec2 WindowDriver::widget(const std::string& name, Vec2 fraction) const {
    if (!shows(name)) throw std::runtime_error(fmt::format("no widget {} among {}", name, state_["widgets"].dump()));
    const auto area = state_["widgets"][name].get<std::vector<double>>();
    return Vec2{area[0], area[1]} + Vec2{area[2], area[3]} * fraction;
}

Vec2 WindowDriver::on_screen(const Vec3& point) const {
    const nlohmann::json& view = state_["view"];
    glm::dmat4 clip_from_eye{1};
    for (int index = 0; index < 16; ++index) clip_from_eye[index / 4][index % 4] = view["clip_from_eye"][index];
    const glm::dvec4 clip = clip_from_eye * glm::dvec4(point - point_of(view["eye"]), 1);
    return widget("View", (Vec2{clip.x, -clip.y} / clip.w + 1.0) / 2.0);
}

void WindowDriver::send(const std::vector<std::string>& words, int inputs) {
    const int expected = state_["inputs"].get<int>() + inputs;
    display.xdotool(words);
    wait_until(words.front() + " " + words.back(),
               [&] { return state_["inputs"] >= expected && state_["settled"] == true; });
}

void WindowDriver::move_to(Vec2 position) {
    const glm::ivec2 pixel = glm::round(position);
    display.xdotool({"mousemove", std::to_string(pixel.x), std::to_string(pixel.y)});
    wait_until("the mouse to arrive",
               [&] { return state_["mouse"] == nlohmann::json{pixel.x, pixel.y} && state_["settled"] == true; });
}

void WindowDriver::press(Button button) {
    send({"mousedown", std::to_string(static_cast<int>(button))}, 1);
}

void WindowDriver::release(Button button) {
    send({"mouseup", std::to_string(static_cast<int>(button))}, 1);
}

void WindowDriver::click(Vec2 position, Button button) {
    move_to(position);
    send({"click", "--delay", "0", std::to_string(static_cast<int>(button))}, button >= Button::wheel_up ? 1 : 2);
}

void WindowDriver::drag(Vec2 from, Vec2 to, Button button) {
    move_to(from);
    press(button);
    move_to((from + to) / 2.0);
    move_to(to);
    release(button);
}

void WindowDriver::holding(const std::string& key_name, const std::function<void()>& actions) {
    send({"keydown", key_name}, 1);
    actions();
    send({"keyup", key_name}, 1);
}

void WindowDriver::key(const std::string& key_name) {
    send({"key", key_name}, 2);
}

void WindowDriver::enter_text(const std::string& text) {
    // Capitals add presses of Shift, so the count of inputs cannot tell when the last letter has arrived.
    const int expected = state_["characters"].get<int>() + static_cast<int>(text.size());
    display.xdotool({"type", "--delay", "1", "--", text});
    wait_until("the text", [&] {
        return state_["characters"] >= expected && state_["keys_down"] == 0 && state_["settled"] == true;
    });
    key("Return");
}

void WindowDriver::set_slider(const std::string& name, const std::string& value) {
    holding("Control_L", [&] { click(name); });
    enter_text(value);
}

testing::AssertionResult WindowDriver::looks(Vec2 position, bool (*test)(Pixel)) const {
    Pixel pixel{0};
    const auto passes = [&] {
        pixel = display.pixel(position);
        return test(pixel);
    };
    if (eventually(passes)) return testing::AssertionSuccess();
    return testing::AssertionFailure() << fmt::format("the pixel at {:.0f}, {:.0f} is {}, {}, {}", position.x,
                                                      position.y, pixel.x, pixel.y, pixel.z);
}

Vec3 point_of(const nlohmann::json& numbers) {
    return {numbers.at(0).get<double>(), numbers.at(1).get<double>(), numbers.at(2).get<double>()};
}

bool like_mesh(Pixel pixel) {
    return pixel.z > 80 && pixel.z > pixel.x + 45 && pixel.z > pixel.y + 10;
}

bool like_level(Pixel pixel) {
    return pixel.x > 60 && std::abs(pixel.x - pixel.y) < 12 && std::abs(pixel.x - pixel.z) < 12;
}

bool like_path(Pixel pixel) {
    return pixel.x > 200 && pixel.y > 160 && pixel.z < 110;
}

bool like_sky(Pixel pixel) {
    return pixel.x < 50 && pixel.y < 55 && pixel.z < 65;
}

}  // namespace navscope
