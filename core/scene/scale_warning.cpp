#include "core/scene/scale_warning.h"

#include <algorithm>
#include <vector>

#include <fmt/core.h>

namespace navscope {
namespace {

double median_triangle_size(const Scene& scene) {
    const std::size_t samples = std::min<std::size_t>(scene.triangles.size(), 1000);
    std::vector<double> sizes;
    for (std::size_t i = 0; i < samples; ++i) {
        const auto [a, b, c] = scene.corners(scene.triangles[i * scene.triangles.size() / samples]);
        sizes.push_back(std::max({glm::distance(a, b), glm::distance(b, c), glm::distance(c, a)}));
    }
    std::ranges::sort(sizes);
    return sizes[sizes.size() / 2];
}

}  // namespace

std::optional<std::string> scale_warning(const Scene& scene) {
    if (scene.triangles.empty()) return std::nullopt;
    const Vec3 size = scene.bounds().size();
    const double width = std::max({size.x, size.y, size.z});
    if (width < 500 || (width < 3000 && median_triangle_size(scene) < 20)) return std::nullopt;
    return fmt::format(
        "The level is {:.0f} by {:.0f} m and {:.0f} m high, which is slow to bake. If the file is in centimetres, "
        "cancel and set the scale to 0.01 (--scale 0.01).",
        size.x, size.z, size.y);
}

}  // namespace navscope
