#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "app/viewer/model/document/document.h"
#include "app/viewer/model/jobs/latest_job.h"
#include "app/viewer/model/messages.h"

namespace navscope::viewer {

class LiveCrowd;
class LiveMeshes;

/// Writes meshes, markup, lists of changes and runs to files in the background.
class Exports {
public:
    /// `wake` is called on another thread when `update` has something to do.
    Exports(Messages& messages, Executor& executor, const std::function<void()>& wake)
        : messages_(&messages), executor_(&executor), mesh_writer_(wake), run_writer_(wake) {}

    void update(const Document& document, const LiveMeshes& meshes, const LiveCrowd& crowd, const Requests& requests);

    [[nodiscard]] std::optional<Work> work() const;

    /// Gives up an export that waits for its mesh, for when another file has opened.
    void forget_waiting() { waiting_.reset(); }

private:
    struct Waiting {
        std::filesystem::path file;
        ExportChoices choices;
        /// A run may have moved the obstacles of the agent type that was shown, and has not reached any other.
        bool is_of_shown_type = false;
    };

    void start_waiting(const Document& document, const LiveMeshes& meshes, const LiveCrowd& crowd);

    Messages* messages_;
    Executor* executor_;
    std::optional<Waiting> waiting_;
    std::size_t shown_type_ = 0;
    LatestJob<Notice> mesh_writer_;
    LatestJob<Notice> run_writer_;
};

}  // namespace navscope::viewer
