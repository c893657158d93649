// Several faces at once, with one in each lane of a vector of doubles. No lane reads another, so the results do not
// depend on how many lanes an instruction set has.
//
// Highway includes this file once for each instruction set.
#if defined(NAVSCOPE_FACE_LANES_TOGGLE) == defined(HWY_TARGET_TOGGLE)
#ifdef NAVSCOPE_FACE_LANES_TOGGLE
#undef NAVSCOPE_FACE_LANES_TOGGLE
#else
#define NAVSCOPE_FACE_LANES_TOGGLE
#endif

#include <array>
#include <cstddef>
#include <cstdint>

#include <hwy/highway.h>

#include "core/bake/ground/tile_faces.h"
#include "core/bake/simd/lanes.h"

HWY_BEFORE_NAMESPACE();
namespace navscope::HWY_NAMESPACE {

using RealTag = hn::CappedTag<double, 4>;
using Reals = hn::Vec<RealTag>;
using RealMask = hn::Mask<RealTag>;
constexpr std::size_t real_lanes = hn::MaxLanes(RealTag());

HWY_INLINE Reals all(double value) {
    return hn::Set(RealTag(), value);
}
HWY_INLINE Reals least_of(const Reals (&values)[3]) {
    return hn::Min(hn::Min(values[0], values[1]), values[2]);
}
HWY_INLINE Reals greatest_of(const Reals (&values)[3]) {
    return hn::Max(hn::Max(values[0], values[1]), values[2]);
}
HWY_INLINE std::array<double, real_lanes> values_of(Reals lanes) {
    std::array<double, real_lanes> values;
    hn::StoreU(lanes, RealTag(), values.data());
    return values;
}
/// Of the first `count` lanes.
HWY_INLINE LaneSet lanes_of(RealMask mask, std::size_t count) {
    return {bits_of(RealTag(), mask) & ~(~0U << (count < real_lanes ? count : real_lanes))};
}

struct FaceLanes {
    /// By corner.
    Reals x[3];
    Reals y[3];
    Reals z[3];
    Reals covers_from;
    Reals is_vertical;

    /// Reads an index for every lane.
    HWY_INLINE FaceLanes(const PackedFace* faces, const std::uint32_t* indices) {
        Reals unused;
        load_row(faces, indices, 0, covers_from);
        load_row(faces, indices, 1, is_vertical);
        load_row(faces, indices, 2, unused);
    }

private:
    HWY_INLINE void load_row(const PackedFace* faces, const std::uint32_t* indices, std::size_t row, Reals& last) {
        const RealTag tag;
        const auto row_of = [&](std::size_t lane) {
            return reinterpret_cast<const std::int32_t*>(faces + indices[lane]) + 4 * row;
        };
#if HWY_TARGET == HWY_SCALAR
        x[row] = hn::Set(tag, row_of(0)[0]);
        y[row] = hn::Set(tag, row_of(0)[1]);
        z[row] = hn::Set(tag, row_of(0)[2]);
        last = hn::Set(tag, row_of(0)[3]);
#else
        // A transposition, which is several times as fast as a gather.
        const hn::Rebind<std::int32_t, RealTag> ints;
        Reals rows[4];
        for (std::size_t i = 0; i < 4; ++i)
            rows[i] = hn::PromoteTo(tag, hn::LoadU(ints, row_of(i % real_lanes) + i / real_lanes * real_lanes));
        const Reals lows[]{hn::InterleaveLower(tag, rows[0], rows[1]), hn::InterleaveLower(tag, rows[2], rows[3])};
        const Reals highs[]{hn::InterleaveUpper(tag, rows[0], rows[1]), hn::InterleaveUpper(tag, rows[2], rows[3])};
        x[row] = real_lanes == 2 ? lows[0] : hn::ConcatLowerLower(tag, lows[1], lows[0]);
        y[row] = real_lanes == 2 ? highs[0] : hn::ConcatLowerLower(tag, highs[1], highs[0]);
        z[row] = real_lanes == 2 ? lows[1] : hn::ConcatUpperUpper(tag, lows[1], lows[0]);
        last = real_lanes == 2 ? highs[1] : hn::ConcatUpperUpper(tag, highs[1], highs[0]);
#endif
    }
};

/// A `Stretch` in each lane.
struct StretchLanes {
    Reals from;
    Reals to;

    [[nodiscard]] HWY_INLINE RealMask is_any() const { return from < to; }
    [[nodiscard]] HWY_INLINE StretchLanes where_positive(Reals start, Reals slope) const {
        const RealMask at_from = start + slope * from > all(0);
        const RealMask at_to = start + slope * to > all(0);
        const Reals zero =
            hn::IfThenElse(hn::Or(at_from, at_to), hn::Min(hn::Max(hn::Neg(start) / slope, from), to), from);
        return {hn::IfThenElse(at_from, from, zero), hn::IfThenElse(at_to, to, zero)};
    }
    [[nodiscard]] HWY_INLINE StretchLanes where_between(Reals start, Reals slope, Reals low, Reals high) const {
        return where_positive(start - low, slope).where_positive(high - start, hn::Neg(slope));
    }
};

}  // namespace navscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
