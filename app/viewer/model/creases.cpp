#include "app/viewer/model/creases.h"

#include <algorithm>
#include <span>
#include <tuple>

#include "core/geometry/grid.h"

namespace navscope::viewer {
namespace {

/// The cosine of the smallest fold that is drawn, 28 degrees.
constexpr double smooth_enough = 0.883;

struct EdgeUse {
    /// In sorted order and on the grid, so that faces match even when the file repeats their vertices.
    GridVertex low;
    GridVertex high;
    std::uint32_t triangle = 0;
    std::uint8_t edge = 0;
    bool reversed = false;
};

/// Whether a surface facing the same way lies just beyond the middle of the edge.
bool carries_on(const ScenePicker& picker, const Vec3& from, const Vec3& to, const Vec3& normal) {
    const double probe = std::min(0.004, glm::distance(from, to) / 20);
    const Vec3 beyond = (from + to) / 2.0 + glm::normalize(glm::cross(to - from, normal)) * probe;
    const auto hit =
        picker.pick({beyond + normal * probe, -normal}, {.to = 2 * probe, .sides = PickFilter::Sides::front});
    return hit && glm::dot(hit->normal, normal) > smooth_enough;
}

}  // namespace

std::vector<std::uint8_t> find_creases(const Scene& scene, const ScenePicker& picker) {
    std::vector<Vec3> normals(scene.triangles.size());
    std::vector<EdgeUse> uses;
    uses.reserve(3 * scene.triangles.size());
    for (std::uint32_t index = 0; index < scene.triangles.size(); ++index) {
        const auto corners = scene.corners(scene.triangles[index]);
        const Vec3 across = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
        if (glm::dot(across, across) == 0) continue;
        normals[index] = glm::normalize(across);
        for (std::uint8_t edge = 0; edge < 3; ++edge) {
            const GridVertex from = to_grid(corners[edge]);
            const GridVertex to = to_grid(corners[(edge + 1) % 3]);
            if (from != to) uses.push_back({std::min(from, to), std::max(from, to), index, edge, to < from});
        }
    }
    const auto by_ends = [](const EdgeUse& a, const EdgeUse& b) {
        return std::tie(a.low, a.high) < std::tie(b.low, b.high);
    };
    std::ranges::sort(uses, by_ends);

    // An edge that very many faces share is judged by the first few, which keeps the work linear.
    constexpr std::size_t most_compared = 16;
    std::vector<std::uint8_t> creases(scene.triangles.size());
    for (auto first = uses.begin(); first != uses.end();) {
        const auto last = std::find_if(first, uses.end(), [&](const EdgeUse& use) { return by_ends(*first, use); });
        const std::span sharing(first, last);
        const std::span compared = sharing.first(std::min(sharing.size(), most_compared));
        for (const EdgeUse& use : sharing) {
            const Vec3& normal = normals[use.triangle];
            const auto continues = [&](const EdgeUse& other) {
                return other.reversed != use.reversed && glm::dot(normals[other.triangle], normal) > smooth_enough;
            };
            if (std::ranges::any_of(compared, continues)) continue;
            const auto corners = scene.corners(scene.triangles[use.triangle]);
            const bool probed = sharing.size() <= most_compared;
            if (probed && carries_on(picker, corners[use.edge], corners[(use.edge + 1) % 3], normal)) continue;
            creases[use.triangle] |= static_cast<std::uint8_t>(1U << use.edge);
        }
        first = last;
    }
    return creases;
}

}  // namespace navscope::viewer
