#include "core/scene/import_transform.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "core/geometry/grid.h"

namespace navscope {

std::optional<UpAxis> up_axis_named(std::string_view name) {
    if (name == "y") return UpAxis::y;
    if (name == "z") return UpAxis::z;
    return std::nullopt;
}

std::optional<Mirror> mirror_named(std::string_view name) {
    if (name == "none") return Mirror::none;
    if (name == "x") return Mirror::x;
    if (name == "z") return Mirror::z;
    return std::nullopt;
}

Result<Scene> transformed(Scene scene, const ImportTransform& transform) {
    if (!std::isfinite(transform.scale) || transform.scale <= 0) {
        return fail(
            fmt::format("--scale is {}, but must be more than 0; to mirror a level use --mirror", transform.scale));
    }
    for (Vec3& vertex : scene.vertices) {
        vertex *= transform.scale;
        if (transform.up == UpAxis::z) vertex = {vertex.x, vertex.z, -vertex.y};
        if (transform.mirror == Mirror::x) vertex.x = -vertex.x;
        if (transform.mirror == Mirror::z) vertex.z = -vertex.z;
    }
    // A mirror turns faces inside out, as flipping does; both together leave the order as it is.
    if ((transform.mirror != Mirror::none) != transform.flip_faces) {
        for (SceneTriangle& triangle : scene.triangles) std::swap(triangle.vertices[1], triangle.vertices[2]);
    }

    const Box bounds = scene.bounds();
    const Vec3 reach = glm::max(-bounds.min, bounds.max);
    const double farthest = std::max({reach.x, reach.y, reach.z});
    if (farthest > world_limit) {
        return fail(
            fmt::format("the level reaches {:.6g} m from the origin, beyond the limit of {} m; if the file is not in "
                        "metres, give --scale (0.01 for centimetres); otherwise move the level closer to the origin",
                        farthest, world_limit));
    }
    return scene;
}

Result<Scene> retransformed(Scene scene, const ImportTransform& was, const ImportTransform& wanted) {
    return transformed(std::move(scene), {.mirror = was.mirror, .flip_faces = was.flip_faces})
        .and_then([&](Scene read) {
            for (Vec3& vertex : read.vertices)
                vertex = (was.up == UpAxis::z ? Vec3{vertex.x, -vertex.z, vertex.y} : vertex) / was.scale;
            return transformed(std::move(read), wanted);
        });
}

}  // namespace navscope
