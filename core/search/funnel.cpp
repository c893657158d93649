#include "core/search/funnel.h"

#include <algorithm>

#include "core/search/portal.h"

namespace navscope {
namespace {

/// An end snapped to an edge is off it by rounding alone, which is far less than this many metres.
constexpr double on_edge = 1e-8;

bool is_within(double reach, Vec2 from, Vec2 to, Vec2 point) {
    return distance_squared(nearest_on_segment(from, to, point), point) <= reach * reach;
}

}  // namespace

void Funnel::begin(const NavMesh& mesh, const Vec3& start, const Vec3& end, Path& path) {
    path_ = &path;
    portals_.clear();
    for (std::size_t i = 1; i < path.corridor.size(); ++i) {
        const Edge& edge = portal_between(mesh, path.corridor[i - 1], path.corridor[i]);
        portals_.push_back({edge.to.metres(), edge.from.metres()});
    }
    portals_.push_back({end, end});
    path.corners.clear();
    path.corner_polygons.clear();
    add_corner(start, 0);
}

void Funnel::add_corner(const Vec3& corner, std::uint32_t portal) {
    path_->corners.push_back(corner);
    path_->corner_polygons.push_back(portal);
    apex_ = plan(corner);
    left_ = right_ = no_index;
    next_ = portal;
}

bool Funnel::step() {
    if (next_ == portals_.size()) {
        add_corner(portals_.back().left, next_ - 1);
        drop_straight_corners(*path_);
        return false;
    }
    const std::uint32_t index = next_++;
    const Vec2 new_left = plan(portals_[index].left);
    const Vec2 new_right = plan(portals_[index].right);
    if (left_ == no_index) {
        // A portal that the apex stands on hides nothing: the apex is already in the polygon beyond it.
        if (!is_within(on_edge, new_left, new_right, apex_)) left_ = right_ = index;
        return true;
    }

    // A point exactly on a side tightens the funnel and does not cross it, so it makes no corner.
    const Vec2 left = plan(portals_[left_].left) - apex_;
    const Vec2 right = plan(portals_[right_].right) - apex_;
    if (turn(left, new_right - apex_) > 0) {
        add_corner(portals_[left_].left, left_);
    } else if (turn(right, new_left - apex_) < 0) {
        add_corner(portals_[right_].right, right_);
    } else {
        if (turn(left, new_left - apex_) <= 0) left_ = index;
        if (turn(right, new_right - apex_) >= 0) right_ = index;
    }
    return true;
}

void drop_straight_corners(Path& path) {
    std::vector<Vec3>& corners = path.corners;
    std::size_t kept = 1;
    std::size_t first_dropped = 1;
    for (std::size_t i = 1; i < corners.size(); ++i) {
        const Vec2 from = plan(corners[kept - 1]);
        if (i + 1 < corners.size()) {
            const Vec2 to = plan(corners[i + 1]);
            const auto stays_near = [&](const Vec3& corner) {
                return is_within(2 * grid_unit, from, to, plan(corner));
            };
            if (std::ranges::all_of(std::span(corners).subspan(first_dropped, i + 1 - first_dropped), stays_near))
                continue;
        } else if (kept == 1 && corners[i] == corners[0]) {
            break;
        }
        corners[kept] = corners[i];
        path.corner_polygons[kept++] = path.corner_polygons[i];
        first_dropped = i + 1;
    }
    corners.resize(kept);
    path.corner_polygons.resize(kept);
}

}  // namespace navscope
