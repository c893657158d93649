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

double least_of(const Vec3& values) {
    return std::min(std::min(values.x, values.y), values.z);
}

double greatest_of(const Vec3& values) {
    return std::max(std::max(values.x, values.y), values.z);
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

template <class Test>
void Section::look_along(const TileFaces& faces, const GroundLine& line, Extent extent, TileFaces::Among among,
                         Test test) {
    length_ = line.length;
    seen_.clear();
    extent.right -= fringe;
    extent.left += fringe;
    const Vec2 left = line.left();
    // Most faces near a line only touch one of its ends.
    const double inset = line.length > 12 * fringe ? 2 * fringe : -fringe;
    const Vec2 start = line.place(inset);
    const Vec2 end = line.place(line.length - inset);
    const Vec2 low = glm::min(start, end) + glm::min(left * extent.right, left * extent.left);
    const Vec2 high = glm::max(start, end) + glm::max(left * extent.right, left * extent.left);
    const auto [lowest, highest] = std::minmax({line.height, line.height_at(line.length)});
    constexpr double far = 1 << 30;
    const GridBox box{{-round_down(-low.x), -round_down(std::min(-lowest - extent.low, far)), -round_down(-low.y)},
                      {round_down(high.x), round_down(std::min(highest + extent.high, far)), round_down(high.y)}};
    static_cast<void>(faces.any_in(box, among, [&](std::uint32_t index) {
        const TileFace& face = faces[index];
        const auto& [a, b, c] = face.corners;
        const std::array offsets{a.point().units() - line.start, b.point().units() - line.start,
                                 c.point().units() - line.start};
        const auto measure = [&](Vec2 axis) {
            return Vec3{glm::dot(offsets[0], axis), glm::dot(offsets[1], axis), glm::dot(offsets[2], axis)};
        };
        const Vec3 aside = measure(left);
        if (greatest_of(aside) < extent.right || least_of(aside) > extent.left) return false;
        const Vec3 along = measure(line.direction);
        if (greatest_of(along) < inset || least_of(along) > line.length - inset) return false;
        const Vec3 above = Vec3{a.y, b.y, c.y} - line.height - along * line.slope;
        return test(SeenFace{
            {Vec3{along.x, above.x, aside.x}, Vec3{along.y, above.y, aside.y}, Vec3{along.z, above.z, aside.z}},
            {least_of(aside), greatest_of(aside), least_of(above), greatest_of(above)},
            index,
            face.facing == Facing::vertical});
    }));
}

void Section::take(const TileFaces& faces, const GroundLine& line, Extent extent, TileFaces::Among among) {
    look_along(faces, line, extent, among, [&](const SeenFace& seen) {
        seen_.push_back(seen);
        return false;
    });
}

void Section::remove_covered(const TileFaces& faces, const BakeGrid& grid, const GroundLine& line, double aside,
                             double tilt, std::uint32_t ground, Stretches& uncovered) {
    const double slack = std::abs(tilt) * (std::abs(aside) + fringe);
    look_along(faces, line, {aside, aside, BakeGrid::height_allowance - slack, grid.agent_height + slack},
               TileFaces::Among::not_vertical, [&](const SeenFace& seen) {
                   if (seen.face == ground) return false;
                   uncovered.remove(
                       cut_of(seen, aside, tilt).where_between(faces[seen.face].covers_from(grid), grid.agent_height));
                   return uncovered.empty();
               });
}

inline FaceCut Section::cut_of(const SeenFace& seen, double aside, double tilt) const {
    const double right = aside - fringe;
    const double left = aside + fringe;
    // Along the line, and above the plane.
    Vec2 first{infinity};
    Vec2 last{-infinity};
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3& from = seen.corners[i];
        const Vec3& to = seen.corners[next_in_ring(i, 3)];
        if (std::max(from.z, to.z) < right || std::min(from.z, to.z) > left) continue;
        const Vec3 side = to - from;
        const double per_aside = side.z != 0 ? 1 / side.z : 0;
        for (const double share : {(std::min(std::max(from.z, right), left) - from.z) * per_aside,
                                   1 + (std::min(std::max(to.z, right), left) - to.z) * per_aside}) {
            const Vec2 point{from.x + side.x * share, from.y - tilt * from.z + (side.y - tilt * side.z) * share};
            first.y = point.x < first.x ? point.y : first.y;
            last.y = point.x > last.x ? point.y : last.y;
            first.x = std::min(first.x, point.x);
            last.x = std::max(last.x, point.x);
        }
    }
    const Stretch stretch{first.x - fringe, last.x + fringe};
    const double slope = (last.y - first.y) / (stretch.to - stretch.from);
    return {stretch.within({0, length_}), first.y - slope * stretch.from, slope, seen.face};
}

void Section::cut(double aside, double tilt, std::vector<FaceCut>& cuts) const {
    cuts.clear();
    for (const SeenFace& seen : seen_) {
        if (seen.is_vertical || seen.extent.left < aside - fringe || seen.extent.right > aside + fringe) continue;
        if (const FaceCut found = cut_of(seen, aside, tilt); !found.stretch.empty()) cuts.push_back(found);
    }
}

Stretch Section::where_within(std::size_t number, Extent extent) const {
    const SeenFace& seen = seen_[number];
    if (seen.extent.high <= extent.low || seen.extent.low >= extent.high || seen.extent.left < extent.right ||
        seen.extent.right > extent.left)
        return {};
    ClippedFace part{{seen.corners[0], seen.corners[1], seen.corners[2]}, 3};
    if (seen.extent.right < extent.right) part.clip(2, 1, extent.right);
    if (seen.extent.left > extent.left) part.clip(2, -1, extent.left);
    if (seen.extent.low < extent.low) part.clip(1, 1, extent.low);
    if (seen.extent.high > extent.high) part.clip(1, -1, extent.high);
    Stretch stretch{infinity, -infinity};
    for (std::size_t i = 0; i < part.count; ++i)
        stretch = {std::min(stretch.from, part.corners[i].x - fringe),
                   std::max(stretch.to, part.corners[i].x + fringe)};
    return stretch.within({0, length_});
}

std::optional<Stretch> Section::heights(std::size_t number, double half_width) const {
    const std::array<Vec3, 3>& corners = seen_[number].corners;
    ClippedFace part{{corners[0], corners[1], corners[2]}, 3};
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
