// The fewest edges that pass through a row of gates, as a shortest path: Imai and Iri, "Polygonal approximations of a
// curve", 1988, with the wedge test of Chan and Chin, 1996.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/bake/borders/outline.h"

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
    /// A line across the band, which the wall must pass through.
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

    /// A place on a gate where the wall may turn, and the best way there.
    struct Turn {
        GridPoint point;
        /// Settles ties between ways with equally few turns.
        std::uint32_t own_cost = 0;
        std::uint32_t cost = no_index;
        std::uint32_t before = no_index;
    };

    void simplify_ring(std::uint32_t ring, Outline& simple);
    void simplify_closed_wall(std::uint32_t first, std::uint32_t count);
    /// For `count` corners of the ring from `start`, which is counted from `first`.
    void place_gates(std::uint32_t first, std::uint32_t size, std::uint32_t start, std::uint32_t count);
    void widen_gates();
    void line_up_gates(std::size_t end, int way);
    /// From a place on the first gate to one on the last. Appends all its turns but the last to `kept_`.
    void find_fewest_turns(GridPoint from, GridPoint to);
    void try_edges_from(std::uint32_t index);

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
    std::vector<Turn> turns_;
    /// By corner of the simple outline.
    std::vector<KeptCorner> kept_;
    /// By ring of the simple outline.
    std::vector<std::uint32_t> raw_rings_;
    std::vector<SweptEdge> swept_;
    std::vector<std::uint32_t> to_narrow_;
};

}  // namespace navscope
