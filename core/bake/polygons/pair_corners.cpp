#include "core/bake/polygons/pair_corners.h"

#include <algorithm>

namespace navscope {
namespace {

/// In a very large tile, a corner is tried only with this many of those that follow it along x.
constexpr std::uint32_t most_partners = 200;

}  // namespace

void CornerPairer::pair(const Outline& outline, Triangulation& triangulation) {
    corners_.clear();
    for (std::uint32_t number = 0; number < outline.ring_count(); ++number) {
        const std::span<const Outline::Corner> ring = outline.ring(number);
        for (std::uint32_t i = 0; i < ring.size(); ++i) {
            const ReflexCorner corner{ring[(i == 0 ? ring.size() : i) - 1].point, ring[i].point,
                                      ring[next_in_ring(i, ring.size())].point,
                                      Triangulation::frame_vertices + outline.first_corner[number] + i};
            if (orientation(corner.before, corner.point, corner.after) < 0) corners_.push_back(corner);
        }
    }
    std::ranges::sort(corners_, {}, &ReflexCorner::point);
    pairs_.clear();
    for (std::uint32_t i = 0; i < corners_.size(); ++i) {
        for (std::uint32_t j = i + 1; j < std::min(count_of(corners_), i + most_partners); ++j) {
            if (corners_[i].is_served_by(corners_[j].point) && corners_[j].is_served_by(corners_[i].point))
                pairs_.emplace_back(distance_squared(corners_[i].point.units(), corners_[j].point.units()), i, j);
        }
    }
    std::ranges::sort(pairs_);
    for (const auto& [length, i, j] : pairs_) {
        if (corners_[i].is_paired || corners_[j].is_paired) continue;
        corners_[i].is_paired = corners_[j].is_paired =
            triangulation.add_divider(corners_[i].vertex, corners_[j].vertex);
    }
}

}  // namespace navscope
