#pragma once

#include <filesystem>
#include <optional>

#include "core/base/platform.h"
#include "core/base/result.h"
#include "core/project/project.h"

namespace navscope {

/// One window's unsaved work on one file. It is a project file in a folder of the user's own, so that it can be written
/// when the level's folder cannot. Each window has its own copy and holds a lock on it, so a copy that is not locked
/// was left by a crash.
class Autosave {
public:
    /// `file` is the project or the bare scene that was opened. Nothing is written yet.
    Autosave(const std::filesystem::path& folder, const std::filesystem::path& file);

    /// The newest readable copy of `file` that no running window owns. The result owns it.
    [[nodiscard]] static std::optional<Autosave> take_abandoned(const std::filesystem::path& folder,
                                                                const std::filesystem::path& file);

    [[nodiscard]] Result<void> write(const Project& project);
    [[nodiscard]] std::optional<Project> read() const;
    /// Whether the file has been written since this copy was.
    [[nodiscard]] bool is_older_than(const std::filesystem::path& file) const;
    /// For when the work is saved or given up. It can be written again afterwards.
    void discard();

private:
    explicit Autosave(std::filesystem::path copy);

    [[nodiscard]] std::filesystem::path lock_file() const;

    std::filesystem::path copy_;
    FileLock lock_;
};

}  // namespace navscope
