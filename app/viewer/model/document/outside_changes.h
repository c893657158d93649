#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "app/viewer/model/document/document.h"
#include "app/viewer/model/document/file_watcher.h"
#include "app/viewer/model/jobs/latest_job.h"
#include "app/viewer/model/messages.h"
#include "core/base/executor.h"

namespace navscope::viewer {

/// Applies the flags of the command line to a project that has been read. May be empty.
using ApplyFlags = std::function<void(Project&)>;

/// What a file held at one moment.
struct FileVersion {
    FileStamp stamp;
    /// Only of a project file, and absent when it could not be read.
    std::optional<std::string> bytes;
    Result<Project> project;

    [[nodiscard]] static FileVersion read(const std::filesystem::path& file, const ApplyFlags& apply_flags,
                                          const Progress* progress = nullptr);
};

/// Notices when another program changes the project's file, as `git pull` does. With no unsaved edits it reloads
/// the project. Otherwise the user chooses a version, and the other one is kept as a file beside the project.
class OutsideChanges {
public:
    /// `wake` is called on another thread when `update` has something to do.
    OutsideChanges(Document& document, Messages& messages, const std::function<void()>& wake)
        : document_(&document), messages_(&messages), watcher_(wake), reader_(wake) {}

    /// The document has just been read from its file, or saved to it.
    void follow(const FileVersion& known, ApplyFlags apply_flags = {});
    /// Returns whether there is something new to draw.
    bool update(const Requests& requests);
    /// Reads the file now. When saving would lose a change to it, asks the user and returns false.
    [[nodiscard]] bool may_overwrite();

    /// The version that the user is being asked about, or null.
    [[nodiscard]] const FileVersion* question() const { return asks_ ? &*changed_ : nullptr; }

private:
    /// Returns whether it differs from the version that the document came from.
    bool note(FileVersion version);
    void keep_own_version();
    void load_changed_version();

    Document* document_;
    Messages* messages_;
    ApplyFlags apply_flags_;
    std::optional<std::string> known_bytes_;
    std::optional<FileVersion> changed_;
    bool asks_ = false;
    FileWatcher watcher_;
    LatestJob<FileVersion> reader_;
};

}  // namespace navscope::viewer
