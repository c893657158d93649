#include "core/bake/simd/find_covers.h"

#include <algorithm>
#include <cstddef>

#include "core/bake/simd/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/bake/simd/find_covers.cpp"
#include <hwy/foreach_target.h>

#include "core/bake/simd/face_lanes.h"

HWY_BEFORE_NAMESPACE();
namespace navscope::HWY_NAMESPACE {
namespace {

/// A face that is not vertical and only touches the ground is a cover of the ground beyond.
constexpr double least_overlap = 0.25;

std::size_t keep_covers(const PackedFace* faces, std::span<std::uint32_t> near, const Headroom& headroom) {
    const TileFace& ground = headroom.ground;
    const GridVertex corner = ground.corners[0];
    std::size_t count = 0;
    for (std::size_t first = 0; first < near.size(); first += real_lanes) {
        const std::uint32_t* const indices = near.data() + first;
        const FaceLanes lanes(faces, indices);
        Reals above[3];
        for (std::size_t i = 0; i < 3; ++i) {
            above[i] = lanes.y[i] - (all(corner.y) + (all(ground.gradient.x) * (lanes.x[i] - all(corner.x)) +
                                                      all(ground.gradient.y) * (lanes.z[i] - all(corner.z))));
        }
        RealMask covers =
            hn::And(hn::And(greatest_of(above) > lanes.covers_from, least_of(above) < all(headroom.height)),
                    greatest_of(lanes.y) > all(ground.box.low.y) + lanes.covers_from);
        const Reals most_overhang = hn::IfThenElse(lanes.is_vertical == all(0), all(-least_overlap), all(infinity));
        for (std::size_t side = 0; side < 3; ++side) {
            const GroundLine& line = headroom.sides[side];
            Reals inside[3];
            for (std::size_t i = 0; i < 3; ++i) {
                inside[i] = all(line.direction.y) * (lanes.x[i] - all(line.start.x)) -
                            all(line.direction.x) * (lanes.z[i] - all(line.start.y));
            }
            covers =
                hn::And(covers, greatest_of(inside) + hn::Min(all(headroom.overhangs[side]), most_overhang) >= all(0));
        }
        const std::uint32_t bits = lanes_of(covers, near.size() - first).bits;
        for (std::size_t lane = 0; lane < real_lanes; ++lane) {
            near.data()[count] = indices[lane];
            count += bits >> lane & 1U;
        }
    }
    return count;
}

}  // namespace
}  // namespace navscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace navscope {

HWY_EXPORT(keep_covers);

std::span<std::uint32_t> find_covers(const TileFaces& faces, std::span<std::uint32_t> near, const Headroom& headroom) {
    return near.first(HWY_DYNAMIC_DISPATCH(keep_covers)(faces.packed(), near, headroom));
}

}  // namespace navscope
#endif
