#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "app/viewer/workspace.h"

namespace navscope::viewer {

/// A dialogue that lists folders and the files that can be opened.
class FileBrowser {
public:
    /// Starts in the folder of `near_file`, or in the working folder.
    void show(const std::filesystem::path& near_file);
    void draw(Workspace& workspace);

private:
    struct Entry {
        std::string name;
        bool is_folder = false;
        std::uintmax_t bytes = 0;
    };

    void enter(const std::filesystem::path& folder);
    /// Enters a folder, or asks for a file to be opened and closes the dialogue.
    void choose(Workspace& workspace, const std::filesystem::path& path);
    /// Returns what was double-clicked, or an empty string.
    std::string draw_entries(Controls& controls);

    bool showing_ = false;
    double shown_at_ = -infinity;
    std::filesystem::path folder_;
    std::vector<Entry> entries_;
    /// Why the folder could not be listed.
    std::string problem_;
    /// A name in the folder, or any path.
    std::string typed_;
};

}  // namespace navscope::viewer
