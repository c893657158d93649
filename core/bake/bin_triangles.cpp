#include "core/bake/bin_triangles.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>
#include <unordered_map>

#include <fmt/format.h>

namespace navscope {
namespace {

/// 64 km² at the default settings is 560,000 tiles and 2.3 billion cells.
constexpr double most_tiles = 1'000'000;
constexpr double most_cells = 4e9;
constexpr std::size_t most_entries = 200'000'000;

struct Interval {
    std::int32_t first = 0;
    std::int32_t last = 0;
};

/// Finds the tiles whose windows a triangle reaches.
class TileCover {
public:
    explicit TileCover(const BakeGrid& grid)
        : per_unit_(1.0 / grid.tile_span()),
          overhang_((grid.border() + 0.5) / grid.tile_cells),
          columns_{floor_divide(grid.first_cell.x - 1, grid.tile_cells),
                   floor_divide(grid.last_cell.x, grid.tile_cells)},
          rows_{floor_divide(grid.first_cell.z - 1, grid.tile_cells), floor_divide(grid.last_cell.z, grid.tile_cells)} {
    }

    /// Calls `visit(z, columns)` for each row of tiles within the bounds, for as long as it returns true.
    template <class Visit>
    bool for_each_row(const GridTriangle& triangle, Visit visit) const {
        std::array<Vec2, 3> corners{};
        for (std::size_t i = 0; i < 3; ++i) corners[i] = triangle.vertices[i].point().units() * per_unit_;
        const auto [left, right] = std::minmax({corners[0].x, corners[1].x, corners[2].x});
        const Interval rows = tiles_between(corners[0].y, corners[2].y, rows_);
        const Interval columns = tiles_between(left, right, columns_);
        const bool is_small = rows.first == rows.last || columns.last - columns.first < 2;
        for (std::int32_t z = rows.first; z <= rows.last && columns.first <= columns.last; ++z) {
            if (!visit(z, is_small ? columns : columns_in_row(corners, z))) return false;
        }
        return true;
    }

private:
    [[nodiscard]] Interval tiles_between(double low, double high, Interval within) const {
        return {std::max(round_to_int(low - overhang_ - 0.5), within.first),
                std::min(round_to_int(high + overhang_ - 0.5), within.last)};
    }

    [[nodiscard]] Interval columns_in_row(const std::array<Vec2, 3>& corners, std::int32_t z) const {
        double left = infinity;
        double right = -infinity;
        for (const auto& [from, to] : {std::pair(corners[0], corners[1]), std::pair(corners[1], corners[2]),
                                       std::pair(corners[0], corners[2])}) {
            const double enter = std::max(from.y, z - overhang_);
            const double leave = std::min(to.y, z + 1 + overhang_);
            if (enter > leave) continue;
            const double slope = from.y == to.y ? 0 : (to.x - from.x) / (to.y - from.y);
            const auto [low, high] = std::minmax({from.x + slope * (enter - from.y), to.x + slope * (leave - to.y)});
            left = std::min(left, low);
            right = std::max(right, high);
        }
        return left <= right ? tiles_between(left, right, columns_) : Interval{0, -1};
    }

