#include "core/bake/simd/height_errors.h"

#include <algorithm>
#include <cmath>

#include "core/bake/simd/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/bake/simd/height_errors.cpp"
#include <hwy/foreach_target.h>

#include "core/bake/simd/lanes.h"

HWY_BEFORE_NAMESPACE();
namespace navscope::HWY_NAMESPACE {
namespace {

/// A side along x gives its first end.
HWY_INLINE Doubles x_on(const Vec3& from, const Vec3& to, const Doubles& z) {
    if (to.z <= from.z) return from.x;
    return (z - from.z) * (to.x - from.x) / (to.z - from.z) + from.x;
}

void measure_rows(const CellTriangle& triangle, const std::int32_t* heights, std::int32_t width, double allowed,
                  std::vector<RowError>& rows) {
    const auto [a, b, c] = triangle.corners;
    const auto base = static_cast<std::int32_t>(a.y);
    const auto rise = static_cast<float>(triangle.slope.x);
    // Single precision gives twice the lanes. This is far more than it loses.
    const auto rounding = static_cast<float>(0.01 + 1e-5 * (std::abs(b.y - a.y) + std::abs(c.y - a.y)));
    const auto last_row = static_cast<std::int32_t>(c.z);
    // Here the lanes are eight rows.
    for (auto row = static_cast<std::int32_t>(std::ceil(a.z)); row <= last_row; row += slice_width) {
        const Doubles z = (Doubles::numbers() + row).at_most(c.z);
        const Doubles one = x_on(a, c, z);
        const Doubles other = x_on(b, c, z).replaced_below(z, b.z, x_on(a, b, z));
        // It rounds up. Taking a half away and adding it again drops the last bits of error from a whole number.
        const Doubles left = (Doubles(0) - one.at_most(other) - 0.5 + 0.5).floor().negated();
        const std::array firsts = narrowed<std::int32_t>(left).values();
        const std::array lasts = narrowed<std::int32_t>(one.at_least(other)).values();
        const std::array starts =
            narrowed<float>((z - a.z) * triangle.slope.y + (left - a.x) * triangle.slope.x).values();
        for (std::int32_t lane = 0; lane < std::min(slice_width, last_row - row + 1); ++lane) {
            const std::int32_t* const cells = heights + static_cast<std::ptrdiff_t>(row + lane) * width + firsts[lane];
            const std::int32_t count = lasts[lane] - firsts[lane] + 1;
            Floats most = 0;
            for (std::int32_t x = 0; x < count; x += slice_width) {
                const Ints steps = Ints::numbers() + x;
                const Floats error =
                    (to_floats(steps) * rise + starts[lane] - to_floats(Ints::load(cells + x) - base)).abs();
                most = most.at_least(Floats(0).replaced(steps < count, error));
            }
            const float bound = most.greatest() * 1.00001F + rounding;
            if (bound > allowed) rows.push_back({row + lane, firsts[lane], lasts[lane], bound});
        }
    }
}

}  // namespace
}  // namespace navscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace navscope {

HWY_EXPORT(measure_rows);

void find_rows_in_error(const CellTriangle& triangle, const std::int32_t* heights, std::int32_t width, double allowed,
                        std::vector<RowError>& rows) {
    rows.clear();
    HWY_DYNAMIC_DISPATCH(measure_rows)(triangle, heights, width, allowed, rows);
}

}  // namespace navscope
#endif
