#pragma once

#include <optional>

#include "app/viewer/model/items/actors.h"

namespace navscope::viewer {

struct ActorHit {
    ItemId id = 0;
    Vec3 point{0};
    bool is_agent = false;
};

/// The nearest of the frame's actors along a ray, no further than `reach`. `least_radius` is in metres for each
/// metre of distance, and keeps a far agent large enough to hit.
[[nodiscard]] std::optional<ActorHit> actor_along(const Frame& frame, const Visibility& visibility, const Ray& ray,
                                                  double reach, double least_radius);

}  // namespace navscope::viewer
