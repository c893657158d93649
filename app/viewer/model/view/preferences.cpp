#include "app/viewer/model/view/preferences.h"

#include <algorithm>
#include <fstream>

#include <nlohmann/json.hpp>

#include "core/base/platform.h"
#include "core/io/file.h"

namespace navscope::viewer {
namespace {

using nlohmann::json;

constexpr int version = 1;
constexpr std::size_t most_recent_files = 10;

const json& member(const json& object, const char* key) {
    static const json absent;
    return object.contains(key) ? object[key] : absent;
}

std::optional<float> number_within(const json& value, float low, float high) {
    if (!value.is_number() || value.get<double>() < low || value.get<double>() > high) return std::nullopt;
    return value.get<float>();
}

std::vector<std::string> strings_in(const json& list) {
    std::vector<std::string> strings;
    for (const json& item : list) {
        if (item.is_string()) strings.push_back(item.get<std::string>());
    }
    return strings;
}

void read_dock(const json& saved, DockLayout& dock) {
    dock.size = number_within(member(saved, "size"), 50, 4000).value_or(dock.size);
    dock.open = member(saved, "open") != false;
}

json dock_json(const DockLayout& dock) {
    return {{"size", dock.size}, {"open", dock.open}};
}

}  // namespace

void Layout::show(const Tab& wanted) {
    tab = wanted.title;
    bottom = {.size = std::max(bottom.size, wanted.height)};
}

void Preferences::add_recent_file(const std::filesystem::path& file) {
    std::error_code error;
    const std::filesystem::path absolute = std::filesystem::absolute(file, error).lexically_normal();
    if (error) return;
    std::erase(recent_files, absolute);
    recent_files.insert(recent_files.begin(), absolute);
    recent_files.resize(std::min(recent_files.size(), most_recent_files));
}

std::optional<std::filesystem::path> preferences_file() {
    const std::optional<std::filesystem::path> folder = settings_folder();
    return folder ? std::optional(*folder / "navscope/window.json") : std::nullopt;
}

Preferences read_preferences(const std::filesystem::path& file) {
    Preferences preferences;
    std::error_code error;
    if (!std::filesystem::is_regular_file(file, error)) return preferences;
    const json saved = json::parse(std::ifstream(file), nullptr, false);
    if (member(saved, "version") != version) return preferences;

    Layout& layout = preferences.layout;
    read_dock(member(saved, "left"), layout.left);
    read_dock(member(saved, "right"), layout.right);
    read_dock(member(saved, "bottom"), layout.bottom);
    if (member(saved, "folded").is_array()) layout.folded = strings_in(saved["folded"]);
    if (member(saved, "tab").is_string()) layout.tab = saved["tab"].get<std::string>();

    const auto width = number_within(member(saved, "width"), 320, 16384);
    const auto height = number_within(member(saved, "height"), 240, 16384);
    if (width && height) preferences.window = WindowSize{static_cast<int>(*width), static_cast<int>(*height)};
    preferences.scale = number_within(member(saved, "scale"), Preferences::smallest_scale, Preferences::largest_scale);
    preferences.welcome = member(saved, "welcome") != false;
    for (const std::string& recent : strings_in(member(saved, "recent_files"))) {
        if (preferences.recent_files.size() < most_recent_files) preferences.recent_files.emplace_back(recent);
    }
    return preferences;
}

Result<void> write_preferences(const Preferences& preferences, const std::filesystem::path& file) {
    const Layout& layout = preferences.layout;
    json saved{{"version", version},
               {"left", dock_json(layout.left)},
               {"right", dock_json(layout.right)},
               {"bottom", dock_json(layout.bottom)},
               {"folded", layout.folded},
               {"tab", layout.tab},
               {"welcome", preferences.welcome},
               {"recent_files", json::array()}};
    if (preferences.window) {
        saved["width"] = preferences.window->width;
        saved["height"] = preferences.window->height;
    }
    if (preferences.scale) saved["scale"] = *preferences.scale;
    for (const std::filesystem::path& recent : preferences.recent_files)
        saved["recent_files"].push_back(recent.string());

    std::error_code ignored;  // A folder that cannot be made shows as a failure to write.
    std::filesystem::create_directories(file.parent_path(), ignored);
    return write_bytes(file, saved.dump(2, ' ', false, json::error_handler_t::replace) + "\n");
}

}  // namespace navscope::viewer
