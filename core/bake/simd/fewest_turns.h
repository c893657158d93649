// The fewest edges that pass through a row of gates, as a shortest path: Imai and Iri, "Polygonal approximations of a
// curve", 1988, with the wedge test of Chan and Chin, 1996.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/geometry/vector.h"

namespace navscope {

/// A line across the band around an outline, which the wall must pass through.
struct Gate {
    Vec2 centre{0};
    /// From the centre to its two ends.
    Vec2 towards{0};
    Vec2 away{0};
    /// To where a turn is best.
    Vec2 best{0};
    /// In the raw outline.
    std::uint32_t corner = 0;
};

/// The places on a gate where the wall may turn, and the best way to each. The numbers are whole, and are doubles so
/// that they fit the lanes of one kind of vector.
struct alignas(32) GateTurns {
    /// A wall may turn at a gate's best place or at either end. Among ways with equally few turns, the order is the
    /// preference. The fourth lane is spare.
    static constexpr std::uint32_t places = 3;
    static constexpr std::uint32_t lanes = 4;
    using Row = std::array<double, lanes>;

    Row x{};
    Row z{};
    /// Settles ties between ways with equally few turns.
    Row own_cost{};
    /// It is infinite for a place that has not been reached.
    Row cost{infinity, infinity, infinity, -infinity};
    /// The turn before, as its gate times `lanes` plus its place; else −1.
    Row before{-1, -1, -1, -1};
};

/// Finds the best way to every turn from the first place of the first gate.
void find_ways(std::span<const Gate> gates, std::span<GateTurns> turns);

}  // namespace navscope
