// The eight lanes of a slice as one value, in as many registers as the instruction set needs. A kernel that is written
// with these takes the same branches on every processor. Each operation is exact or is rounded as IEEE 754 says: none
// is fused or approximate.
//
// Highway includes this file once for each instruction set.
#if defined(NAVSCOPE_LANES_TOGGLE) == defined(HWY_TARGET_TOGGLE)
#ifdef NAVSCOPE_LANES_TOGGLE
#undef NAVSCOPE_LANES_TOGGLE
#else
#define NAVSCOPE_LANES_TOGGLE
#endif

#include <array>
#include <cstddef>
#include <cstdint>

#include <hwy/highway.h>

#include "core/bake/voxels/slices.h"

HWY_BEFORE_NAMESPACE();
namespace navscope::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class T>
using Tag = hn::CappedTag<T, slice_width>;
template <class T>
constexpr std::size_t part_width = hn::MaxLanes(Tag<T>());
template <class T>
constexpr std::size_t part_count = slice_width / part_width<T>;

/// The lanes of `mask` as bits.
template <class D>
HWY_INLINE std::uint32_t bits_of(D tag, hn::Mask<D> mask) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(tag, mask, bytes.data());
    return bytes[0];
}

/// The body of a function that returns a `Type`, whose part `i` is the expression.
#define NAVSCOPE_EACH_PART(Type, ...)                                                      \
    Type result;                                                                           \
    for (std::size_t i = 0; i < std::size(result.part); ++i) result.part[i] = __VA_ARGS__; \
    return result

/// The result of a comparison of 32-bit lanes.
struct Mask {
    hn::Mask<Tag<std::int32_t>> part[part_count<std::int32_t>];

    HWY_INLINE Mask operator&(const Mask& other) const { NAVSCOPE_EACH_PART(Mask, hn::And(part[i], other.part[i])); }
    HWY_INLINE Mask operator|(const Mask& other) const { NAVSCOPE_EACH_PART(Mask, hn::Or(part[i], other.part[i])); }
    HWY_INLINE Mask without(const Mask& other) const { NAVSCOPE_EACH_PART(Mask, hn::AndNot(other.part[i], part[i])); }

    HWY_INLINE std::uint8_t bits() const {
        std::uint32_t all = 0;
        for (std::size_t i = 0; i < std::size(part); ++i)
            all |= bits_of(Tag<std::int32_t>(), part[i]) << (i * part_width<std::int32_t>);
        return static_cast<std::uint8_t>(all);
    }
    HWY_INLINE bool any() const { return bits() != 0; }
    HWY_INLINE LaneSet lanes() const { return {bits()}; }
};

template <class T>
struct Lanes {
    hn::Vec<Tag<T>> part[part_count<T>];

    Lanes() = default;
    /// The same in every lane.
    HWY_INLINE Lanes(T value) {
        for (auto& each : part) each = hn::Set(Tag<T>(), value);
    }

    HWY_INLINE static Lanes load(const T* from) {
        NAVSCOPE_EACH_PART(Lanes, hn::LoadU(Tag<T>(), from + i * part_width<T>));
    }
    HWY_INLINE static Lanes of(const std::array<T, slice_width>& values) { return load(values.data()); }
    /// From 0 to 7.
    HWY_INLINE static Lanes numbers() {
        static constexpr std::array<T, slice_width> all{0, 1, 2, 3, 4, 5, 6, 7};
        return load(all.data());
    }
    HWY_INLINE void store(T* to) const {
        for (std::size_t i = 0; i < part_count<T>; ++i) hn::StoreU(part[i], Tag<T>(), to + i * part_width<T>);
    }
    HWY_INLINE T first() const { return hn::GetLane(part[0]); }
    HWY_INLINE T greatest() const {
        auto most = part[0];
        for (std::size_t i = 1; i < part_count<T>; ++i) most = hn::Max(most, part[i]);
        return hn::GetLane(hn::MaxOfLanes(Tag<T>(), most));
    }
    HWY_INLINE std::array<T, slice_width> values() const {
        std::array<T, slice_width> all;
        store(all.data());
        return all;
    }

    HWY_INLINE Lanes operator+(const Lanes& other) const { NAVSCOPE_EACH_PART(Lanes, hn::Add(part[i], other.part[i])); }
    HWY_INLINE Lanes operator-(const Lanes& other) const { NAVSCOPE_EACH_PART(Lanes, hn::Sub(part[i], other.part[i])); }
    HWY_INLINE Lanes operator*(const Lanes& other) const { NAVSCOPE_EACH_PART(Lanes, hn::Mul(part[i], other.part[i])); }
    HWY_INLINE Lanes operator/(const Lanes& other) const { NAVSCOPE_EACH_PART(Lanes, hn::Div(part[i], other.part[i])); }
    HWY_INLINE Lanes operator&(const Lanes& other) const { NAVSCOPE_EACH_PART(Lanes, hn::And(part[i], other.part[i])); }
    HWY_INLINE Lanes abs() const { NAVSCOPE_EACH_PART(Lanes, hn::Abs(part[i])); }
    HWY_INLINE Lanes negated() const { NAVSCOPE_EACH_PART(Lanes, hn::Neg(part[i])); }
    HWY_INLINE Lanes floor() const { NAVSCOPE_EACH_PART(Lanes, hn::Floor(part[i])); }
    template <int bits>
    HWY_INLINE Lanes shifted_right() const {
        NAVSCOPE_EACH_PART(Lanes, hn::ShiftRight<bits>(part[i]));
    }
    /// Instruction sets differ on what these make of a NaN, so no lane may hold one.
    HWY_INLINE Lanes at_most(const Lanes& other) const { NAVSCOPE_EACH_PART(Lanes, hn::Min(part[i], other.part[i])); }
    HWY_INLINE Lanes at_least(const Lanes& other) const { NAVSCOPE_EACH_PART(Lanes, hn::Max(part[i], other.part[i])); }

