#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "app/viewer/colour.h"
#include "core/geometry/vector.h"

namespace navscope::viewer {

/// Has round ends, so one of no length is a dot. `width` is in pixels at an interface scale of 1.
struct Line {
    Vec3 from{0};
    Vec3 to{0};
    Colour colour;
    float width = 1;

    bool operator==(const Line&) const = default;
};

/// What is drawn in the 3D view besides the level.
struct Shapes {
    /// By polygon number. Empty hides the mesh.
    std::vector<Colour> polygon_colours;
    /// Later ones cover earlier ones. Where the level hides them or they are cut away they still show faintly.
    std::vector<Line> lines;

    void add_dot(const Vec3& at, Colour colour, float width) { lines.push_back({at, at, colour, width}); }
    void add_line_strip(std::span<const Vec3> points, Colour colour, float width);
    void add_dashes(const Vec3& from, const Vec3& to, Colour colour, float width);
    void add_box(const Box& box, Colour colour, float width);

    bool operator==(const Shapes&) const = default;
};

/// A marker that keeps its size on screen and is never hidden.
struct Pin {
    Vec3 at{0};
    Colour colour;
    std::string letter;
};

struct LegendEntry {
    enum class Mark : std::uint8_t { area, line, dot };

    std::string label;
    Mark mark = Mark::area;
    std::vector<Colour> colours;
};

/// One frame's overlays.
struct Drawing {
    Shapes shapes;
    std::vector<Pin> pins;
    std::vector<LegendEntry> legend;
};

}  // namespace navscope::viewer
