// The funnel of Lee and Preparata, "Euclidean shortest paths in the presence of rectilinear barriers", 1984, in the
// form that keeps one point a side and looks again from each new corner.
#pragma once

#include <cstdint>
#include <vector>

#include "core/search/decision.h"
#include "core/search/path.h"

namespace navscope {

/// Pulls a path taut within its corridor.
class Funnel {
public:
    /// `path` has its corridor and must outlast the work; its corners are filled in.
    void begin(const NavMesh& mesh, const Vec3& start, const Vec3& end, Path& path);

    /// Looks through one portal. False when the corners are complete.
    template <class Observer>
    bool step(Observer& observer) {
        const std::uint32_t portal = std::min(next_, count_of(portals_) - 1);
        const FunnelStep::Kind kind = look();
        observer.funnelled([&] { return record(kind, portal); });
        if (kind == FunnelStep::Kind::corner_left) add_corner(portals_[left_].left, left_);
        if (kind == FunnelStep::Kind::corner_right) add_corner(portals_[right_].right, right_);
        if (kind == FunnelStep::Kind::finished) finish();
        return kind != FunnelStep::Kind::finished;
    }

    [[nodiscard]] const std::vector<Portal>& portals() const { return portals_; }

private:
    [[nodiscard]] FunnelStep::Kind look();
    [[nodiscard]] FunnelStep record(FunnelStep::Kind kind, std::uint32_t portal) const;
    void add_corner(const Vec3& corner, std::uint32_t portal);
    void finish();

    Path* path_ = nullptr;
    std::vector<Portal> portals_;
    std::uint32_t next_ = 0;
    Vec2 apex_{0};
    /// The portals whose ends are the funnel's sides; `no_index` while it has none.
    std::uint32_t left_ = no_index;
    std::uint32_t right_ = no_index;
};

/// Removes the corners at which a path bends by less than the rounding of the mesh's vertices, and repeated ones.
void drop_straight_corners(Path& path);

}  // namespace navscope
