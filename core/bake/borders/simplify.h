// Only ever gives ground up, in the manner of progressive hulls (Sander, Gu, Gortler, Hoppe and Snyder, 2000), so the
// margin that erosion left cannot be cut into.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/bake/borders/outline.h"

namespace navscope {

/// Straightens an outline's walls by cutting off outward corners and by replacing an edge with the point where its two
/// neighbours meet, the changes that cost least ground first. Rings never come to touch, so no passage closes. The ends
/// of a cut between layers stay where they are. Those of a seam may slide along it, but leave its middle third, where
/// the next tile is thus sure to meet this one.
class OutlineSimplifier {
public:
    /// No wall moves by more than `tolerance` cells.
    static constexpr double tolerance = 1.8;

    void simplify(const Outline& raw, std::int32_t cell, Outline& simple);

private:
    /// A corner, and the edge from it to the next.
    struct Node {
        GridPoint point;
        std::uint32_t previous = 0;
        std::uint32_t next = 0;
        std::uint32_t ring = 0;
        /// The raw corners that the edge stands for, counted within the ring.
        std::uint32_t first_covered = 0;
        std::uint32_t covered = 0;
        bool alive = true;
        /// An end of an edge that is not a wall.
        bool fixed = false;
        /// No change here costs less than this, until something next to it changes.
        double cheapest = 0;
    };
    struct Extent {
        GridPoint low;
        GridPoint high;

        void include(GridPoint point);
        [[nodiscard]] bool overlaps(const Extent& other) const;
    };

    void link_nodes(const Outline& raw);
    void try_changes(std::uint32_t index, double allowance);
    [[nodiscard]] bool cut_corner(std::uint32_t index);
    [[nodiscard]] bool collapse_edge(std::uint32_t index, GridPoint meeting);
    [[nodiscard]] std::optional<GridPoint> meeting_point(std::uint32_t index) const;
    [[nodiscard]] std::optional<GridPoint> slide_along_seam(std::uint32_t first, GridPoint end, GridPoint wanted) const;
    [[nodiscard]] bool stays_close(const Node& from, std::uint32_t skip, std::uint32_t count, GridPoint start,
                                   GridPoint end) const;
    template <class Test>
    [[nodiscard]] bool any_node_near(const Extent& extent, Test test) const;
    void remove(std::uint32_t index);

    const Outline* raw_ = nullptr;
    double tolerance_squared_ = 0;
    std::int32_t cell_ = 0;
    std::vector<Node> nodes_;
    std::vector<std::uint32_t> ring_sizes_;
    /// Around the edges of each few nodes in turn, which lie near each other.
    std::vector<Extent> blocks_;
};

}  // namespace navscope
