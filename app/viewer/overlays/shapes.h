#pragma once

#include <array>
#include <cstdint>
#include <memory>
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

/// A filled triangle, seen from both sides.
struct Face {
    std::array<Vec3, 3> corners{};
    Colour colour;

    bool operator==(const Face&) const = default;
};

/// Opaque shapes that are too many to gather on every frame.
struct Backdrop {
    struct Vertex {
        /// From `origin`.
        glm::vec3 position;
        Colour colour;
    };

    Vec3 origin{0};
    /// Squares of this side are ruled on the triangles, starting at `origin`; 0 for none.
    double cell_size = 0;
    /// Three vertices each.
    std::vector<Vertex> triangles;
    std::vector<Line> lines;
};

/// A lit solid, of which there may be many thousands.
struct Figure {
    enum class Kind : std::uint8_t { agent, box, cylinder, ball };

    Kind kind = Kind::agent;
    /// The middle of its underside.
    Vec3 foot{0};
    /// Where its own X points. Of length 1.
    Vec2 facing{1, 0};
    /// Its height, and from its middle to its sides.
    Vec3 size{1};
    Colour colour;
    /// Of an agent's base. One that is `lit` takes this colour all over when it is too small to have a base.
    Colour trim;
    bool lit = false;

    bool operator==(const Figure&) const = default;
};

/// What is drawn in the 3D view besides the level.
struct Shapes {
    /// By object of the level and by block. One that is wholly transparent is not drawn.
    std::vector<Colour> object_colours;
    std::vector<Colour> block_colours;
    /// By polygon number. Empty hides the mesh.
    std::vector<Colour> polygon_colours;
    /// Lines that the level hides completely.
    std::vector<Line> grid;
    /// May be null.
    std::shared_ptr<const Backdrop> backdrop;
    /// Over the mesh and under the lines. Later ones cover earlier ones.
    std::vector<Face> faces;
    std::vector<Figure> figures;
    /// Later ones cover earlier ones. Where the level hides them or they are cut away they still show faintly.
    std::vector<Line> lines;

    void add_dot(const Vec3& at, Colour colour, float width) { lines.push_back({at, at, colour, width}); }
    void add_line_strip(std::span<const Vec3> points, Colour colour, float width);
    /// A strip of one point is a dot.
    void add_wire(std::span<const std::vector<Vec3>> strips, Colour colour, float width);
    void add_dashes(const Vec3& from, const Vec3& to, Colour colour, float width);
    void add_box(const Box& box, Colour colour, float width);

    bool operator==(const Shapes&) const = default;
};

/// These two have a dark rim, so that they show on any ground.
void add_rimmed_line(std::span<const Vec3> points, Colour colour, float width, Shapes& shapes);
void add_rimmed_dot(const Vec3& at, Colour colour, float width, Shapes& shapes);

/// A marker that keeps its size on screen and is never hidden.
struct Pin {
    Vec3 at{0};
    Colour colour;
    std::string letter;
};

/// A few words just above a point. One that would cover an earlier label or a pin is left out.
struct Label {
    Vec3 at{0};
    std::string words;
    Colour colour;
};

struct LegendEntry {
    /// A ramp is a wide area, for the colours of a scale from low to high.
    enum class Mark : std::uint8_t { area, line, dot, ramp };

    std::string label;
    Mark mark = Mark::area;
    std::vector<Colour> colours;
    /// What it names all but explains itself, so it is the first to go where room is short.
    bool obvious = false;
};

/// One frame's overlays.
struct Drawing {
    Shapes shapes;
    std::vector<Pin> pins;
    std::vector<Label> labels;
    std::vector<LegendEntry> legend;

    void add_legend_once(const LegendEntry& entry);
};

}  // namespace navscope::viewer
