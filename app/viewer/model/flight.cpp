#include "app/viewer/model/flight.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "app/viewer/model/pointing.h"

namespace navscope::viewer {
namespace {

constexpr double flight_seconds = 0.6;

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
    double& cut = view.visibility.cut_height;
    cut = std::max(cut, ceiling);
    std::optional<Camera> clear = with_clear_view(to, level, view.visibility);
    if (!clear) {
        cut = ceiling;
        clear = with_clear_view(to, level, view.visibility);
    }
    view.flight = {view.camera, clear.value_or(to), view.camera};
}

bool fly_on(ViewState& view, double seconds) {
    if (view.flight && (view.flight->last != view.camera || view.flight->share == 1)) view.flight.reset();
    if (!view.flight) return false;
    Flight& flight = *view.flight;
    // The first frame after a sleep is long, and must not be the whole flight.
    flight.share = std::min(flight.share + std::min(seconds / flight_seconds, flight.share == 0 ? 0.03 : 0.2), 1.0);
    const double eased = glm::smoothstep(0.0, 1.0, flight.share);
    view.camera.pivot = glm::mix(flight.from.pivot, flight.to.pivot, eased);
    view.camera.distance = glm::mix(flight.from.distance, flight.to.distance, eased);
    view.camera.yaw = glm::mix(flight.from.yaw, flight.to.yaw, eased);
    view.camera.pitch = glm::mix(flight.from.pitch, flight.to.pitch, eased);
    flight.last = view.camera;
    return true;
}

}  // namespace navscope::viewer