    double per_unit_;
    double overhang_;
    Interval columns_;
    Interval rows_;
};

/// A wall that stands exactly between two cells belongs to the one behind its face.
void settle_on_one_side(GridTriangle& triangle, std::int32_t GridVertex::* axis, double facing, std::int32_t cell) {
    auto& [a, b, c] = triangle.vertices;
    if (a.*axis != b.*axis || a.*axis != c.*axis || cell % 2 != 0 || (a.*axis + cell / 2) % cell != 0) return;
    a.*axis = b.*axis = c.*axis = a.*axis + (facing > 0 ? -1 : 1);
}

bool touches_bounds(const GridTriangle& triangle, const BakeGrid& grid) {
    const auto& [a, b, c] = triangle.vertices;
    return std::max({a.y, b.y, c.y}) >= grid.first_cell.y && std::min({a.y, b.y, c.y}) <= grid.last_cell.y &&
           std::max({a.x, b.x, c.x}) >= grid.first_cell.x * grid.cell &&
           std::min({a.x, b.x, c.x}) <= grid.last_cell.x * grid.cell && c.z >= grid.first_cell.z * grid.cell &&
           a.z <= grid.last_cell.z * grid.cell;
}

void snap_triangles(const Scene& scene, const BakeGrid& grid, TileBins& bins) {
    bins.triangles.reserve(scene.triangles.size());
    for (const SceneTriangle& source : scene.triangles) {
        const auto [a, b, c] = scene.corners(source);
        const Vec3 normal = glm::cross(b - a, c - a);
        const double doubled_area = glm::length(normal);
        if (doubled_area == 0) continue;
        const bool is_flat = std::abs(normal.y) >= grid.least_normal_y * doubled_area;
        GridTriangle triangle{{to_grid(a), to_grid(b), to_grid(c)}, is_flat && normal.y > 0};
        for (const std::size_t i : {0U, 1U, 0U}) {
            GridVertex& first = triangle.vertices[i];
            GridVertex& second = triangle.vertices[i + 1];
            if (std::tie(second.z, second.x, second.y) < std::tie(first.z, first.x, first.y)) std::swap(first, second);
        }
        settle_on_one_side(triangle, &GridVertex::x, normal.x, grid.cell);
        settle_on_one_side(triangle, &GridVertex::z, normal.z, grid.cell);
        if (is_flat && touches_bounds(triangle, grid)) {
            (triangle.walkable ? bins.area_facing_up : bins.area_facing_down) += std::abs(normal.y) / 2;
        }
        bins.triangles.push_back(triangle);
    }
}

/// Numbers tiles by key. Neighbouring triangles mostly ask for the same few tiles, which a small cache answers.
class TileNumbers {
public:
    /// `no_index` for a tile that has not been added.
    std::uint32_t& operator[](TileKey key) {
        Recent& recent = recent_[(key.x & 7) * 8 + (key.z & 7)];
        if (recent.number == nullptr || recent.key != key) {
            const auto packed = static_cast<std::uint64_t>(key.x) << 32U | static_cast<std::uint32_t>(key.z);
            recent = {key, &numbers_.try_emplace(packed, no_index).first->second};
        }
        return *recent.number;
    }
    [[nodiscard]] std::size_t asked_for() const { return numbers_.size(); }

private:
    struct Recent {
        TileKey key;
        std::uint32_t* number = nullptr;
    };
    std::array<Recent, 64> recent_{};
    std::unordered_map<std::uint64_t, std::uint32_t> numbers_;
};

Error too_large(const Scene& scene, const BakeGrid& grid, double tile_limit) {
    const Vec3 size = scene.bounds().size();
    return {fmt::format(
        "the level is {:.0f} by {:.0f} m, which is beyond the limit of {:.0f} tiles of {} cells of {:.3g} m. If its "
        "units are not metres, set scale; otherwise raise cell-size or bake a part of it with bounds",
        size.x, size.z, tile_limit, grid.tile_cells, grid.cell * grid_unit)};
}

}  // namespace

Result<TileBins> bin_triangles(const Scene& scene, const BakeGrid& grid) {
    const Box world = Box::around(Vec3{0}, world_limit);
    for (const SceneTriangle& triangle : scene.triangles) {
        for (const Vec3& corner : scene.corners(triangle)) {
            if (world.distance_squared(corner) == 0) continue;
            return fail(fmt::format("a vertex at {:g}, {:g}, {:g} is beyond the limit of {:g} m from the origin",
                                    corner.x, corner.y, corner.z, world_limit));
        }
    }
    TileBins bins;
    snap_triangles(scene, grid, bins);

    const double tile_limit = std::min(most_tiles, std::floor(most_cells / (grid.tile_cells * grid.tile_cells)));
    const TileCover cover(grid);
    TileNumbers numbers;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs;
    pairs.reserve(2 * bins.triangles.size());
    // Ground comes first and makes the tiles; walls and ceilings matter only in those.
    for (const bool walkable : {true, false}) {
        for (std::uint32_t index = 0; index < bins.triangles.size(); ++index) {
            if (bins.triangles[index].walkable != walkable) continue;
            const bool fits = cover.for_each_row(bins.triangles[index], [&](std::int32_t z, Interval columns) {
                for (std::int32_t x = columns.first; x <= columns.last; ++x) {
                    std::uint32_t& number = numbers[{x, z}];
                    if (number == no_index && walkable) {
                        number = count_of(bins.keys);
                        bins.keys.push_back({x, z});
                    }
                    if (number != no_index) pairs.emplace_back(number, index);
                }
                return count_of(bins.keys) <= tile_limit && pairs.size() <= most_entries &&
                       static_cast<double>(numbers.asked_for()) <= 4 * most_tiles;
            });
            if (!fits) return tl::unexpected(too_large(scene, grid, tile_limit));
        }
    }

    bins.first_entry.assign(bins.keys.size() + 1, 0);
    for (const auto& [tile, triangle] : pairs) ++bins.first_entry[tile];
    std::partial_sum(bins.first_entry.begin(), bins.first_entry.end(), bins.first_entry.begin());
    bins.entries.resize(pairs.size());
    for (auto pair = pairs.rbegin(); pair != pairs.rend(); ++pair) {
        bins.entries[--bins.first_entry[pair->first]] = pair->second;
    }
    return bins;
}

}  // namespace navscope
