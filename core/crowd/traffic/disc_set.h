#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <vector>

#include "core/geometry/indexes.h"
#include "core/geometry/vector.h"

namespace navscope {

/// The room that an agent takes when it stands somewhere.
struct Disc {
    Vec3 foot{0};
    double radius = 0;
    double height = 0;
    /// The agent's number.
    std::uint32_t owner = 0;

    [[nodiscard]] bool overlaps(const Disc& other) const {
        const double room = radius + other.radius;
        return distance_squared(plan(foot), plan(other.foot)) < room * room &&
               foot.y < other.foot.y + 0.9 * other.height && other.foot.y < foot.y + 0.9 * height;
    }
};

/// Discs that are added one at a time, in a grid that wraps round. Keeps its memory.
class DiscSet {
public:
    /// `expected` affects only the speed.
    void reset(std::size_t expected) {
        side_ = std::max(16U, std::bit_ceil(static_cast<std::uint32_t>(std::sqrt(static_cast<double>(expected)))));
        first_.assign(std::size_t{side_} * side_, no_index);
        entries_.clear();
        largest_radius_ = 0;
    }

    [[nodiscard]] bool empty() const { return entries_.empty(); }

    void add(const Disc& disc) {
        std::uint32_t& first = first_[cell_of(line_of(disc.foot.x), line_of(disc.foot.z))];
        entries_.push_back({disc, first});
        first = count_of(entries_) - 1;
        largest_radius_ = std::max(largest_radius_, disc.radius);
    }

    /// A disc of another owner that overlaps this one and that `accept` accepts. Null for none.
    template <class Accept>
    [[nodiscard]] const Disc* find(const Disc& disc, Accept accept) const {
        if (empty()) return nullptr;
        const double reach = std::min(disc.radius + largest_radius_, side_ * cell_size / 2);
        for (std::int32_t row = line_of(disc.foot.z - reach); row <= line_of(disc.foot.z + reach); ++row) {
            for (std::int32_t column = line_of(disc.foot.x - reach); column <= line_of(disc.foot.x + reach); ++column) {
                for (std::uint32_t at = first_[cell_of(column, row)]; at != no_index; at = entries_[at].next) {
                    const Disc& other = entries_[at].disc;
                    if (other.owner != disc.owner && other.overlaps(disc) && accept(other)) return &other;
                }
            }
        }
        return nullptr;
    }
    [[nodiscard]] const Disc* find(const Disc& disc) const {
        return find(disc, [](const Disc& /*other*/) { return true; });
    }

private:
    struct Entry {
        Disc disc;
        std::uint32_t next = no_index;
    };

    static constexpr double cell_size = 2;

    [[nodiscard]] static std::int32_t line_of(double metres) {
        return static_cast<std::int32_t>(std::floor(metres / cell_size));
    }
    [[nodiscard]] std::size_t cell_of(std::int32_t column, std::int32_t row) const {
        return std::size_t{row & (side_ - 1)} * side_ + (column & (side_ - 1));
    }

    std::vector<std::uint32_t> first_;
    std::vector<Entry> entries_;
    std::uint32_t side_ = 1;
    double largest_radius_ = 0;
};

}  // namespace navscope
