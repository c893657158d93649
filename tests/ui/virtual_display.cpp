#include "tests/ui/virtual_display.h"

#include <array>
#include <fstream>
#include <stdexcept>

#include <fmt/format.h>

namespace navscope {

VirtualDisplay::VirtualDisplay(glm::ivec2 size) {
    // The server takes a free number, and writes it out when it is ready.
    const std::filesystem::path number_file = folder_.path() / "number";
    server_.emplace(std::vector<std::string>{
        "sh", "-c", R"(exec Xvfb -displayfd 3 -nolisten tcp -noreset -screen 0 "$1" -fbdir "$2" 3>"$3" 2>/dev/null)",
        "sh", fmt::format("{}x{}x24", size.x, size.y), folder_.path(), number_file});
    std::string number;
    const auto ready = [&] { return std::getline(std::ifstream(number_file), number).good(); };
    if (!eventually([&] { return ready() || server_->exit_code(); }) || !ready()) {
        throw std::runtime_error("Xvfb did not start; is the package xvfb installed?");
    }
    variable_ = "DISPLAY=:" + number;
}

void VirtualDisplay::xdotool(std::vector<std::string> words) const {
    words.insert(words.begin(), "xdotool");
    if (Process(words, {variable_}).wait() != 0) throw std::runtime_error("xdotool failed to " + words[1]);
}

Pixel VirtualDisplay::pixel(glm::ivec2 at) const {
    // The server keeps its screen in this file, as an X window dump.
    std::ifstream screen(folder_.path() / "Xvfb_screen0", std::ios::binary);
    const auto bytes_at = [&](std::streamoff offset) {
        screen.seekg(offset);
        const std::array bytes{screen.get(), screen.get(), screen.get(), screen.get()};
        if (!screen || at.x < 0 || at.y < 0) throw std::runtime_error(fmt::format("no pixel at {}, {}", at.x, at.y));
        return bytes;
    };
    const auto header_field = [&](int index) {
        std::streamoff value = 0;
        for (const int byte : bytes_at(4 * index)) value = value * 256 + byte;
        return value;
    };
    constexpr int header_size = 0;
    constexpr int bytes_per_row = 12;
    constexpr int palette_entries = 19;
    const std::streamoff first_row = header_field(header_size) + 12 * header_field(palette_entries);
    const auto bytes = bytes_at(first_row + at.y * header_field(bytes_per_row) + 4 * at.x);
    return {bytes[2], bytes[1], bytes[0]};
}

}  // namespace navscope
