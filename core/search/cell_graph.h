#pragma once

#include <cstdint>
#include <numbers>
#include <utility>

#include "core/mesh/cell_grid.h"
#include "core/search/astar.h"

namespace navscope {

/// Walkable cells as A* sees them. Lengths are seen from above.
struct CellGraph {
    /// Counting moves, and not adding up lengths, makes ways that are as long as each other tie exactly.
    struct Place {
        std::uint32_t straight_moves = 0;
        std::uint32_t diagonal_moves = 0;
    };
    using Arrival = navscope::Arrival<Place>;
    static constexpr bool reopens = false;

    const CellGrid* grid = nullptr;
    std::uint32_t from = 0;
    std::uint32_t goal = 0;
    SearchOptions options;

    [[nodiscard]] std::uint32_t node_count() const { return count_of(grid->cells); }
    [[nodiscard]] bool is_goal(std::uint32_t node) const { return node == goal; }

    [[nodiscard]] Arrival at(std::uint32_t node, const Place& place) const {
        const double g = (place.straight_moves + place.diagonal_moves * std::numbers::sqrt2) * grid->side * grid_unit;
        const Vec2 offset = grid->cells[goal].centre.plan() - grid->cells[node].centre.plan();
        // Rounded to a micrometre, so that equal f is not told apart by the last bit.
        const auto rounded = [](double length) { return std::nearbyint(length * 0x1p20) * 0x1p-20; };
        return {place, rounded(g), rounded(g + estimate(options, offset, glm::length(offset))) - rounded(g), g};
    }
    [[nodiscard]] std::pair<std::uint32_t, Arrival> start() const { return {from, at(from, {})}; }

    template <class Visit>
    void for_each_neighbour(std::uint32_t node, const Place& /*place*/, Visit visit) const {
        const std::array<std::uint32_t, 4>& beside = grid->cells[node].neighbours;
        for (std::size_t first = 0; first < 4; ++first) {
            if (beside[first] == no_index) continue;
            visit(beside[first], Place{1, 0});
            const std::size_t second = next_in_ring(first, 4);
            if (!options.diagonals || beside[second] == no_index) continue;
            const std::uint32_t corner = grid->cells[beside[first]].neighbours[second];
            if (corner != no_index && corner == grid->cells[beside[second]].neighbours[first])
                visit(corner, Place{0, 1});
        }
    }
    [[nodiscard]] Arrival arrive(const Arrival& here, std::uint32_t node, const Place& move,
                                 const Place* /*known*/) const {
        return at(node,
                  {here.place.straight_moves + move.straight_moves, here.place.diagonal_moves + move.diagonal_moves});
    }
    [[nodiscard]] Decision describe(std::uint32_t node, const Place& /*place*/) const {
        return {.position = grid->cells[node].centre.metres()};
    }
};

}  // namespace navscope
