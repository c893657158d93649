#include "core/bake/voxels/open_ground.h"

#include <algorithm>
#include <array>

#include "core/base/hash.h"

namespace navscope {

OpenGround::OpenGround(TileKey key, const BakeGrid& grid) {
    const GridBox box = grid.box_of(grid.cells_of(key).widened(grid.floor_border));
    low_ = box.low.point();
    high_ = box.high.point();
    const GridBox& bounds = grid.bounds;
    is_within_bounds_ =
        low_.x >= bounds.low.x && low_.z >= bounds.low.z && high_.x <= bounds.high.x && high_.z <= bounds.high.z;
}

bool OpenGround::passes_through(GridPoint from, GridPoint to) const {
    if (std::max(from.x, to.x) < low_.x || std::min(from.x, to.x) > high_.x || std::max(from.z, to.z) < low_.z ||
        std::min(from.z, to.z) > high_.z)
        return false;
    const auto [least, most] = std::minmax({orientation(from, to, low_), orientation(from, to, {low_.x, high_.z}),
                                            orientation(from, to, high_), orientation(from, to, {high_.x, low_.z})});
    return least <= 0 && most >= 0;
}

bool OpenGround::add(const GridTriangle& triangle, Surface surface) {
    constexpr std::size_t most_planes = 16;
    if (surface.role == Role::ignore) return true;
    const auto& [a, b, c] = triangle.vertices;
    const std::int64_t winding = orientation(a.point(), b.point(), c.point());
    if (a.y != b.y || a.y != c.y || winding == 0) return false;

    Hasher kind;
    kind.add(a.y, triangle.walkable, static_cast<int>(surface.role), surface.area);
    auto plane = std::ranges::find(planes_, kind.value(), &Plane::hash);
    if (plane == planes_.end()) plane = planes_.insert(plane, {kind.value()});
    const std::array ring{a.point(), (winding > 0 ? b : c).point(), (winding > 0 ? c : b).point()};
    const auto hash_of_edge = [](GridPoint start, GridPoint end) {
        Hasher hasher;
        hasher.add(start.x, start.z, end.x, end.z);
        return hasher.value();
    };
    bool covers_corner = true;
    for (std::size_t i = 0; i < 3; ++i) {
        const GridPoint from = ring[i];
        const GridPoint to = ring[next_in_ring(i, 3)];
        covers_corner &= orientation(from, to, low_) >= 0;
        if (passes_through(from, to)) plane->open_edges += hash_of_edge(from, to) - hash_of_edge(to, from);
    }
    plane->covers_corner |= covers_corner;
    return is_within_bounds_ && planes_.size() <= most_planes;
}

std::optional<std::uint64_t> OpenGround::plane_hash() const {
    std::uint64_t sum = 0;
    for (const Plane& plane : planes_) {
        if (!plane.covers_corner || plane.open_edges != 0) return std::nullopt;
        sum += plane.hash;
    }
    return sum;
}

}  // namespace navscope
