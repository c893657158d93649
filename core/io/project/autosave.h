#pragma once

#include <filesystem>
#include <optional>

#include "core/base/result.h"
#include "core/project/project.h"

namespace navscope {

/// The unsaved work on one file, kept as a project file in a folder of the user's own, so that it can be written when
/// the level's folder cannot. It is discarded when the work is saved or given up; one that is found means a crash.
class Autosave {
public:
    /// `file` is the project or the bare scene that was opened.
    Autosave(const std::filesystem::path& folder, const std::filesystem::path& file);

    [[nodiscard]] Result<void> write(const Project& project) const;
    [[nodiscard]] std::optional<Project> read() const;
    void discard() const;

private:
    std::filesystem::path copy_;
};

}  // namespace navscope
