#pragma once

#include <optional>
#include <span>

#include <glm/mat4x4.hpp>

#include "core/geometry/vector.h"

namespace navscope::viewer {

/// A part of the window, in the units of mouse positions, with y downwards.
struct ScreenRectangle {
    Vec2 min{0};
    Vec2 size{1};

    [[nodiscard]] Vec2 max() const { return min + size; }
    [[nodiscard]] double aspect() const { return size.x / size.y; }
    bool operator==(const ScreenRectangle&) const = default;
};

/// Looks at `pivot` from `distance` away. Angles are in radians.
struct Camera {
    static constexpr double home_yaw = 0.42;
    static constexpr double home_pitch = 0.72;

    Vec3 pivot{0};
    double distance = 30;
    /// About +Y; at 0 the camera looks along -Z.
    double yaw = home_yaw;
    /// Positive looks down.
    double pitch = home_pitch;
    /// Looks straight down without perspective. Yaw and pitch are kept for the way back.
    bool top_view = false;
    /// For a left-handed world. The camera is then its own mirror image in Z: at yaw 0 it looks along +Z, with +X to
    /// its right, as Unity's does.
    bool left_handed = false;

    [[nodiscard]] Vec3 forward() const;
    [[nodiscard]] Vec3 right() const;
    [[nodiscard]] Vec3 up() const { return glm::cross(right(), forward()) * z_sign(); }
    [[nodiscard]] double z_sign() const { return left_handed ? -1 : 1; }
    [[nodiscard]] Vec3 eye() const { return pivot - forward() * distance; }
    /// The height of the view in metres at the pivot.
    [[nodiscard]] double span() const;

    /// Turns about the pivot. Leaves the top view.
    void orbit(Vec2 angles);
    /// Turns about the eye. Leaves the top view.
    void look(Vec2 angles);
    /// Multiplies the distance by `factor`, keeping `anchor` where it is on screen.
    void zoom(const Vec3& anchor, double factor);
    /// Slides the pivot along the line of sight to the depth of `point`. The picture does not change.
    void focus_at_depth_of(const Vec3& point);
    /// Keeps the direction, and fits the points or the box into a view of this width over height.
    void frame(std::span<const Vec3> points, double aspect);
    void frame(const Box& box, double aspect);

    bool operator==(const Camera&) const = default;
};

/// Between the world and the screen, for one camera in one rectangle.
class Projection {
public:
    Projection() = default;
    /// The depth range covers `world`.
    Projection(const Camera& camera, const ScreenRectangle& screen, const Box& world);

    [[nodiscard]] const ScreenRectangle& screen() const { return screen_; }
    [[nodiscard]] const Vec3& eye() const { return eye_; }
    [[nodiscard]] const Vec3& forward() const { return forward_; }
    [[nodiscard]] bool parallel() const { return parallel_; }
    /// Then a triangle's front is the side from which it runs clockwise on screen.
    [[nodiscard]] bool left_handed() const { return left_handed_; }
    /// From positions relative to the eye to clip space. Subtracting the eye in doubles first is what keeps a level
    /// far from the origin from jittering.
    [[nodiscard]] const glm::dmat4& clip_from_eye() const { return clip_from_eye_; }

    [[nodiscard]] Ray ray_through(Vec2 screen_point) const;
    /// Nothing for a point behind the camera.
    [[nodiscard]] std::optional<Vec2> to_screen(const Vec3& point) const;
    /// False only when the box is certainly out of sight.
    [[nodiscard]] bool may_see(const Box& box) const;

    bool operator==(const Projection&) const = default;

private:
    ScreenRectangle screen_;
    Vec3 eye_{0};
    Vec3 forward_{0, 0, -1};
    /// From the middle of the view to its right and top edges: in metres when parallel, else per metre of depth.
    Vec3 to_right_{1, 0, 0};
    Vec3 to_top_{0, 1, 0};
    bool parallel_ = false;
    bool left_handed_ = false;
    glm::dmat4 clip_from_eye_{1};
};

}  // namespace navscope::viewer
