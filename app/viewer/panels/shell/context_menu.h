#pragma once

#include <optional>

#include "app/viewer/workspace.h"
#include "core/geometry/vector.h"

namespace navscope::viewer {

/// The menu of a right-click in the 3D view. A right-drag moves the camera, and opens none.
class ContextMenu {
public:
    void draw(Workspace& workspace);

private:
    /// Where the eye was when the button went down on the view.
    std::optional<Vec3> eye_at_press_;
    /// What was clicked: on the level, and as the end of a path.
    Vec3 surface_{0};
    Vec3 end_{0};
    bool is_on_mesh_ = false;
};

}  // namespace navscope::viewer
