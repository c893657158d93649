#pragma once

#include <memory>
#include <optional>

#include "app/viewer/model/jobs/live_meshes.h"
#include "app/viewer/model/view/bookmarks.h"
#include "app/viewer/model/view/view_state.h"

namespace navscope::viewer {

/// Keeps the view meaningful as levels come and go: frames a new level, chooses its cut-away and path ends once it
/// is baked, and drops what referred to the last one. What the user has set in the meantime is left alone.
class ViewFollower {
public:
    /// `opened` is whether it came with another file.
    void on_new_level(const std::shared_ptr<const Level>& level, bool opened, ViewState& view);
    void on_new_mesh(const FinishedBake& bake, ViewState& view);
    /// For a level that has just opened. Ends from the command line stay.
    void restore(const RememberedView& remembered, ViewState& view);
    /// Nothing until the level has had its first mesh.
    [[nodiscard]] std::optional<RememberedView> to_remember(const ViewState& view) const;
    static void forget_removed_items(const Project& project, bool has_recording, ViewState& view);

private:
    std::shared_ptr<const Level> level_;
    /// Where the camera was put, while the level still waits for its first mesh with polygons.
    std::optional<Camera> untouched_camera_;
    bool is_restored_ = false;
};

}  // namespace navscope::viewer
