#pragma once

#include "app/viewer/workspace.h"

namespace navscope::viewer {

/// The questions that must be answered before anything else: about unsaved changes, and about work found after a
/// crash. They stand aside while the file browser is up.
class Prompts {
public:
    void draw(Workspace& workspace, bool browsing);

private:
    double shown_at_ = -infinity;
};

}  // namespace navscope::viewer
