#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "app/viewer/model/document/document.h"
#include "app/viewer/model/jobs/latest_job.h"
#include "app/viewer/model/jobs/level.h"
#include "core/io/export/changes.h"

namespace navscope::viewer {

/// What differs from what was opened. It is a job, because a Unity scene is read again for it.
class LiveChanges {
public:
    /// `wake` is called on another thread when `update` has something to do.
    explicit LiveChanges(const std::function<void()>& wake) : lister_(wake) {}

    /// Call on each frame in which the list is wanted.
    void update(const Document& document, const std::shared_ptr<const Level>& level) {
        if (revision_ != document.revisions().project || level_.lock() != level) {
            revision_ = document.revisions().project;
            level_ = level;
            changes_.reset();
            lister_.request([opened = document.opened(), now = document.snapshot(), level](Progress&) {
                return changes_since(*opened, *now, level->finished.get(), level->left_handed);
            });
        }
        if (!changes_) changes_ = lister_.poll(wait_within_frame);
    }

    /// Nothing until the list is that of the project as it is now.
    [[nodiscard]] const std::optional<Result<Changes>>& changes() const { return changes_; }

private:
    Revision revision_ = 0;
    std::weak_ptr<const Level> level_;
    std::optional<Result<Changes>> changes_;
    LatestJob<Changes> lister_;
};

}  // namespace navscope::viewer
