#include "core/search/steppers/funnel.h"

#include <algorithm>

#include "core/mesh/touching.h"

namespace navscope {

void Funnel::begin(std::span<const Hop> hops, const Vec3& start, const Vec3& end, std::span<Waypoint> waypoints,
                   Path& path) {
    path_ = &path;
    waypoints_ = waypoints;
    portals_.clear();
    auto waypoint = waypoints.begin();
    for (std::size_t i = 1; i < hops.size(); ++i) {
        if (waypoint != waypoints.end() && waypoint->hop == i) {
            portals_.push_back({waypoint->point, waypoint->point});
            ++waypoint;
        } else {
            const Edge& edge = *hops[i].portal;
            portals_.push_back({edge.to.metres(), edge.from.metres()});
        }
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
    stop_ = waypoints_.empty() ? count_of(portals_) : waypoints_.front().hop;
}

void Funnel::arrive() {
    const std::uint32_t portal = stop_ - 1;
    add_corner(portals_[portal].left, portal);
    if (waypoints_.empty()) return;
    Waypoint& passed = waypoints_.front();
    passed.corner = count_of(path_->corners) - 1;
    waypoints_ = waypoints_.subspan(1);
    add_corner(passed.onward, portal + 1);
}

FunnelStep::Kind Funnel::look() {
    using enum FunnelStep::Kind;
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
    if (kind == FunnelStep::Kind::waypoint)
        return {kind, portal, apex, waypoints_.front().point, waypoints_.front().onward};
    if (left_ == no_index) return {kind, portal, apex, apex, apex};
    return {kind, portal, apex, portals_[left_].left, portals_[right_].right};
}

void drop_straight_corners(Path& path) {
    std::vector<Vec3>& corners = path.corners;
    std::uint32_t kept = 1;
    std::size_t first_dropped = 1;
    auto link = path.links.begin();
    bool lands = false;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const bool takes_off = link != path.links.end() && link->corner == i;
        const auto stays_near = [&](const Vec3& corner) {
            return is_near_segment(plan(corners[kept - 1]), plan(corners[i + 1]), plan(corner), 2 * grid_unit);
        };
        const bool is_needed = takes_off || lands || i + 1 == corners.size();
        if (i > 0 && !is_needed &&
            std::ranges::all_of(std::span(corners).subspan(first_dropped, i + 1 - first_dropped), stays_near))
            continue;
        if (i > 0 && (lands || glm::distance(corners[i], corners[kept - 1]) > on_edge)) {
            corners[kept] = corners[i];
            path.corner_polygons[kept++] = path.corner_polygons[i];
        }
        first_dropped = i + 1;
        lands = takes_off;
        if (takes_off) link++->corner = kept - 1;
    }
    corners.resize(kept);
    path.corner_polygons.resize(kept);
}

}  // namespace navscope
