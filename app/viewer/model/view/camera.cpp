#include "app/viewer/model/view/camera.h"

#include <algorithm>
#include <numbers>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "app/viewer/model/view/box_corners.h"
#include "core/geometry/grid.h"

namespace navscope::viewer {
namespace {

/// The tangent of half the vertical field of view, which is about 40 degrees.
constexpr double half_view = 0.364;
constexpr double nearest_distance = 0.05;
constexpr double farthest_distance = 10 * world_limit;

}  // namespace

Vec3 Camera::forward() const {
    if (top_view) return {0, -1, 0};
    return {-std::sin(yaw) * std::cos(pitch), -std::sin(pitch), -std::cos(yaw) * std::cos(pitch) * z_sign()};
}

Vec3 Camera::right() const {
    return top_view ? Vec3{1, 0, 0} : Vec3{std::cos(yaw), 0, -std::sin(yaw) * z_sign()};
}

double Camera::span() const {
    return 2 * half_view * distance;
}

void Camera::orbit(Vec2 angles) {
    constexpr double straight_down = std::numbers::pi / 2;
    if (top_view) {
        top_view = false;
        yaw = 0;
        pitch = straight_down;
    }
    yaw -= angles.x;
    pitch = std::clamp(pitch + angles.y, -straight_down, straight_down);
}

void Camera::look(Vec2 angles) {
    const Vec3 position = eye();
    orbit(angles);
    pivot = position + forward() * distance;
}

void Camera::zoom(const Vec3& anchor, double factor) {
    const double wanted = std::clamp(distance * factor, nearest_distance, farthest_distance);
    pivot = anchor + (pivot - anchor) * (wanted / distance);
    distance = wanted;
}

void Camera::focus_at_depth_of(const Vec3& point) {
    if (top_view) {
        pivot.y = point.y;
        return;
    }
    const Vec3 position = eye();
    distance = std::max(glm::dot(point - position, forward()), nearest_distance);
    pivot = position + forward() * distance;
}

void Camera::frame(const Box& box, double aspect) {
    if (!box.empty()) frame(corners_of(box), aspect);
}

void Camera::frame(std::span<const Vec3> points, double aspect) {
    if (points.empty()) return;
    Box box;
    for (const Vec3& point : points) box.include(point);
    // The legend and the hint lie along the top and the bottom.
    const Vec2 reach = Vec2{aspect * 0.94, 0.82} * half_view;
    const double depth_counts = top_view ? 0 : 1;
    // Each side of the view, pushed in until it touches a point, bounds where the eye may be.
    Vec2 low{infinity};
    Vec2 high{-infinity};
    for (const Vec3& point : points) {
        const Vec3 offset = point - box.centre();
        const Vec2 across{glm::dot(offset, right()), glm::dot(offset, up())};
        const Vec2 widening = reach * glm::dot(offset, forward()) * depth_counts;
        low = glm::min(low, across + widening);
        high = glm::max(high, across - widening);
    }
    const Vec2 needed = (high - low) / (2.0 * reach);
    const Vec2 middle = (low + high) / 2.0;
    pivot = box.centre() + right() * middle.x + up() * middle.y;
    distance = std::clamp(std::max(needed.x, needed.y), 0.5, farthest_distance);
}

Projection::Projection(const Camera& camera, const ScreenRectangle& screen, const Box& world)
    : screen_(screen),
      eye_(camera.eye()),
      forward_(camera.forward()),
      parallel_(camera.top_view),
      left_handed_(camera.left_handed) {
    Box seen = world;
    seen.include(Box::around(camera.pivot, 1));
    const double diameter = glm::length(seen.size());
    const Vec2 reach = Vec2{screen.aspect(), 1} * half_view * (parallel_ ? camera.distance : 1.0);
    to_right_ = camera.right() * reach.x;
    to_top_ = camera.up() * reach.y;
    glm::dmat4 lens;
    if (parallel_) {
        eye_.y = seen.max.y + diameter;
        lens = glm::ortho(-reach.x, reach.x, -reach.y, reach.y, 0.0, 3 * diameter);
    } else {
        const double far = camera.distance + 2 * diameter;
        const double near = std::max(camera.distance / 200, std::sqrt(seen.distance_squared(eye_)) / 4);
        lens = glm::frustum(-reach.x * near, reach.x * near, -reach.y * near, reach.y * near, near, far);
    }
    // lookAt takes the world to be right-handed.
    lens[0][0] *= camera.z_sign();
    clip_from_eye_ = lens * glm::lookAt(Vec3{0}, forward_, camera.up());
}

Ray Projection::ray_through(Vec2 screen_point) const {
    const Vec2 centred = (screen_point - screen_.min) / screen_.size * 2.0 - 1.0;
    const Vec3 aside = to_right_ * centred.x - to_top_ * centred.y;
    return parallel_ ? Ray{eye_ + aside, forward_} : Ray{eye_, glm::normalize(forward_ + aside)};
}

std::optional<Vec2> Projection::to_screen(const Vec3& point) const {
    const glm::dvec4 clip = clip_from_eye_ * glm::dvec4(point - eye_, 1);
    if (clip.w <= 0) return std::nullopt;
    return screen_.min + (Vec2{clip.x, -clip.y} / clip.w + 1.0) / 2.0 * screen_.size;
}

bool Projection::may_see(const Box& box) const {
    // Asked of every tile on every frame, so it tries each side of the view against the box's farthest corner alone.
    const Vec3 low = box.min - eye_;
    const Vec3 high = box.max - eye_;
    const double* const matrix = glm::value_ptr(clip_from_eye_);
    for (int side = 0; side < 4; ++side) {
        const auto inward = [&, sign = side < 2 ? 1.0 : -1.0](int column) {
            return matrix[4 * column + 3] + sign * matrix[4 * column + side % 2];
        };
        const auto farthest = [](double rate, double from, double to) { return rate * (rate > 0 ? to : from); };
        if (farthest(inward(0), low.x, high.x) + farthest(inward(1), low.y, high.y) +
                farthest(inward(2), low.z, high.z) + inward(3) <
            0)
            return false;
    }
    return true;
}

}  // namespace navscope::viewer
