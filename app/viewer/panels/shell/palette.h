#pragma once

#include <string>

#include "app/viewer/panels/shell/command.h"
#include "app/viewer/workspace.h"

namespace navscope::viewer {

/// Finds a command of the menus by words of its name or of its tooltip.
class Palette {
public:
    /// Comes up when `Requests::dialogue` asks.
    void draw(Workspace& workspace, const Commands& menus);

private:
    std::string typed_;
    /// The row that Enter runs.
    int chosen_ = 0;
};

}  // namespace navscope::viewer
