#include "app/viewer/model/view/bookmarks.h"

#include <cmath>

#include <glm/trigonometric.hpp>

#include "app/viewer/model/view/view_state.h"

namespace navscope::viewer {

Bookmark bookmark_of(const ViewState& view) {
    const auto short_form = [](double value) { return std::round(value * 1e4) / 1e4; };
    const auto if_finite = [&](double height) {
        return std::isfinite(height) ? std::optional(short_form(height)) : std::nullopt;
    };
    const Camera& camera = view.camera;
    const Vec3 at = glm::clamp(camera.pivot, -1.0 * world_limit, 1.0 * world_limit);
    return {.at = {short_form(at.x), short_form(at.y), short_form(at.z)},
            .distance = std::clamp(short_form(camera.distance), 0.001, 10.0 * world_limit),
            .yaw_degrees = short_form(std::remainder(glm::degrees(camera.yaw), 360)),
            .pitch_degrees = short_form(glm::degrees(camera.pitch)),
            .top_view = camera.top_view,
            .cut_above = if_finite(view.visibility.cut_height),
            .cut_below = if_finite(view.visibility.cut_below)};
}

void go_to_bookmark(const Bookmark& bookmark, ViewState& view) {
    view.camera = {bookmark.at,
                   bookmark.distance,
                   glm::radians(bookmark.yaw_degrees),
                   glm::radians(bookmark.pitch_degrees),
                   bookmark.top_view,
                   view.camera.left_handed};
    view.visibility.cut_height = bookmark.cut_above.value_or(infinity);
    view.visibility.cut_below = bookmark.cut_below.value_or(-infinity);
}

}  // namespace navscope::viewer
