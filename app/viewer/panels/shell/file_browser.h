#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "app/viewer/model/document/document.h"
#include "app/viewer/workspace.h"

namespace navscope::viewer {

/// A dialogue that lists folders, and the files that can be opened or saved over. The desktop's own is used if there is
/// one.
class FileBrowser {
public:
    /// Comes up when `Requests::browse` asks, in the folder of the open file.
    void draw(Workspace& workspace);
    [[nodiscard]] bool showing() const { return showing_; }

private:
    struct Entry {
        std::string name;
        bool is_folder = false;
        std::uintmax_t bytes = 0;
    };

    void show(const Document& document, const Browse& browse);
    [[nodiscard]] std::vector<std::string_view> extensions() const;
    void enter(const std::filesystem::path& folder);
    /// Enters a folder, or asks for the file to be used. Returns whether the dialogue has ended.
    bool choose(Workspace& workspace, const std::filesystem::path& path);
    /// Returns false when this dialogue must go on, as when adding the extension names a file that exists.
    bool ask_desktop(Workspace& workspace);
    /// Returns what was double-clicked, or an empty string.
    std::string draw_entries(Controls& controls);

    Browse browse_;
    /// They stay as they were for the next export.
    ExportChoices export_choices_;
    bool showing_ = false;
    double shown_at_ = -infinity;
    std::filesystem::path folder_;
    std::vector<Entry> entries_;
    /// Why the folder could not be listed.
    std::string problem_;
    /// A name in the folder, or any path.
    std::string typed_;
    /// The file that the user has been warned would be saved over.
    std::filesystem::path to_replace_;
};

}  // namespace navscope::viewer
