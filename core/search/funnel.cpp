#include "core/search/funnel.h"

#include <algorithm>

#include "core/mesh/touching.h"
#include "core/search/portal.h"

namespace navscope {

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

void Funnel::finish() {
    add_corner(portals_.back().left, count_of(portals_) - 1);
    drop_straight_corners(*path_);
}

FunnelStep::Kind Funnel::look() {
    using enum FunnelStep::Kind;
    if (next_ == portals_.size()) return finished;
    const std::uint32_t index = next_++;
    const Vec2 new_left = plan(portals_[index].left);
    const Vec2 new_right = plan(portals_[index].right);
    if (left_ == no_index) {
        if (is_near_segment(new_left, new_right, apex_, on_edge)) return passed;
        left_ = right_ = index;
        return opened;
    }

    // A point exactly on a side tightens the funnel and does not cross it, so it makes no corner.
    const Vec2 left = plan(portals_[left_].left) - apex_;
    const Vec2 right = plan(portals_[right_].right) - apex_;
    if (turn(left, new_right - apex_) > 0) return corner_left;
    if (turn(right, new_left - apex_) < 0) return corner_right;
    const double left_moves = -turn(left, new_left - apex_);
    const double right_moves = turn(right, new_right - apex_);
    if (left_moves >= 0) left_ = index;
    if (right_moves >= 0) right_ = index;
    if (left_moves > 0) return right_moves > 0 ? tightened_both : tightened_left;
    return right_moves > 0 ? tightened_right : unchanged;
}

FunnelStep Funnel::record(FunnelStep::Kind kind, std::uint32_t portal) const {
    const Vec3& apex = path_->corners.back();
    if (left_ == no_index) return {kind, portal, apex, apex, apex};
    return {kind, portal, apex, portals_[left_].left, portals_[right_].right};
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
                return is_near_segment(from, to, plan(corner), 2 * grid_unit);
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
