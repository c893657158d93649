#pragma once

#include <functional>
#include <optional>

#include "app/viewer/model/document/document.h"
#include "app/viewer/model/jobs/latest_job.h"
#include "app/viewer/model/messages.h"

namespace navscope::viewer {

class LiveCrowd;
class LiveMeshes;

/// Writes meshes and runs to files in the background.
class Exports {
public:
    /// `wake` is called on another thread when `update` has something to do.
    Exports(Messages& messages, Executor& executor, const std::function<void()>& wake)
        : messages_(&messages), executor_(&executor), mesh_writer_(wake), run_writer_(wake) {}

    void update(const Document& document, const LiveMeshes& meshes, const LiveCrowd& crowd, const Requests& requests);

    [[nodiscard]] std::optional<Work> work() const;

private:
    Messages* messages_;
    Executor* executor_;
    LatestJob<Notice> mesh_writer_;
    LatestJob<Notice> run_writer_;
};

}  // namespace navscope::viewer
