#include "core/io/export/volume_boxes.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include <glm/trigonometric.hpp>

#include "core/geometry/indexes.h"

namespace navscope {
namespace {

/// About half of Unity's default voxel.
constexpr double wanted_strip_error = 0.08;
constexpr double most_strips = 256;
/// Corners that are typed or dragged are seldom exactly in line.
constexpr double thinnest_strip = 0.005;

/// Where an edge of the outline enters and leaves a slab.
struct SlabCrossing {
    double first = 0;
    double last = 0;

    [[nodiscard]] double at(double share) const { return first + (last - first) * share; }
};

/// In order across the slab, which has no corner inside it.
std::vector<SlabCrossing> slab_crossings(std::span<const Vec2> outline, double low, double high) {
    std::vector<SlabCrossing> crossings;
    const double middle = (low + high) / 2;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 from = outline[i];
        const Vec2 to = outline[next_in_ring(i, outline.size())];
        if ((from.x < middle) == (to.x < middle)) continue;
        const auto at = [&](double x) {
            return glm::mix(from.y, to.y, std::clamp((x - from.x) / (to.x - from.x), 0.0, 1.0));
        };
        crossings.push_back({at(low), at(high)});
    }
    std::ranges::sort(crossings, {}, [](const SlabCrossing& crossing) { return crossing.at(0.5); });
    return crossings;
}

Vec2 longest_edge_direction(std::span<const Vec2> outline) {
    Vec2 longest{1e-9, 0};
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 edge = outline[next_in_ring(i, outline.size())] - outline[i];
        if (glm::length(edge) > glm::length(longest)) longest = edge;
    }
    // The least turn that lines an axis up with it, so that a rectangle along the axes is not turned.
    for (int quarter = 0; quarter < 3 && longest.x < std::abs(longest.y); ++quarter) longest = {-longest.y, longest.x};
    return glm::normalize(longest);
}

}  // namespace

VolumeBoxes boxes_of(const Volume& volume) {
    const Vec2 along = longest_edge_direction(volume.points);
    const Vec2 across{-along.y, along.x};
    std::vector<Vec2> outline;
    std::vector<double> cuts;
    cuts.reserve(volume.points.size());
    for (const Vec2 point : volume.points)
        cuts.push_back(outline.emplace_back(glm::dot(point, along), glm::dot(point, across)).x);
    std::ranges::sort(cuts);
    cuts.erase(std::ranges::unique(cuts, [](double a, double b) { return b - a < thinnest_strip; }).begin(),
               cuts.end());

    VolumeBoxes cover;
    for (std::size_t slab = 1; slab < cuts.size(); ++slab) {
        const double width = cuts[slab] - cuts[slab - 1];
        const std::vector<SlabCrossing> crossings = slab_crossings(outline, cuts[slab - 1], cuts[slab]);
        for (std::size_t i = 1; i < crossings.size(); i += 2) {
            const SlabCrossing& near_side = crossings[i - 1];
            const SlabCrossing& far_side = crossings[i];
            const double rise =
                std::max(std::abs(near_side.last - near_side.first), std::abs(far_side.last - far_side.first));
            const double error = rise * width / std::hypot(rise, width) / 2;
            const double strips = std::clamp(std::ceil(error / wanted_strip_error), 1.0, most_strips);
            cover.error = std::max(cover.error, error / strips);
            for (int strip = 0; strip < static_cast<int>(strips); ++strip) {
                const double share = (strip + 0.5) / strips;
                const Vec2 centre = along * (cuts[slab - 1] + width * share) +
                                    across * (near_side.at(share) + far_side.at(share)) / 2.0;
                cover.boxes.push_back(
                    {{centre.x, (volume.y_min + volume.y_max) / 2, centre.y},
                     {width / strips, volume.y_max - volume.y_min, std::abs(far_side.at(share) - near_side.at(share))},
                     glm::degrees(std::atan2(-along.y, along.x))});
            }
        }
    }
    return cover;
}

}  // namespace navscope
