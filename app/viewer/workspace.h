#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "app/viewer/model/messages.h"
#include "app/viewer/model/parts.h"
#include "app/viewer/model/requests.h"
#include "app/viewer/model/view/preferences.h"
#include "app/viewer/model/view/view_state.h"

namespace navscope::viewer {

class Controls;
class DocumentFiles;

/// What a tool or a panel works with for one frame. The document changes only through `requests`.
struct Workspace : Parts {
    const DocumentFiles& files;
    const Messages& messages;
    std::optional<Work> work;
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
