#include "app/viewer/overlays/shapes.h"

#include <algorithm>

#include "app/viewer/model/view/box_corners.h"
#include "app/viewer/theme.h"

namespace navscope::viewer {

void Shapes::add_line_strip(std::span<const Vec3> points, Colour colour, float width) {
    for (std::size_t i = 1; i < points.size(); ++i) lines.push_back({points[i - 1], points[i], colour, width});
}

void Shapes::add_dashes(const Vec3& from, const Vec3& to, Colour colour, float width) {
    const int dashes = static_cast<int>(std::clamp(glm::distance(from, to), 3.0, 40.0));
    const Vec3 dash = (to - from) / (2.0 * dashes - 1);
    for (int i = 0; i < dashes; ++i) {
        const Vec3 start = from + dash * (2.0 * i);
        lines.push_back({start, start + dash, colour, width});
    }
}

void Shapes::add_box(const Box& box, Colour colour, float width) {
    const auto corners = corners_of(box);
    for (int index = 0; index < 8; ++index) {
        for (const int axis_bit : {1, 2, 4}) {
            if ((index & axis_bit) == 0) lines.push_back({corners[index], corners[index | axis_bit], colour, width});
        }
    }
}

void Shapes::add_wire(std::span<const std::vector<Vec3>> strips, Colour colour, float width) {
    for (const std::vector<Vec3>& strip : strips) {
        if (strip.size() == 1) add_dot(strip.front(), colour, 3 * width);
        add_line_strip(strip, colour, width);
    }
}

void add_rimmed_line(std::span<const Vec3> points, Colour colour, float width, Shapes& shapes) {
    shapes.add_line_strip(points, theme::outline, width + 2.4F);
    shapes.add_line_strip(points, colour, width);
}

void add_rimmed_dot(const Vec3& at, Colour colour, float width, Shapes& shapes) {
    shapes.add_dot(at, theme::outline, width + 3);
    shapes.add_dot(at, colour, width);
}

void Drawing::add_legend_once(const LegendEntry& entry) {
    if (std::ranges::find(legend, entry.label, &LegendEntry::label) == legend.end()) legend.push_back(entry);
}

}  // namespace navscope::viewer
