#pragma once

#include <memory>
#include <optional>
#include <string>

#include "app/viewer/model/jobs/live_cells.h"
#include "app/viewer/model/jobs/search_playback.h"
#include "app/viewer/model/jobs/shown_path.h"
#include "app/viewer/model/jobs/surface_answer.h"
#include "app/viewer/model/view/view_state.h"

namespace navscope::viewer {

/// What the Path tool asks of the mesh, asked again in the background whenever the question or the mesh changes.
/// A quick answer comes within the frame; the last one stays shown until a slow one does.
class LivePath {
public:
    /// `wake` is called on another thread when `update` has something to do.
    LivePath(Executor& executor, const std::function<void()>& wake)
        : cells_(executor, wake), path_job_(wake), surface_job_(wake) {}

    /// Returns whether an answer came.
    bool update(const LiveMeshes& meshes, const Carved& carved, const ViewState& view);

    /// Null without a mesh or without both ends.
    [[nodiscard]] const ShownPath* shown() const { return shown_ ? &*shown_ : nullptr; }
    /// Of `shown`. Null unless the Search tab is in front.
    [[nodiscard]] const SearchPlayback* playback() const { return playback_ ? &*playback_ : nullptr; }
    /// Null in the path mode.
    [[nodiscard]] const SurfaceAnswer* surface() const { return surface_ ? &*surface_ : nullptr; }
    [[nodiscard]] const LiveCells& cells() const { return cells_; }
    /// Why the last search gave nothing, or empty.
    [[nodiscard]] const std::string& failure() const { return failure_; }
    /// Whether a newer answer is on its way.
    [[nodiscard]] bool busy() const { return path_job_.busy() || surface_job_.busy(); }

private:
    bool update_path(const LiveMeshes& meshes, const std::shared_ptr<const NavMesh>& mesh, const ViewState& view);
    bool update_surface(const std::shared_ptr<const NavMesh>& mesh, const ViewState& view);

    LiveCells cells_;
    PathRequest path_request_;
    SurfaceRequest surface_request_;
    std::optional<ShownPath> shown_;
    std::optional<SearchPlayback> playback_;
    std::optional<SurfaceAnswer> surface_;
    std::string failure_;
    const Backend* backend_ = nullptr;
    /// Shared with the job, which alone calls it.
    std::shared_ptr<PathSearch> search_;
    LatestJob<ShownPath> path_job_;
    LatestJob<SurfaceAnswer> surface_job_;
};

}  // namespace navscope::viewer
