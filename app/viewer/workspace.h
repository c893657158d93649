#pragma once

#include <functional>
#include <string>
#include <utility>

#include "app/viewer/model/jobs/live_path.h"
#include "app/viewer/model/live_project.h"
#include "app/viewer/model/view/preferences.h"
#include "app/viewer/model/view/view_state.h"

namespace navscope::viewer {

class Controls;
class LiveFindings;
class LiveStage;
class LiveWhy;

/// What a tool or a panel works with for one frame. The project and all that follows from it are read-only here:
/// changes go through `requests`.
struct Workspace {
    const LiveProject& live;
    const LivePath& path;
    const LiveStage& stage;
    const LiveWhy& why;
    const LiveFindings& findings;
    Requests& requests;
    ViewState& view;
    Preferences& preferences;
    Controls& controls;
};

/// Asks for a change to the project. Those of one drag, or of one spell of typing, are undone together.
inline void request_edit(Workspace& workspace, std::string label, std::function<void(Project&)> apply) {
    workspace.requests.edits.push_back({std::move(label), std::move(apply)});
}

}  // namespace navscope::viewer
