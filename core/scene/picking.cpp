#include "core/scene/picking.h"

#include <algorithm>
#include <limits>
#include <vector>

#include "core/geometry/ray_triangle.h"

namespace navscope {
namespace {

std::vector<Box> triangle_boxes(const Scene& scene) {
    // A flat box entered a rounding error later than its triangle is hit would be pruned wrongly.
    constexpr double margin = 1e-6;
    std::vector<Box> boxes(scene.triangles.size());
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        for (const Vec3& corner : scene.corners(scene.triangles[i])) boxes[i].include(Box::around(corner, margin));
    }
    return boxes;
}

}  // namespace

ScenePicker::ScenePicker(const Scene& scene) : scene_(&scene), tree_(triangle_boxes(scene)) {}

std::optional<SceneHit> ScenePicker::pick(const Ray& ray, const PickFilter& filter) const {
    std::optional<SceneHit> nearest;
    // Finite, so that the boxes that the ray misses are pruned.
    double limit = std::min(filter.to, std::numeric_limits<double>::max());
    const auto try_triangle = [&](std::uint32_t index) {
        const SceneTriangle& triangle = scene_->triangles[index];
        const auto [a, b, c] = scene_->corners(triangle);
        const std::optional<double> distance = hit_distance(ray, a, b, c);
        if (!distance || *distance < filter.from || *distance > limit) return;
        if (nearest && *distance == limit && index > nearest->triangle) return;
        const Vec3 normal = glm::cross(b - a, c - a);
        const double approach = glm::dot(normal, ray.direction);
        if (approach == 0 || filter.sides == (approach < 0 ? PickFilter::Sides::back : PickFilter::Sides::front))
            return;
        if (filter.accept && !filter.accept(triangle)) return;
        limit = *distance;
        nearest = SceneHit{index, *distance, ray.at(*distance), glm::normalize(normal)};
    };
    tree_.nearest_first([&](const Box& box) { return entry_distance(ray, box); }, limit, try_triangle);
    return nearest;
}

}  // namespace navscope
