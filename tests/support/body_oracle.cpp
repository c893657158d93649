#include "tests/support/body_oracle.h"

#include <algorithm>
#include <cmath>

#include "tests/support/body_walk.h"

namespace navscope {
namespace body_oracle {
namespace {

constexpr double slope_allowance_degrees = 0.05;

/// The line in which a face passes through a height.
std::optional<std::array<Vec2, 2>> contour(const Face& face, double y) {
    std::array<Vec2, 2> ends{};
    std::size_t count = 0;
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3& from = face.corners[i];
        const Vec3& to = face.corners[(i + 1) % 3];
        if ((from.y > y) != (to.y > y)) ends[count++] = plan(glm::mix(from, to, (y - from.y) / (to.y - from.y)));
    }
    return count == 2 ? std::optional(ends) : std::nullopt;
}

/// Rays at the nearest point of every edge and contour, so that nothing thin can stand between two rays.
std::vector<double> aimed_angles(const BodyOracle& level, const Vec3& start, double reach) {
    std::vector<double> angles;
    const auto aim = [&](Vec2 from, Vec2 to) {
        const Vec2 offset = nearest_on_segment(from, to, plan(start)) - plan(start);
        const double distance = glm::length(offset);
        if (distance > reach || distance == 0) return;
        // A ray exactly through a corner may pass on either side of it.
        for (const double aside : {-2e-4, 2e-4}) {
            const double angle = std::atan2(offset.y, offset.x) + std::min(1 / distance, 100.0) * aside;
            angles.push_back(angle < 0 ? angle + full_turn : angle);
        }
    };
    Box box = Box::around(start, reach);
    box.min.y -= reach + highest_step(level);
    box.max.y += reach + headroom(level);
    level.for_each_face_in(box, [&](const Face& face) {
        for (std::size_t i = 0; i < 3; ++i) aim(plan(face.corners[i]), plan(face.corners[(i + 1) % 3]));
        const double step = highest_step(level) + height_allowance;
        for (const double y : {height_allowance, step, headroom(level) / 2, headroom(level) - height_allowance}) {
            if (const auto line = contour(face, start.y + y)) aim((*line)[0], (*line)[1]);
        }
    });
    return angles;
}

/// Walks many rays from one point, and keeps the shortest.
class RayFan {
public:
    RayFan(const BodyOracle& level, const Vec3& start, double reach, int even_rays)
        : level_(level), start_(start), shortest_{0, reach, start} {
        std::vector<WalkedRay> rays;
        rays.reserve(even_rays);
        // The even rays are walked in a scattered order, which soon finds a short one and so shortens the others.
        for (int i = 0; i < even_rays; ++i) rays.push_back(walk(full_turn * (i * 19 % even_rays + 0.37) / even_rays));
        std::vector<double> angles = aimed_angles(level, start, shortest_.distance);
        std::ranges::sort(angles);
        double last = -1;
        for (const double angle : angles) {
            if (angle - last < 1e-4) continue;
            rays.push_back(walk(angle));
            last = angle;
        }
        std::ranges::sort(rays, {}, &WalkedRay::angle);
        rays.push_back(rays.front());
        rays.back().angle += full_turn;
        for (std::size_t i = 1; i < rays.size(); ++i) look_between(rays[i - 1], rays[i]);
    }

    [[nodiscard]] const WalkedRay& shortest() const { return shortest_; }

private:
    WalkedRay walk(double angle) {
        const WalkedRay ray = walk_ray(level_, start_, angle, 1.3 * shortest_.distance);
        if (ray.stopped_by.stop != WalkStop::none && ray.distance < shortest_.distance) shortest_ = ray;
        return ray;
    }

    /// Two rays that stop differently may have a corner between them.
    void look_between(const WalkedRay& first, const WalkedRay& second) {
        const double nearer = std::min(first.distance, second.distance);
        const double apart = (second.angle - first.angle) * nearer;
        if (apart < 5e-4 || nearer - 2 * apart > shortest_.distance) return;
        const bool same_stop =
            first.stopped_by.stop == second.stopped_by.stop && first.stopped_by.face == second.stopped_by.face;
        if (same_stop &&
            (first.stopped_by.stop == WalkStop::none || std::abs(first.distance - second.distance) < apart / 4))
            return;
        const WalkedRay middle = walk((first.angle + second.angle) / 2);
        look_between(first, middle);
        look_between(middle, second);
    }

    const BodyOracle& level_;
    Vec3 start_;
    WalkedRay shortest_;
};

bool ends_on_straight_line(const BodyOracle& level, const Vec3& start, const WalkedRay& ray) {
    // For a line square to the ray, the mean of the two does not depend on a small error in the ray's angle.
    constexpr double aside = 0.3;
    const double expected = ray.distance / std::cos(aside);
    const double left = walk_ray(level, start, ray.angle - aside, 2 * expected).distance;
    const double right = walk_ray(level, start, ray.angle + aside, 2 * expected).distance;
    return std::abs(left - right) < 0.05 * expected && std::abs((left + right) / 2 - expected) < 0.004 * expected;
}

Face face_of(const std::array<Vec3, 3>& corners, const Vec3& normal, const AgentType& agent) {
    Face face{corners, normal};
    for (const Vec3& corner : corners) face.box.include(corner);
    const double degrees = std::acos(std::clamp(normal.y, -1.0, 1.0)) * 360 / full_turn;
    if (degrees > agent.max_slope_degrees + slope_allowance_degrees) face.facing = Facing::steep;
    if (degrees > 90 - slope_allowance_degrees) face.facing = Facing::vertical_or_down;
    return face;
}

}  // namespace
}  // namespace body_oracle

std::string_view name_of(WalkStop stop) {
    constexpr auto names = std::to_array<std::string_view>(
        {"nothing", "no ground", "drop", "wall", "ceiling", "steep face", "not walkable", "shallow ledge"});
    return names[static_cast<std::size_t>(stop)];
}

BodyOracle::BodyOracle(const BakeRequest& request) : agent_(request.agent) {
    std::vector<Box> boxes;
    for (const auto& [scene, surfaces] : request.scenes) {
        for (const SceneTriangle& triangle : scene->triangles) {
            const Role role = triangle.part < surfaces.size() ? surfaces[triangle.part].role : Role::walkable;
            const std::array<Vec3, 3> corners = scene->corners(triangle);
            const Vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
            if (role == Role::ignore || glm::length(normal) < 1e-12) continue;
            faces_.push_back(body_oracle::face_of(corners, glm::normalize(normal), agent_));
            faces_.back().marked = role == Role::not_walkable;
            boxes.push_back(faces_.back().box);
        }
    }
    tree_ = BoxTree(boxes);
}

BodyClearance BodyOracle::clearance(const Vec3& point, double reach, double height_tolerance, int rays) const {
    const std::optional<Vec3> start = ground_near(point, height_tolerance);
    if (!start) return {0, WalkStop::no_ground, point};
    const body_oracle::WalkedRay ray = body_oracle::RayFan(*this, *start, reach, rays).shortest();
    const WalkStop stop = ray.stopped_by.stop;
    return {ray.distance, stop, ray.end,
            stop != WalkStop::none && body_oracle::ends_on_straight_line(*this, *start, ray)};
}

}  // namespace navscope
