#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/bake/borders/outline.h"
#include "core/bake/simd/fewest_turns.h"

namespace navscope {

/// Replaces an outline's walls with the fewest edges that stay within a narrow band around them. Rings never come to
/// touch, so no passage closes, and the ends of seams and cuts stay where they are.
class OutlineSimplifier {
public:
    /// In metres: how far a wall may move towards the edge of the ground, and how far away from it.
    static constexpr double towards_edge = 0.0082;
    static constexpr double away_when_straight = 0.009;
    static constexpr double away_when_curved = 0.019;

    void simplify(const Outline& raw, const BakeGrid& grid, Outline& simple);

private:
    void simplify_ring(std::uint32_t ring, Outline& simple);
    void simplify_closed_wall(std::uint32_t first, std::uint32_t count);
    /// For `count` corners of the ring from `start`, which is counted from `first`.
    void place_gates(std::uint32_t first, std::uint32_t size, std::uint32_t start, std::uint32_t count);
    void widen_gates();
    void line_up_gates(std::size_t end, int way);
    /// From a place on the first gate to one on the last. Appends all its turns but the last to `kept_`.
    void find_fewest_turns(GridPoint from, GridPoint to);

    /// Narrows the band where edges touch. False when none do.
    [[nodiscard]] bool narrow_where_touching(const Outline& simple);
    void narrow(const Outline& simple, std::uint32_t ring, std::uint32_t corner);

    struct KeptCorner {
        GridPoint point;
        /// In the raw outline.
        std::uint32_t corner = 0;
    };

    struct SweptEdge {
        GridPoint from;
        GridPoint to;
        std::int32_t left = 0;
        std::uint32_t ring = 0;
        std::uint32_t corner = 0;
    };

    const Outline* raw_ = nullptr;
    const BakeGrid* grid_ = nullptr;
    /// By raw corner: how often the band has been narrowed there.
    std::vector<std::uint8_t> narrowings_;
    std::uint8_t round_ = 0;
    std::vector<Gate> gates_;
    /// By gate.
    std::vector<GateTurns> turns_;
    /// By corner of the simple outline.
    std::vector<KeptCorner> kept_;
    /// By ring of the simple outline.
    std::vector<std::uint32_t> raw_rings_;
    std::vector<SweptEdge> swept_;
    std::vector<std::uint32_t> to_narrow_;
};

}  // namespace navscope
