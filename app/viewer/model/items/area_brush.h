#pragma once

#include <span>
#include <vector>

#include "core/project/items/volume.h"

namespace navscope::viewer {

/// Volumes that together cover a brush of this radius as it follows the points, from `margin` metres below them to as
/// much above. The stroke is cut where it turns sharply or climbs, so that no outline crosses itself and no volume
/// reaches another floor. They have no area yet.
[[nodiscard]] std::vector<Volume> volumes_of_stroke(std::span<const Vec3> points, double radius, double margin);

}  // namespace navscope::viewer
