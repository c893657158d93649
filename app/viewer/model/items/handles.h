#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "app/viewer/model/items/item_shapes.h"
#include "app/viewer/model/view/view_state.h"

namespace navscope::viewer {

/// Something to take hold of on the selected items. It keeps its size on screen and is never hidden.
struct Handle {
    enum class Kind : std::uint8_t { arrow, disc, ring, grip };

    Kind kind = Kind::grip;
    /// Its name, and where and how it moves. All but a grip proper move every selected item.
    Grip grip;
    ItemId item = 0;
    std::size_t grip_index = 0;
    /// On screen: one point, an arrow's tail and tip, or the way round a ring.
    std::vector<Vec2> line;

    /// Tells it from the other handles.
    [[nodiscard]] std::string name() const { return std::to_string(item) + grip.name; }
};

/// In the order in which they cover each other. `scale` is the interface's.
[[nodiscard]] std::vector<Handle> handles_of(const Project& project, const ViewState& view,
                                             const Projection& projection, double scale);

/// The topmost handle under a point of the screen, or null.
[[nodiscard]] const Handle* handle_at(const std::vector<Handle>& handles, Vec2 position, double scale);

/// From a point to a line through one or more points.
[[nodiscard]] double distance_to_line(const std::vector<Vec2>& line, Vec2 position);

/// The point of the grip's axis, or of the level plane through it, that lies under the ray. Nothing when the ray runs
/// along it or away from it.
[[nodiscard]] std::optional<Vec3> slide_along(const Grip& grip, const Ray& ray);

/// How long something at this point must be to span one unit of the screen.
[[nodiscard]] double metres_per_pixel(const ViewState& view, const Vec3& at);

}  // namespace navscope::viewer
