#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>

#include "app/viewer/model/document/outside_changes.h"
#include "app/viewer/model/jobs/level_loading.h"
#include "core/project/saved_run.h"

namespace navscope::viewer {

/// Opens, saves and closes the document, and asks the user before anything would be lost.
class DocumentFiles {
public:
    /// What came with a file that has become the document.
    struct Opened {
        LoadedLevel level;
        std::optional<SavedRun> run;
        std::size_t agent_type = 0;
    };
    struct News {
        std::optional<Opened> opened;
        bool saved = false;
        /// Another program has changed the file; and the document has taken that change.
        bool changed_outside = false;
        bool reloaded = false;
    };

    /// `wake` is called on another thread when `update` has something to do.
    DocumentFiles(Document& document, Messages& messages, const std::function<void()>& wake)
        : document_(&document), messages_(&messages), outside_(document, messages, wake), loader_(wake) {}

    /// Nothing changes unless the file loads, or is a project that lacks only a scene file. That opens with an empty
    /// level, so that the user can find the file.
    void open(const std::filesystem::path& file, const ApplyFlags& apply_flags = {}, std::size_t agent_type = 0);
    /// While `is_writing`, quitting waits. It is called off when that writing fails.
    News update(const Requests& requests, bool is_writing);

    /// The user wants to quit or to open another file, and must first say what happens to the unsaved changes.
    [[nodiscard]] bool asks_to_leave() const { return leaving_ && !leaving_->is_confirmed; }
    [[nodiscard]] const FileVersion* asks_about_outside_change() const { return outside_.question(); }
    [[nodiscard]] bool has_quit() const { return has_quit_; }
    [[nodiscard]] std::optional<Work> work() const;

private:
    struct Loaded {
        FileVersion version;
        Opened opened;
    };
    struct Leaving {
        /// To quit, when absent.
        std::optional<std::filesystem::path> to_open;
        bool is_confirmed = false;
    };

    std::optional<Opened> take_loaded(Result<Loaded> loaded);
    bool save(const std::filesystem::path& file);
    void leave(const Requests& requests, bool is_writing);

    Document* document_;
    Messages* messages_;
    OutsideChanges outside_;
    /// A save that waits for the answer about an outside change.
    bool save_waits_ = false;
    std::optional<Leaving> leaving_;
    bool has_quit_ = false;
    std::filesystem::path opening_;
    ApplyFlags opening_flags_;
    LatestJob<Loaded> loader_;
};

}  // namespace navscope::viewer
