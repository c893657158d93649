// The funnel of Lee and Preparata, with whole chains as its sides. Funnels that grew from one another share their
// corners, as in the shortest path tree of Guibas, Hershberger, Leven, Sharir and Tarjan, 1987.
#pragma once

#include <cstdint>
#include <vector>

#include "core/geometry/indexes.h"
#include "core/geometry/vector.h"

namespace navscope {

/// The taut paths from some roots to the ends of the portals that a search has crossed.
class FunnelTree {
public:
    struct Corner {
        Vec2 point{0};
        /// From the parent to this corner.
        Vec2 heading{0};
        /// The cost of the path up to here.
        double g = 0;
        /// Always a lower number than the corner's own; `no_index` for a root.
        std::uint32_t parent = no_index;
    };
    /// The paths to the two ends of a portal, which separate at the apex. For a root, all three are the root.
    struct Sides {
        std::uint32_t apex = 0;
        std::uint32_t left = 0;
        std::uint32_t right = 0;

        [[nodiscard]] bool is_point() const { return left == right; }
    };

    void clear() { corners_.clear(); }
    [[nodiscard]] std::uint32_t size() const { return count_of(corners_); }
    [[nodiscard]] const Corner& operator[](std::uint32_t corner) const { return corners_[corner]; }

    [[nodiscard]] Sides add_root(Vec2 point, double g) {
        corners_.push_back({point, Vec2{0}, g, no_index});
        return {size() - 1, size() - 1, size() - 1};
    }

    /// The last corner of the taut path to a point beyond the funnel's portal.
    [[nodiscard]] std::uint32_t corner_before(const Sides& funnel, Vec2 point) const {
        const std::uint32_t on_left = hiding<1>(funnel.left, funnel.apex, point);
        return on_left != funnel.apex ? on_left : hiding<-1>(funnel.right, funnel.apex, point);
    }

    /// Of the taut path to such a point, where a metre costs `cost`.
    [[nodiscard]] double g_at(const Sides& funnel, Vec2 point, double cost) const {
        const Corner& last = corners_[corner_before(funnel, point)];
        return last.g + cost * glm::distance(last.point, point);
    }

    /// The funnel to another portal of the convex polygon that `funnel` leads into.
    [[nodiscard]] Sides cross(const Sides& funnel, Vec2 left, Vec2 right, double cost) {
        Sides next = funnel;
        if (corners_[funnel.left].point != left) {
            std::uint32_t parent = hiding<1>(funnel.left, funnel.apex, left);
            if (parent == funnel.apex) next.apex = parent = hiding<-1>(funnel.right, funnel.apex, left);
            next.left = add(parent, left, cost);
        }
        if (corners_[funnel.right].point != right) {
            std::uint32_t parent = hiding<-1>(funnel.right, next.apex, right);
            if (parent == funnel.apex) next.apex = parent = hiding<1>(funnel.left, funnel.apex, right);
            next.right = add(parent, right, cost);
        }
        return next;
    }

private:
    /// The corner nearest to `tip` on one side that `point` lies behind, or else the apex. `Hand` is 1 for the left.
    template <int Hand>
    [[nodiscard]] std::uint32_t hiding(std::uint32_t tip, std::uint32_t apex, Vec2 point) const {
        for (; tip > apex; tip = corners_[tip].parent) {
            if (Hand * turn(corners_[tip].heading, point - corners_[tip].point) > 0) return tip;
        }
        return apex;
    }

    std::uint32_t add(std::uint32_t parent, Vec2 point, double cost) {
        const Vec2 heading = point - corners_[parent].point;
        const double g = corners_[parent].g + cost * glm::length(heading);
        Corner& corner = corners_.emplace_back();
        corner.point = point;
        corner.heading = heading;
        corner.g = g;
        corner.parent = parent;
        return size() - 1;
    }

    std::vector<Corner> corners_;
};

}  // namespace navscope
