#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "app/viewer/model/document/document.h"
#include "app/viewer/model/jobs/latest_job.h"
#include "app/viewer/model/jobs/level_loading.h"
#include "app/viewer/model/messages.h"

namespace navscope::viewer {

/// The project's level. It is read again when the document's sources change, or their files do. The last good level
/// stays until then.
class LiveLevel {
public:
    /// `wake` is called on another thread when `update` has something to do.
    LiveLevel(Messages& messages, const std::function<void()>& wake)
        : messages_(&messages), watcher_(wake), loader_(wake) {}

    /// Takes the level that was loaded with a new document.
    void open(LoadedLevel loaded, const Document& document);
    /// Returns whether there is a new level.
    bool update(const Document& document, const Requests& requests);
    void cancel() { loader_.cancel(); }

    /// Null until a file has opened.
    [[nodiscard]] const std::shared_ptr<const Level>& level() const { return level_; }
    /// Whether it is the level of the document as that is now.
    [[nodiscard]] bool is_current(const Document& document) const { return loaded_ == document.revisions().sources; }
    [[nodiscard]] bool busy() const { return loader_.busy(); }

private:
    bool take_reloaded(Result<LoadedLevel> loaded);
    void adopt(LoadedLevel loaded);

    Messages* messages_;
    std::shared_ptr<const Level> level_;
    /// How `level_` was read.
    LoadedLevel last_good_;
    Revision loaded_ = 0;
    /// Kept after a failure or a cancel, so that the same load is not started again and again.
    Revision requested_ = 0;
    /// The running load was started by a change of a file, and not by the user.
    bool is_automatic_ = false;
    FileWatcher watcher_;
    LatestJob<LoadedLevel> loader_;
};

}  // namespace navscope::viewer
