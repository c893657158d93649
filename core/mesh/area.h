#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace navscope {

/// A kind of ground, such as mud or road. Area 0 is whatever has not been given another.
using AreaId = std::uint8_t;

inline constexpr std::size_t area_count = 64;
/// In place of an area: the ground is left out, and its neighbours get walls.
inline constexpr AreaId null_area = area_count;

/// What one query or agent makes of each area. Nothing in a mesh depends on it.
struct AreaCosts {
    AreaCosts() { costs.fill(1); }

    /// Multiplies length. Finite and above 0.
    std::array<double, area_count> costs{};
    /// Bit `i` closes area `i`.
    std::uint64_t excluded = 0;

    [[nodiscard]] bool allows(AreaId area) const { return ((excluded >> area) & 1U) == 0; }
    bool operator==(const AreaCosts&) const = default;
};

}  // namespace navscope
