#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numbers>
#include <string>
#include <string_view>

#include "core/geometry/vector.h"

namespace navscope {

enum class Algorithm : std::uint8_t {
    /// A* over polygons, with each node where the way to the goal crosses its portal.
    astar,
    /// A* with each node on the middle of the first portal that reached it, as Detour has it.
    midpoint,
    /// Polyanya: the shortest path seen from above. It takes no heuristic or open list of the user's.
    shortest,
    /// A* over the bake's walkable cells.
    grid,
};

enum class Heuristic : std::uint8_t { euclidean, manhattan, octile, none };

enum class OpenListKind : std::uint8_t {
    /// A better way to a node moves its entry within the heap.
    indexed,
    /// A better way adds an entry, and the old one is thrown away when it comes to the top.
    lazy,
};

/// As the command line spells them, by the values above.
inline constexpr std::array<std::string_view, 4> algorithm_names{"astar", "midpoint", "shortest", "grid"};
inline constexpr std::array<std::string_view, 4> heuristic_names{"euclidean", "manhattan", "octile", "none"};
inline constexpr std::array<std::string_view, 2> open_list_names{"indexed", "lazy"};

struct SearchOptions {
    Algorithm algorithm = Algorithm::astar;
    Heuristic heuristic = Heuristic::euclidean;
    /// Multiplies the heuristic. Finite and not negative.
    double weight = 1;
    OpenListKind open_list = OpenListKind::indexed;
    /// For `grid`: eight neighbours and not four. A diagonal never cuts a corner.
    bool diagonals = true;
    /// Casts a ray first, and searches only when it does not reach the goal. Not for `grid`.
    bool line_of_sight = false;

    bool operator==(const SearchOptions&) const = default;
};

/// The weighted heuristic for a goal that is `offset` away, and `straight` away in a straight line.
[[nodiscard]] inline double estimate(const SearchOptions& options, Vec2 offset, double straight) {
    if (options.heuristic == Heuristic::euclidean) [[likely]]
        return options.weight * straight;
    if (options.heuristic == Heuristic::none) return 0;
    const Vec2 size = glm::abs(offset);
    const double saved = options.heuristic == Heuristic::octile ? 2 - std::numbers::sqrt2 : 0;
    return options.weight * (size.x + size.y - saved * std::min(size.x, size.y));
}

/// Why the heuristic can exceed the true distance left, and so cost the search its best path; empty when it cannot.
[[nodiscard]] std::string overestimate_warning(const SearchOptions& options);

}  // namespace navscope
