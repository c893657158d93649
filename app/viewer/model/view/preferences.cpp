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
constexpr std::size_t most_views = 100;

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

std::optional<double> length_in(const json& value) {
    return value.is_number() && std::abs(value.get<double>()) <= 10.0 * world_limit ? std::optional(value.get<double>())
                                                                                    : std::nullopt;
}

std::optional<Vec3> point_in(const json& list) {
    if (!list.is_array() || list.size() != 3 ||
        !std::ranges::all_of(list, [](const json& it) { return length_in(it).has_value(); }))
        return std::nullopt;
    return glm::clamp(Vec3{list[0].get<double>(), list[1].get<double>(), list[2].get<double>()}, -1.0 * world_limit,
                      1.0 * world_limit);
}

void read_view(const json& saved, Preferences& preferences) {
    const auto number = [&](const char* key) { return length_in(member(saved, key)); };
    const std::optional<Vec3> at = point_in(member(saved, "at"));
    if (!at || !member(saved, "file").is_string() || preferences.views.size() == most_views) return;
    const Bookmark bookmark{.at = *at,
                            .distance = std::max(number("distance").value_or(30), 0.05),
                            .yaw_degrees = number("yaw").value_or(0),
                            .pitch_degrees = std::clamp(number("pitch").value_or(45), -90.0, 90.0),
                            .top_view = member(saved, "top_view") == true,
                            .cut_above = number("cut_above"),
                            .cut_below = number("cut_below")};
    preferences.views.emplace_back(
        path_of(saved["file"].get<std::string>()),
        RememberedView{bookmark, member(saved, "hides_below") == true, point_in(member(saved, "start")),
                       point_in(member(saved, "goal")), number("level_size").value_or(0)});
}

json remembered_json(const std::filesystem::path& file, const RememberedView& view) {
    const auto point = [](const std::optional<Vec3>& at) { return at ? json{at->x, at->y, at->z} : json(); };
    const auto number = [](const std::optional<double>& value) { return value ? json(*value) : json(); };
    const Bookmark& bookmark = view.bookmark;
    return {{"file", file.string()},
            {"at", point(bookmark.at)},
            {"distance", bookmark.distance},
            {"yaw", bookmark.yaw_degrees},
            {"pitch", bookmark.pitch_degrees},
            {"top_view", bookmark.top_view},
            {"cut_above", number(bookmark.cut_above)},
            {"cut_below", number(bookmark.cut_below)},
            {"hides_below", view.hides_below},
            {"start", point(view.start)},
            {"goal", point(view.goal)},
            {"level_size", view.level_size}};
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

void Preferences::remember_view(const RememberedView& view) {
    if (recent_files.empty()) return;
    if (views.empty() || views.front().first != recent_files.front()) {
        std::erase_if(views, [&](const auto& entry) { return entry.first == recent_files.front(); });
        views.insert(views.begin(), {recent_files.front(), {}});
        views.resize(std::min(views.size(), most_views));
    }
    views.front().second = view;
}

const RememberedView* Preferences::remembered_view() const {
    for (const auto& [file, view] : views) {
        if (!recent_files.empty() && file == recent_files.front()) return &view;
    }
    return nullptr;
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
        if (preferences.recent_files.size() < most_recent_files) preferences.recent_files.push_back(path_of(recent));
    }
    for (const json& view : member(saved, "views")) read_view(view, preferences);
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
    for (const auto& [level, view] : preferences.views) saved["views"].push_back(remembered_json(level, view));
    if (preferences.scale) saved["scale"] = *preferences.scale;
    for (const std::filesystem::path& recent : preferences.recent_files)
        saved["recent_files"].push_back(recent.string());

    std::error_code ignored;  // A folder that cannot be made shows as a failure to write.
    std::filesystem::create_directories(file.parent_path(), ignored);
    return write_bytes(file, saved.dump(2, ' ', false, json::error_handler_t::replace) + "\n");
}

}  // namespace navscope::viewer
