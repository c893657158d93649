#include "core/io/placed_mesh.h"

#include <cmath>
#include <utility>

#include "core/geometry/indexes.h"
#include "core/io/limits.h"

namespace navscope {

Result<void> place_mesh(const Scene& mesh, const glm::dmat4& transform, std::uint32_t part, Scene& scene) {
    if (scene.triangles.size() + mesh.triangles.size() > triangle_limit ||
        scene.vertices.size() + mesh.vertices.size() > 3 * triangle_limit)
        return too_many_triangles();
    const std::uint32_t first_vertex = count_of(scene.vertices);
    for (const Vec3& vertex : mesh.vertices) {
        const Vec3& placed = scene.vertices.emplace_back(transform * glm::dvec4(vertex, 1));
        if (!std::isfinite(placed.x + placed.y + placed.z)) return fail("a coordinate is not a finite number");
    }
    const bool is_mirrored = glm::determinant(glm::dmat3(transform)) < 0;
    const std::uint32_t first_face = scene.triangles.empty() ? 0 : scene.triangles.back().face + 1;
    for (SceneTriangle triangle : mesh.triangles) {
        for (std::uint32_t& vertex : triangle.vertices) vertex += first_vertex;
        if (is_mirrored) std::swap(triangle.vertices[1], triangle.vertices[2]);
        scene.triangles.push_back({triangle.vertices, part, first_face + triangle.face});
    }
    return {};
}

}  // namespace navscope
