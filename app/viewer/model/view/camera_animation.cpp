#include "app/viewer/model/view/camera_animation.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "app/viewer/model/view/pointing.h"

namespace navscope::viewer {
namespace {

constexpr double animation_seconds = 0.6;

/// The least turn of the camera from which nothing hides its pivot.
std::optional<Camera> with_clear_view(Camera camera, const Level& level, const Visibility& visibility) {
    if (camera.top_view) camera.yaw = 0;
    const double yaw = camera.yaw;
    for (const double pitch : {0.6, 0.3, 1.0}) {
        for (const int eighths : {0, 1, -1, 2, -2, 3, -3, 4}) {
            camera.pitch = pitch;
            camera.yaw = yaw + eighths * std::numbers::pi / 4;
            const std::optional<SceneHit> hit =
                point_at(level, nullptr, visibility, {camera.eye(), camera.forward()}, 0).level;
            if (!hit || glm::distance(hit->point, camera.eye()) > camera.distance * 0.99) return camera;
        }
    }
    return std::nullopt;
}

}  // namespace

void fly_to(ViewState& view, const Level& level, const Vec3& place, double size, double ceiling) {
    Camera to = view.camera;
    to.pivot = place;
    to.distance *= 2 * size / to.span();
    view.visibility.uncover(2 * place.y - ceiling, ceiling);
    std::optional<Camera> clear = with_clear_view(to, level, view.visibility);
    if (!clear) {
        view.visibility.cut_height = ceiling;
        clear = with_clear_view(to, level, view.visibility);
    }
    view.animation = {view.camera, clear.value_or(to), view.camera};
}

bool animate_camera(ViewState& view, double seconds) {
    if (view.animation && (view.animation->last != view.camera || view.animation->share == 1)) view.animation.reset();
    if (!view.animation) return false;
    CameraAnimation& animation = *view.animation;
    // The first frame after a sleep is long, and must not be the whole animation.
    animation.share =
        std::min(animation.share + std::min(seconds / animation_seconds, animation.share == 0 ? 0.03 : 0.2), 1.0);
    const double eased = glm::smoothstep(0.0, 1.0, animation.share);
    view.camera.pivot = glm::mix(animation.from.pivot, animation.to.pivot, eased);
    view.camera.distance = glm::mix(animation.from.distance, animation.to.distance, eased);
    view.camera.yaw = glm::mix(animation.from.yaw, animation.to.yaw, eased);
    view.camera.pitch = glm::mix(animation.from.pitch, animation.to.pitch, eased);
    animation.last = view.camera;
    return true;
}

}  // namespace navscope::viewer
