#pragma once

#include <optional>

#include "app/viewer/model/view/camera.h"

namespace navscope::viewer {

struct Level;
struct ViewState;

/// A smooth move of the camera.
struct CameraAnimation {
    Camera from;
    Camera to;
    /// Where the animation last put the camera. If it is elsewhere, the user has taken over.
    Camera last;
    double share = 0;
};

/// Starts moving the camera to a view of what is within `size` metres of `place`, from a side where the level does not
/// hide it. The level is cut away above `ceiling` when there is no such side, or when the place is itself cut away.
void fly_to(ViewState& view, const Level& level, const Vec3& place, double size, double ceiling);

/// Returns whether the camera is still on its way.
bool animate_camera(ViewState& view, double seconds);

}  // namespace navscope::viewer
