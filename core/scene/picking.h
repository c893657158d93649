#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "core/geometry/box_tree.h"
#include "core/scene/scene.h"

namespace navscope {

struct SceneHit {
    std::uint32_t triangle = 0;
    double distance = 0;
    Vec3 point{0};
    /// Of length 1, on the triangle's front.
    Vec3 normal{0};
};

/// Which of the triangles along a ray count.
struct PickFilter {
    enum class Sides : std::uint8_t { both, front, back };

    /// Distances along the ray.
    double from = 0;
    double to = infinity;
    /// The side that the ray must arrive on.
    Sides sides = Sides::both;
    /// When set, the ray passes through triangles for which it returns false.
    std::function<bool(const SceneTriangle&)> accept;
};

/// Casts rays at a scene, which must outlive it unchanged. Safe to use from any number of threads.
class ScenePicker {
public:
    explicit ScenePicker(const Scene& scene);
    explicit ScenePicker(Scene&&) = delete;

    /// The nearest hit; of equally near triangles, the first in the scene.
    [[nodiscard]] std::optional<SceneHit> pick(const Ray& ray, const PickFilter& filter = {}) const;

    /// Its items are the scene's triangles.
    [[nodiscard]] const BoxTree& tree() const { return tree_; }

private:
    const Scene* scene_;
    BoxTree tree_;
};

}  // namespace navscope
