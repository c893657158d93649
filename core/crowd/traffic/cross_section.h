#pragma once

#include <cmath>
#include <cstdint>
#include <optional>

#include "core/crowd/headings.h"

namespace navscope {

/// A straight line over the mesh, from one wall to another that faces it. A passage is a run of these.
struct CrossSection {
    Vec2 middle{0};
    /// Of length 1, at right angles to the line. Which of the two ways is called forwards has no meaning.
    Vec2 forwards{0};
    double half_length = 0;
    double height = 0;
    /// Between the level's walls, so the same for every agent type.
    double width = 0;
    /// The `girth_of` the widest agent in the run that fits through.
    double widest_girth = 0;
    /// It follows from the two ends, so it outlasts any change of the mesh elsewhere.
    std::uint64_t id = 0;

    /// Whether an agent of this girth could meet one here that it cannot pass.
    [[nodiscard]] bool is_narrow_for(double girth) const { return width < girth + widest_girth; }

    /// Negative behind the line.
    [[nodiscard]] double ahead(Vec2 point) const { return glm::dot(point - middle, forwards); }
    /// Negative between its ends.
    [[nodiscard]] double beside(Vec2 point) const { return std::abs(turn(forwards, point - middle)) - half_length; }
    [[nodiscard]] bool is_on_floor_of(double y, double agent_height) const {
        return std::abs(y - height) < 0.75 * agent_height;
    }
    /// Whether a point is no further than this before or behind it, and beyond its ends.
    [[nodiscard]] bool is_within(const Vec3& point, double along, double across, double agent_height) const {
        return std::abs(ahead(plan(point))) < along && beside(plan(point)) < across &&
               is_on_floor_of(point.y, agent_height);
    }

    /// The share of the way at which a step crosses it, seen from above. `margin` lengthens it at both ends.
    [[nodiscard]] std::optional<double> crossed_by(Vec2 from, Vec2 to, double margin) const {
        const double before = ahead(from);
        const double after = ahead(to);
        if ((before > 0) == (after > 0)) return std::nullopt;
        const double share = before / (before - after);
        return beside(from + (to - from) * share) <= margin ? std::optional(share) : std::nullopt;
    }
};

}  // namespace navscope
