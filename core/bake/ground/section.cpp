#include "core/bake/ground/section.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace navscope {
namespace {

constexpr double fringe = TileFaces::fringe;

std::int32_t round_down(double value) {
    return round_to_int(value - 0.5);
}

Strip strip_along(const GroundLine& line, Section::Extent extent) {
    // Most faces near a line only touch one of its ends.
    return {line, extent.right - fringe, extent.left + fringe, line.length > 12 * fringe ? 2 * fringe : -fringe};
}

GridBox box_around(const Strip& strip, Section::Extent extent) {
    const GroundLine& line = strip.line;
    const Vec2 left = line.left();
    const Vec2 start = line.place(strip.inset);
    const Vec2 end = line.place(line.length - strip.inset);
    const Vec2 low = glm::min(start, end) + glm::min(left * strip.right, left * strip.left);
    const Vec2 high = glm::max(start, end) + glm::max(left * strip.right, left * strip.left);
    const double lowest = std::min(line.height, line.height_at(line.length));
    const double highest = std::max(line.height, line.height_at(line.length));
    constexpr double far = 1 << 30;
    return {{-round_down(-low.x), -round_down(std::min(-lowest - extent.low, far)), -round_down(-low.y)},
            {round_down(high.x), round_down(std::min(highest + extent.high, far)), round_down(high.y)}};
}

/// A triangle less four half-spaces.
struct ClippedFace {
    std::array<Vec3, 8> corners;
    std::size_t count = 0;

    /// Keeps the part where a coordinate, times `sign`, is at least `limit` times `sign`.
    void clip(int axis, double sign, double limit) {
        std::array<Vec3, 8> kept;
        std::size_t kept_count = 0;
        for (std::size_t i = 0; i < count && kept_count + 1 < kept.size(); ++i) {
            const Vec3& from = corners[i];
            const Vec3& to = corners[next_in_ring(i, count)];
            const double here = sign * (from[axis] - limit);
            const double there = sign * (to[axis] - limit);
            if (here >= 0) kept[kept_count++] = from;
            if (here * there < 0) kept[kept_count++] = from + (to - from) * (here / (here - there));
        }
        count = kept_count;
        std::copy_n(kept.begin(), count, corners.begin());
    }
};

}  // namespace

void Section::take(const TileFaces& faces, const GroundLine& line, Extent extent, TileFaces::Among among) {
    length_ = line.length;
    const Strip strip = strip_along(line, extent);
    see_faces(faces, faces.find(box_around(strip, extent), among, near_), strip, seen_);
}

void Section::remove_covered(const TileFaces& faces, const BakeGrid& grid, const GroundLine& line, double aside,
                             double tilt, std::uint32_t ground, Stretches& uncovered) {
    const double slack = std::abs(tilt) * (std::abs(aside) + fringe);
    const Extent extent{aside, aside, BakeGrid::height_allowance - slack, grid.agent_height + slack};
    const Strip strip = strip_along(line, extent);
    seen_.count = 0;
    remove_covered_stretches(faces, faces.find(box_around(strip, extent), TileFaces::Among::not_vertical, near_),
                             ground, strip, {aside, tilt, line.length}, grid.agent_height, uncovered);
}

std::span<FaceCut> Section::cut(double aside, double tilt) {
    return cut_faces(seen_, {aside, tilt, length_}, cuts_);
}

Stretch Section::where_within(std::size_t number, Extent extent) const {
    const Vec3 a = seen_.corner(number, 0);
    const Vec3 b = seen_.corner(number, 1);
    const Vec3 c = seen_.corner(number, 2);
    const Vec3 least = glm::min(glm::min(a, b), c);
    const Vec3 most = glm::max(glm::max(a, b), c);
    if (most.y <= extent.low || least.y >= extent.high || most.z < extent.right || least.z > extent.left) return {};
    ClippedFace part{{a, b, c}, 3};
    if (least.z < extent.right) part.clip(2, 1, extent.right);
    if (most.z > extent.left) part.clip(2, -1, extent.left);
    if (least.y < extent.low) part.clip(1, 1, extent.low);
    if (most.y > extent.high) part.clip(1, -1, extent.high);
    Stretch stretch{infinity, -infinity};
    for (std::size_t i = 0; i < part.count; ++i)
        stretch = {std::min(stretch.from, part.corners[i].x - fringe),
                   std::max(stretch.to, part.corners[i].x + fringe)};
    return stretch.within({0, length_});
}

std::optional<Stretch> Section::heights(std::size_t number, double half_width) const {
    ClippedFace part{{seen_.corner(number, 0), seen_.corner(number, 1), seen_.corner(number, 2)}, 3};
    part.clip(2, 1, -half_width);
    part.clip(2, -1, half_width);
    part.clip(0, 1, 0);
    part.clip(0, -1, length_);
    if (part.count == 0) return std::nullopt;
    const auto [lowest, highest] =
        std::ranges::minmax(std::span(part.corners).first(part.count), {}, [](const Vec3& corner) { return corner.y; });
    return Stretch{lowest.y, highest.y};
}

}  // namespace navscope
