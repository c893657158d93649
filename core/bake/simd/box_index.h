#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/bake/bake_grid.h"

namespace navscope {

/// Finds the boxes that overlap a box.
///
/// A box's key is its low corner, its high corner negated, and a rank. It is found when none of those seven numbers is
/// over the search's limit. The range of each number is cut into slabs, and each slab has a bit set of the boxes that
/// are in or before it. A search has to look only at what seven of those sets have in common. The boxes are
/// sorted by rank, so a search for the lower ranks reads only the start of each set.
class BoxIndex {
public:
    static constexpr std::int32_t ranks = 4;
    static constexpr std::int32_t slabs = 128;
    static constexpr std::int32_t set_count = 6 * slabs + ranks;
    /// How many zeros follow the result of a search, so that a loop may read whole vectors.
    static constexpr std::size_t padding = 8;

    /// The last lane is the box's number.
    using Key = std::array<std::int32_t, 8>;

    /// The part of every set for 256 boxes.
    struct alignas(32) Chunk {
        static constexpr std::uint32_t words = 4;
        static constexpr std::uint32_t size = 64 * words;

        /// The last set is for the last lane of a key, and is not read.
        std::array<std::array<std::uint64_t, words>, set_count + 1> sets;
    };

    /// By set: a bit for each of 16 chunks in which it has a box.
    struct Summary {
        static constexpr std::uint32_t size = 16;

        std::array<std::uint16_t, set_count> sets;
    };

    /// What the vector loops work on.
    struct Tables {
        /// By lane of a key: where its slabs start, and how many there are for each unit.
        Key starts{};
        std::array<float, 8> scales{};
        std::vector<Key> keys;
        std::uint32_t chunk_count = 0;
        /// May be longer than `chunk_count`.
        std::vector<Chunk> chunks;
        /// Empty when it is quicker to look into every chunk.
        std::vector<Summary> summaries;
        /// The same for the sets by rank, which are always worth it.
        std::vector<std::array<std::uint16_t, ranks>> rank_summaries;
    };

    /// Removes all boxes. Searches will be fastest within `space`.
    void reset(const GridBox& space);
    /// Boxes are numbered in the order in which they are added. A search may leave out those above a rank.
    void add(const GridBox& box, std::int32_t rank) {
        tables_.keys.push_back({box.low.x, box.low.y, box.low.z, -box.high.x, -box.high.y, -box.high.z, rank,
                                static_cast<std::int32_t>(size())});
    }
    /// Makes the boxes that have been added findable.
    void update();

    [[nodiscard]] std::uint32_t size() const { return count_of(tables_.keys); }

    /// The numbers of the boxes that overlap `box`, in no order. They are kept in `memory`.
    [[nodiscard]] std::span<std::uint32_t> find(const GridBox& box, std::int32_t highest_rank,
                                                std::vector<std::uint32_t>& memory) const;
    [[nodiscard]] bool has_any(const GridBox& box, std::int32_t highest_rank) const;

private:
    void sort_by_rank();
    void summarise(std::uint32_t first_chunk);

    Tables tables_;
    std::vector<Key> unsorted_;
    std::uint32_t findable_ = 0;
};

}  // namespace navscope
