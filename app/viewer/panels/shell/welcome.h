#pragma once

#include <filesystem>

#include "app/viewer/panels/shell/command.h"
#include "app/viewer/workspace.h"

namespace navscope::viewer {

/// Opens each fault sample, under its symptom.
[[nodiscard]] Commands fault_sample_commands(Workspace& workspace);

/// Lists the fault samples by symptom. It closes at a click anywhere else.
class Welcome {
public:
    void draw(Workspace& workspace);

private:
    /// When another file takes the place of this one, as by a drop on the window, the screen closes.
    std::filesystem::path shown_over_;
};

}  // namespace navscope::viewer