    HWY_INLINE Mask operator<(const Lanes& other) const {
        NAVSCOPE_EACH_PART(Mask, hn::RebindMask(Tag<std::int32_t>(), hn::Lt(part[i], other.part[i])));
    }
    HWY_INLINE Mask operator>(const Lanes& other) const { return other < *this; }
    HWY_INLINE Mask operator==(const Lanes& other) const {
        NAVSCOPE_EACH_PART(Mask, hn::RebindMask(Tag<std::int32_t>(), hn::Eq(part[i], other.part[i])));
    }
    /// With the lanes of `mask` taken from `other`.
    HWY_INLINE Lanes replaced(const Mask& mask, const Lanes& other) const {
        NAVSCOPE_EACH_PART(Lanes, hn::IfThenElse(hn::RebindMask(Tag<T>(), mask.part[i]), other.part[i], part[i]));
    }
    /// With the lanes in which `value` is less than `limit` taken from `other`. It is for doubles, which have no
    /// `Mask`.
    HWY_INLINE Lanes replaced_below(const Lanes& value, const Lanes& limit, const Lanes& other) const {
        NAVSCOPE_EACH_PART(Lanes, hn::IfThenElse(hn::Lt(value.part[i], limit.part[i]), other.part[i], part[i]));
    }
};

using Ints = Lanes<std::int32_t>;
using Floats = Lanes<float>;
using Doubles = Lanes<double>;

/// Indices are handled as signed numbers with the same bits, so `no_index` is −1.
HWY_INLINE Ints index_lanes(std::uint32_t index) {
    return static_cast<std::int32_t>(index);
}
HWY_INLINE Ints load_indices(const std::uint32_t* from) {
    return Ints::load(reinterpret_cast<const std::int32_t*>(from));
}
HWY_INLINE void store_indices(const Ints& indices, std::uint32_t* to) {
    indices.store(reinterpret_cast<std::int32_t*>(to));
}

HWY_INLINE Floats to_floats(const Ints& ints) {
    NAVSCOPE_EACH_PART(Floats, hn::ConvertTo(Tag<float>(), ints.part[i]));
}

/// Rounds towards 0. The values must be in the range of the result.
HWY_INLINE Ints truncated(const Floats& floats) {
    NAVSCOPE_EACH_PART(Ints, hn::ConvertTo(Tag<std::int32_t>(), floats.part[i]));
}

/// To floats, or to integers by rounding towards 0. The values must be in the range of `T`.
template <class T>
HWY_INLINE Lanes<T> narrowed(const Doubles& wide) {
#if HWY_TARGET == HWY_SCALAR
    NAVSCOPE_EACH_PART(Lanes<T>, hn::DemoteTo(Tag<T>(), wide.part[i]));
#else
    const hn::Half<Tag<T>> half;
    NAVSCOPE_EACH_PART(Lanes<T>, hn::Combine(Tag<T>(), hn::DemoteTo(half, wide.part[2 * i + 1]),
                                             hn::DemoteTo(half, wide.part[2 * i])));
#endif
}

/// By the bits of a mask: for each 32-bit word of a vector, the word that `compressed` fills it from.
template <std::size_t lanes, std::size_t words>
alignas(32) constexpr auto compression_orders = [] {
    std::array<std::array<std::int32_t, words>, 1U << lanes> orders{};
    for (std::size_t bits = 0; bits < orders.size(); ++bits) {
        std::size_t count = 0;
        for (std::size_t word = 0; word < words; ++word) {
            if ((bits >> (word * lanes / words) & 1U) != 0) orders[bits][count++] = static_cast<std::int32_t>(word);
        }
    }
    return orders;
}();

/// Moves the lanes whose bits are set to the front. Highway 1.0's own `Compress` is many times slower with GCC, which
/// copies its table for each call.
template <class D>
HWY_INLINE hn::Vec<D> compressed([[maybe_unused]] D tag, hn::Vec<D> values, [[maybe_unused]] std::uint32_t bits) {
#if HWY_TARGET == HWY_SCALAR
    return values;
#else
    constexpr hn::Repartition<std::int32_t, D> words;
    const auto order =
        hn::SetTableIndices(words, compression_orders<hn::MaxLanes(D()), hn::MaxLanes(words)>[bits].data());
    return hn::BitCast(tag, hn::TableLookupLanes(hn::BitCast(words, values), order));
#endif
}

/// Writes the lanes of `mask`, and returns their end. It may write a slice's width from `to` on.
HWY_INLINE std::uint32_t* append_indices(const Ints& indices, const Mask& mask, std::uint32_t* to) {
    const Tag<std::int32_t> tag;
    for (std::size_t i = 0; i < part_count<std::int32_t>; ++i) {
        hn::StoreU(compressed(tag, indices.part[i], bits_of(tag, mask.part[i])), tag,
                   reinterpret_cast<std::int32_t*>(to));
        to += hn::CountTrue(tag, mask.part[i]);
    }
    return to;
}

#undef NAVSCOPE_EACH_PART

}  // namespace navscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
