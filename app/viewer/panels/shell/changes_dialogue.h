#pragma once

#include "app/viewer/model/jobs/live_changes.h"
#include "app/viewer/workspace.h"

namespace navscope::viewer {

/// Lists what differs from what was opened, to copy or save. Comes up when `Requests::dialogue` asks.
class ChangesDialogue {
public:
    ChangesDialogue();

    void draw(Workspace& workspace);

private:
    LiveChanges live_;
    bool is_copied_ = false;
};

}  // namespace navscope::viewer
