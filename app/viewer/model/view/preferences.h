#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "app/viewer/model/view/bookmarks.h"
#include "app/viewer/window_size.h"
#include "core/base/result.h"

namespace navscope::viewer {

/// One of the areas beside the 3D view.
struct DockLayout {
    /// Its width or height before the interface scale.
    float size = 0;
    bool open = true;

    bool operator==(const DockLayout&) const = default;
};

/// A bottom panel that other parts of the window send the user to.
struct Tab {
    const char* title;
    /// What it needs to be read, before the interface scale.
    float height;
};

/// Enough for seven rows of a table.
constexpr float table_tab_height = 244;
constexpr Tab path_tab{"Path", 0};
constexpr Tab reach_tab{"Reach", 176};
constexpr Tab why_tab{"Why", 176};
constexpr Tab crowd_tab{"Crowd", 208};
constexpr Tab findings_tab{"Findings", table_tab_height};

struct Layout {
    DockLayout left{216};
    DockLayout right{314};
    DockLayout bottom{156};
    /// The titles of the side panels that are folded away.
    std::vector<std::string> folded{"Import"};
    /// The title of the bottom panel in front.
    std::string tab = path_tab.title;
    /// By layer: the tab that was last in front. It is not saved.
    std::map<std::string, std::string> last_tabs;

    void show(const Tab& wanted);
    bool operator==(const Layout&) const = default;
};

/// What the window remembers between runs.
struct Preferences {
    static constexpr float smallest_scale = 0.5F;
    static constexpr float largest_scale = 4;

    Layout layout;
    /// When absent, one that suits the monitor.
    std::optional<WindowSize> window;
    /// When absent, the monitor's own.
    std::optional<float> scale;
    /// Whether a start with no file shows the welcome screen.
    bool welcome = true;
    /// Absolute, newest first.
    std::vector<std::filesystem::path> recent_files;

    /// By absolute file, newest first.
    std::vector<std::pair<std::filesystem::path, RememberedView>> views;

    void add_recent_file(const std::filesystem::path& file);
    /// These two are about the first of the recent files.
    void remember_view(const RememberedView& view);
    [[nodiscard]] const RememberedView* remembered_view() const;
};

/// Under XDG_CONFIG_HOME or ~/.config; nothing when the environment names neither.
[[nodiscard]] std::optional<std::filesystem::path> preferences_file();

/// Whatever is missing, damaged, out of range or of another version takes its default.
[[nodiscard]] Preferences read_preferences(const std::filesystem::path& file);

[[nodiscard]] Result<void> write_preferences(const Preferences& preferences, const std::filesystem::path& file);

}  // namespace navscope::viewer
