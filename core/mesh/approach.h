#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/mesh/barriers.h"

namespace navscope {

/// Of a way that goes across at the height of its higher end, and straight up or down at the other.
[[nodiscard]] inline Vec3 corner_between(const Vec3& from, const Vec3& to) {
    return from.y >= to.y ? Vec3{to.x, from.y, to.z} : Vec3{from.x, to.y, from.z};
}

/// Tests the ways from one point to places on the mesh. A way is a straight line, or goes across at the height of its
/// higher end and straight up or down at the other. It passes over what is lower than a step.
///
/// It may leave the solids and obstacles that the point is inside, but it enters none, and it never crosses a wall or a
/// floor that is a single face. It reads the level only when a test needs it, and keeps what it has learnt.
class Approach {
public:
    /// `barriers` must outlast it.
    Approach(const Barriers& barriers, const Vec3& point) : barriers_(barriers), point_(point) {}

    [[nodiscard]] const Vec3& point() const { return point_; }
    [[nodiscard]] bool reaches(const Vec3& ground);
    /// Within a carving obstacle, or under it with less room than the agent needs.
    [[nodiscard]] bool starts_in_obstacle() const;

private:
    struct Hit {
        double distance = 0;
        LevelBarrier::Face face;
    };

    [[nodiscard]] bool is_within_body_at(const Vec3& ground) const;
    [[nodiscard]] bool passes_obstacles(const Vec3& from, const Vec3& to) const;
    [[nodiscard]] bool passes_level(const Vec3& from, const Vec3& to, bool& has_left_solid);

    /// Nearest first.
    [[nodiscard]] std::vector<Hit> hits(const Ray& ray, double length) const;
    [[nodiscard]] int solids_around(const Vec3& place) const;
    [[nodiscard]] int solids_left(const Ray& ray, const Hit& hit) const;
    [[nodiscard]] std::optional<double> floor_under(const Vec3& place) const;
    [[nodiscard]] const Vec3& raised_start();
    [[nodiscard]] bool starts_in_solid();
    [[nodiscard]] bool starts_on_surface();

    const Barriers& barriers_;
    Vec3 point_;
    std::optional<Vec3> raised_start_;
    std::optional<bool> starts_in_solid_;
    /// Faces that have stopped one way, and are likely to stop the next.
    std::vector<LevelBarrier::Face> blockers_;
};

}  // namespace navscope
