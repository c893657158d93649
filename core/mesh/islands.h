#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <vector>

#include "core/mesh/tile.h"

namespace navscope {

/// Which island each connected piece of each tile belongs to. Islands are numbered from the largest down, and equal
/// ones in the order of their first pieces.
class Islands {
public:
    Islands() = default;
    /// Those of the tiles `after`, given that `earlier` has those of the tiles `before`. Both are by slot, and have the
    /// same shapes in all but the `changed` slots, which are sorted. It reads only as many tiles round those as it
    /// needs to see whether an island has been split.
    Islands(const Islands& earlier, std::span<const Tile* const> before, std::span<const Tile* const> after,
            std::span<const std::uint32_t> changed);

    [[nodiscard]] std::uint32_t of_piece(std::uint32_t slot, std::uint32_t piece) const {
        return island_of_piece_[first_piece_[slot] + piece];
    }
    [[nodiscard]] std::uint32_t count() const { return count_of(islands_); }
    [[nodiscard]] double area(std::uint32_t island) const { return islands_[island].area; }

private:
    class Recount;

    struct Piece {
        std::uint32_t slot = no_index;
        std::uint32_t index = 0;

        auto operator<=>(const Piece&) const = default;
    };
    struct Island {
        /// Areas are multiples of half a square of the grid, so sums of up to 268 km² are exact in any order.
        double area = 0;
        Piece first;
    };

    /// By slot, and one more for the end.
    std::vector<std::uint32_t> first_piece_{0};
    std::vector<std::uint32_t> island_of_piece_;
    std::vector<Island> islands_;
};

}  // namespace navscope
