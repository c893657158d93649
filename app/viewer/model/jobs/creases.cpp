#include "app/viewer/model/jobs/creases.h"

#include <algorithm>
#include <functional>
#include <span>

#include "core/base/hash.h"
#include "core/geometry/grid.h"

namespace navscope::viewer {
namespace {

/// The cosine of the smallest fold that is drawn, 28 degrees.
constexpr double smooth_enough = 0.883;

struct EdgeUse {
    /// A hash of its two ends on the grid, so that faces match even when the file repeats their vertices.
    std::uint64_t ends = 0;
    std::uint32_t triangle = 0;
    std::uint8_t edge = 0;
    bool reversed = false;
};

/// An edge that is a crease unless a face that shares no vertex with it carries the surface on.
struct Doubt {
    double length = 0;
    std::uint32_t triangle = 0;
    std::uint8_t edge = 0;
};

/// Each takes a ray to settle, so a huge level settles only those that show most. Neighbours come together.
std::vector<Doubt> longest_of(std::vector<Doubt> doubts) {
    constexpr std::size_t most = 300'000;
    if (doubts.size() > most) {
        std::ranges::nth_element(doubts, doubts.begin() + most, std::greater(), &Doubt::length);
        doubts.resize(most);
    }
    std::ranges::sort(doubts, {}, &Doubt::triangle);
    return doubts;
}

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
            if (from == to) continue;
            Hasher ends;
            for (const GridVertex& end : {std::min(from, to), std::max(from, to)}) ends.add(end.x, end.y, end.z);
            uses.push_back({ends.value(), index, edge, to < from});
        }
    }
    std::ranges::sort(uses, {}, &EdgeUse::ends);

    // An edge that very many faces share is judged by the first few, which keeps the work linear.
    constexpr std::size_t most_compared = 16;
    std::vector<Doubt> doubts;
    std::vector<std::uint8_t> creases(scene.triangles.size());
    for (auto first = uses.begin(); first != uses.end();) {
        const auto last = std::find_if(first, uses.end(), [&](const EdgeUse& use) { return use.ends != first->ends; });
        const std::span sharing(first, last);
        const std::span compared = sharing.first(std::min(sharing.size(), most_compared));
        for (const EdgeUse& use : sharing) {
            const Vec3& normal = normals[use.triangle];
            const auto continues = [&](const EdgeUse& other) {
                return other.reversed != use.reversed && glm::dot(normals[other.triangle], normal) > smooth_enough;
            };
            if (std::ranges::any_of(compared, continues)) continue;
            const auto corners = scene.corners(scene.triangles[use.triangle]);
            creases[use.triangle] |= static_cast<std::uint8_t>(1U << use.edge);
            if (sharing.size() > most_compared) continue;
            doubts.push_back({glm::distance(corners[use.edge], corners[(use.edge + 1) % 3]), use.triangle, use.edge});
        }
        first = last;
    }
    for (const Doubt& doubt : longest_of(std::move(doubts))) {
        const auto corners = scene.corners(scene.triangles[doubt.triangle]);
        if (carries_on(picker, corners[doubt.edge], corners[(doubt.edge + 1) % 3], normals[doubt.triangle]))
            creases[doubt.triangle] ^= static_cast<std::uint8_t>(1U << doubt.edge);
    }
    return creases;
}

}  // namespace navscope::viewer
