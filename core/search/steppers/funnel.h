// The funnel of Lee and Preparata, "Euclidean shortest paths in the presence of rectilinear barriers", 1984, in the
// form that keeps one point a side and looks again from each new corner.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "core/base/flatten.h"
#include "core/search/path.h"
#include "core/search/query_filter.h"
#include "core/search/steppers/decision.h"

namespace navscope {

/// A place that the path must pass through, on the way into the corridor's polygon `hop`: where it takes a link, or
/// where the cost of the ground changes.
struct Waypoint {
    std::uint32_t hop = 0;
    Vec3 point{0};
    /// Where it goes on from: the link's other end, or the point again.
    Vec3 onward{0};
    /// The place of `point` among the path's corners, once the funnel has passed it.
    std::uint32_t corner = 0;
};

/// Pulls a path taut within its corridor.
class Funnel {
public:
    /// The hops have their portals. The corners of `path` are filled in; it and the waypoints, which are in order, must
    /// outlast the work. Each waypoint gives two corners, even where they are one point.
    void begin(std::span<const Hop> hops, const Vec3& start, const Vec3& end, std::span<Waypoint> waypoints,
               Path& path);

    /// Looks through one portal. False when the corners are complete.
    template <class Observer>
    NAVSCOPE_FLATTEN bool step(Observer& observer) {
        const bool has_arrived = next_ == stop_;
        const std::uint32_t portal = has_arrived ? next_ - 1 : next_;
        const FunnelStep::Kind kind = has_arrived ? arrival() : look();
        observer.funnelled([&] { return record(kind, portal); });
        if (kind == FunnelStep::Kind::corner_left) add_corner(portals_[left_].left, left_);
        if (kind == FunnelStep::Kind::corner_right) add_corner(portals_[right_].right, right_);
        if (has_arrived) arrive();
        return kind != FunnelStep::Kind::finished;
    }

    [[nodiscard]] const std::vector<Portal>& portals() const { return portals_; }

private:
    [[nodiscard]] FunnelStep::Kind look();
    [[nodiscard]] FunnelStep::Kind arrival() const {
        return waypoints_.empty() ? FunnelStep::Kind::finished : FunnelStep::Kind::waypoint;
    }
    [[nodiscard]] FunnelStep record(FunnelStep::Kind kind, std::uint32_t portal) const;
    void add_corner(const Vec3& corner, std::uint32_t portal);
    void arrive();

    Path* path_ = nullptr;
    std::vector<Portal> portals_;
    /// Those still ahead.
    std::span<Waypoint> waypoints_;
    std::uint32_t next_ = 0;
    /// Just past the portal that is the next waypoint or the end.
    std::uint32_t stop_ = 0;
    Vec2 apex_{0};
    /// The portals whose ends are the funnel's sides; `no_index` while it has none.
    std::uint32_t left_ = no_index;
    std::uint32_t right_ = no_index;
};

/// Removes the corners at which a path bends by less than the rounding of the mesh's vertices, and repeated ones. The
/// ends of links stay.
void drop_straight_corners(Path& path);

}  // namespace navscope
