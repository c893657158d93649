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
class ClippedFace {
public:
    ClippedFace(const Vec3& a, const Vec3& b, const Vec3& c) {
        rings_[0][0] = a;
        rings_[0][1] = b;
        rings_[0][2] = c;
    }

    [[nodiscard]] std::span<const Vec3> corners() const { return {rings_[current_].data(), count_}; }

    /// Keeps the part where a coordinate, times `sign`, is at least `limit` times `sign`.
    void clip(int axis, double sign, double limit) {
        const std::span<const Vec3> ring = corners();
        current_ = 1 - current_;
        std::array<Vec3, 8>& kept = rings_[current_];
        count_ = 0;
        for (std::size_t i = 0; i < ring.size() && count_ + 1 < kept.size(); ++i) {
            const Vec3& from = ring[i];
            const Vec3& to = ring[next_in_ring(i, ring.size())];
            const double here = sign * (from[axis] - limit);
            const double there = sign * (to[axis] - limit);
            kept[count_] = from;
            count_ += static_cast<std::size_t>(here >= 0);
            if (here * there < 0) kept[count_++] = from + (to - from) * (here / (here - there));
        }
    }

private:
    /// Each clip reads one and writes the other.
    std::array<std::array<Vec3, 8>, 2> rings_;
    std::size_t current_ = 0;
    std::size_t count_ = 3;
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
    // One branch for all four tests is mispredicted less often.
    if ((static_cast<int>(std::min(most.y - extent.low, extent.high - least.y) <= 0) |
         static_cast<int>(std::min(most.z - extent.right, extent.left - least.z) < 0)) != 0)
        return {};
    ClippedFace part(a, b, c);
    if (least.z < extent.right) part.clip(2, 1, extent.right);
    if (most.z > extent.left) part.clip(2, -1, extent.left);
    if (least.y < extent.low) part.clip(1, 1, extent.low);
    if (most.y > extent.high) part.clip(1, -1, extent.high);
    Stretch stretch{infinity, -infinity};
    for (const Vec3& corner : part.corners())
        stretch = {std::min(stretch.from, corner.x - fringe), std::max(stretch.to, corner.x + fringe)};
    return stretch.within({0, length_});
}

std::optional<Stretch> Section::heights(std::size_t number, double half_width) const {
    ClippedFace part(seen_.corner(number, 0), seen_.corner(number, 1), seen_.corner(number, 2));
    part.clip(2, 1, -half_width);
    part.clip(2, -1, half_width);
    part.clip(0, 1, 0);
    part.clip(0, -1, length_);
    if (part.corners().empty()) return std::nullopt;
    const auto [lowest, highest] = std::ranges::minmax(part.corners(), {}, [](const Vec3& corner) { return corner.y; });
    return Stretch{lowest.y, highest.y};
}

}  // namespace navscope
