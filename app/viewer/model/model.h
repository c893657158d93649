#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "app/viewer/model/document/document_files.h"
#include "app/viewer/model/jobs/exports.h"
#include "app/viewer/model/jobs/live_crowd.h"
#include "app/viewer/model/jobs/live_level.h"
#include "app/viewer/model/jobs/live_meshes.h"
#include "app/viewer/model/jobs/live_recording.h"
#include "app/viewer/model/jobs/live_routes.h"
#include "app/viewer/model/view/view_follower.h"

namespace navscope::viewer {

/// Owns the document and the results that follow from it, and updates them in order. Only the frame loop knows it:
/// tools, panels and overlays see its parts.
struct Model {
    struct News {
        /// A file has opened, in place of the last one.
        bool opened = false;
        bool saved = false;
        bool needs_drawing = false;
    };

    /// `wake` is called on another thread when `update` has something to do.
    Model(Executor& executor, const std::function<void()>& wake, double snap = 1,
          std::optional<std::filesystem::path> autosave_folder = {});

    /// Carries out the requests, takes finished work and starts what is now needed.
    News update(const Requests& requests, ViewState& view);
    /// What the status bar should show.
    [[nodiscard]] std::optional<Work> work() const;

    Messages messages;
    Document document;
    DocumentFiles files;
    LiveLevel level;
    LiveMeshes meshes;
    LiveRecording recording;
    LiveCrowd crowd;
    LiveRoutes routes;
    Exports exports;
    ViewFollower follower;
};

}  // namespace navscope::viewer
