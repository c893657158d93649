#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>
#include <utility>

#include "core/mesh/cell_grid.h"
#include "core/mesh/locate.h"
#include "core/search/query_filter.h"
#include "core/search/steppers/astar.h"

namespace navscope {

/// Walkable cells as A* sees them. Lengths are seen from above. A cell has the area of the mesh nearest to it.
struct CellGraph {
    /// Counting moves, and not adding up lengths, makes ways that are as long as each other tie exactly.
    struct Place {
        std::uint32_t cell = 0;
        std::uint32_t from = no_index;
        /// Each counts as much as its cell costs.
        double straight_moves = 0;
        double diagonal_moves = 0;
    };
    using NodeState = Arrival<Place>;
    static constexpr bool reopens = false;

    QueryFilter filter;
    const CellGrid* grid = nullptr;
    std::uint32_t from = 0;
    std::uint32_t goal = 0;
    SearchOptions options;

    [[nodiscard]] std::uint32_t site_count() const { return count_of(grid->cells); }
    [[nodiscard]] bool is_goal(const Place& place) const { return place.cell == goal; }
    [[nodiscard]] std::pair<std::uint32_t, NodeState> start() const { return {from, at({from})}; }

    template <class Visit>
    void for_each_neighbour(std::uint32_t cell, const NodeState& here, Visit visit) const {
        const auto move = [&](std::uint32_t next, double Place::* moves) {
            const double cost = next == here.place.from ? infinity : cost_of(next);
            if (cost == infinity) return;
            Place place{next, cell, here.place.straight_moves, here.place.diagonal_moves};
            place.*moves += cost;
            visit(next, [&](const Place*) { return at(place); });
        };
        const std::array<std::uint32_t, 4>& beside = grid->cells[cell].neighbours;
        for (std::size_t first = 0; first < 4; ++first) {
            if (beside[first] == no_index) continue;
            move(beside[first], &Place::straight_moves);
            const std::size_t second = next_in_ring(first, 4);
            if (!options.diagonals || beside[second] == no_index) continue;
            const std::uint32_t corner = grid->cells[beside[first]].neighbours[second];
            if (corner != no_index && corner == grid->cells[beside[second]].neighbours[first])
                move(corner, &Place::diagonal_moves);
        }
    }
    [[nodiscard]] static Keep which_to_keep(const NodeState& known, const NodeState& fresh) {
        return fresh.g < known.g ? Keep::fresh : Keep::known;
    }
    [[nodiscard]] Decision describe(std::uint32_t cell, const Place& /*place*/) const {
        return {.node = cell, .position = grid->cells[cell].centre.metres()};
    }

    /// For a metre; infinity in an excluded area.
    [[nodiscard]] double cost_of(std::uint32_t cell) const {
        if (!filter.has_several_costs() && !filter.excludes()) return filter.cheapest_ground();
        const PolygonId polygon =
            nearest_point(filter.mesh(), grid->cells[cell].centre.metres(), infinity).value_or(MeshPoint{}).polygon;
        if (filter.allows(polygon)) return filter.cost(polygon);
        return cell == goal ? filter.cheapest_ground() : infinity;
    }

private:
    [[nodiscard]] NodeState at(const Place& place) const {
        const double g = (place.straight_moves + place.diagonal_moves * std::numbers::sqrt2) * grid->side * grid_unit;
        const Vec2 offset = grid->cells[goal].centre.plan() - grid->cells[place.cell].centre.plan();
        const double h = filter.cheapest_ground() * estimate(options, offset, glm::length(offset));
        // Rounded to a micrometre, so that equal f is not told apart by the last bit.
        const auto rounded = [](double length) { return std::nearbyint(length * 0x1p20) * 0x1p-20; };
        return {place, rounded(g), rounded(g + h) - rounded(g)};
    }
};

}  // namespace navscope
