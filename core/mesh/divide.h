#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "core/mesh/base_tile.h"

namespace navscope {

/// A line seen from above, in metres, across which the area may change.
struct Divider {
    Vec2 from{0};
    Vec2 to{0};
};

/// Appends the dividers of one of the tile's polygons. They may cross each other and reach beyond it.
using FindDividers = std::function<void(std::uint32_t polygon, std::vector<Divider>& dividers)>;
/// The area at a point on the ground of that polygon.
using FindArea = std::function<AreaId(std::uint32_t polygon, const Vec3& point)>;

/// False for a polygon that has no dividers and keeps its area, which saves asking.
using ConcernsPolygon = std::function<bool(std::uint32_t polygon)>;

void add_outline_dividers(std::span<const Vec2> outline, std::vector<Divider>& dividers);

/// Appends the polygon's contour at this height, where that comes within the bounds seen from above.
void add_contour_dividers(const BaseTile& tile, std::uint32_t polygon, double height, const Box& bounds,
                          std::vector<Divider>& dividers);

/// Appends the lines along which a polygon enters an upright prism: its outline, and the contours at its two heights.
void add_prism_dividers(const BaseTile& tile, std::uint32_t polygon, std::span<const Vec2> outline, double y_min,
                        double y_max, std::vector<Divider>& dividers);

/// Cuts polygons along their dividers, and gives each part the area at its middle. The tile covers the same
/// ground afterwards, to the rounding of new vertices, and all that was joined stays joined.
[[nodiscard]] BaseTile divide_tile(const BaseTile& tile, const FindDividers& find_dividers, const FindArea& find_area,
                                   const ConcernsPolygon& concerns = {});

}  // namespace navscope
