#include "core/bake/bin_triangles.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>
#include <unordered_map>
#include <utility>

#include <fmt/format.h>

#include "core/base/hash.h"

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
    TileCover(const BakeGrid& grid, std::int32_t border)
        : per_unit_(1.0 / grid.tile_span()),
          overhang_((border + 0.5) / grid.tile_cells),
          columns_(tiles_round(grid.first_cell.x, grid.last_cell.x, grid)),
          rows_(tiles_round(grid.first_cell.z, grid.last_cell.z, grid)) {}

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
    /// Walls beyond the bounds count too, as far as any radius reaches.
    static Interval tiles_round(std::int32_t first_cell, std::int32_t last_cell, const BakeGrid& grid) {
        constexpr std::int32_t widest_border = most_cells_in_radius + 4;
        return {floor_divide(first_cell - widest_border, grid.tile_cells),
                floor_divide(last_cell + widest_border, grid.tile_cells)};
    }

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
    bins.flat_areas.resize(scene.parts.size());
    for (const SceneTriangle& source : scene.triangles) {
        const auto [a, b, c] = scene.corners(source);
        const Vec3 normal = glm::cross(b - a, c - a);
        const double doubled_area = glm::length(normal);
        if (doubled_area == 0) continue;
        const bool is_flat = std::abs(normal.y) >= grid.least_normal_y * doubled_area;
        GridTriangle triangle = snap_triangle({a, b, c}, normal, is_flat, grid);
        triangle.part = source.part;
        triangle.source = static_cast<std::uint32_t>(&source - scene.triangles.data());
        if (is_flat && touches_bounds(triangle, grid)) {
            TileBins::FlatArea& flat = bins.flat_areas[source.part];
            (triangle.walkable ? flat.facing_up : flat.facing_down) += std::abs(normal.y) / 2;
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

Result<void> check_extent(const Scene& scene) {
    const auto is_outside = [](const Vec3& vertex) {
        return !glm::all(glm::lessThanEqual(glm::abs(vertex), Vec3{world_limit}));
    };
    if (std::ranges::none_of(scene.vertices, is_outside)) return {};
    for (const SceneTriangle& triangle : scene.triangles) {
        for (const Vec3& corner : scene.corners(triangle)) {
            if (!is_outside(corner)) continue;
            return fail(fmt::format("a vertex at {:g}, {:g}, {:g} is beyond the limit of {:g} m from the origin",
                                    corner.x, corner.y, corner.z, world_limit));
        }
    }
    return {};
}

/// A tile, by the order in which it was first met, and a triangle.
using Entry = std::pair<std::uint32_t, std::uint32_t>;

void sort_into_tiles(std::span<const Entry> entries, TileBins& bins) {
    std::vector<std::uint32_t> order(bins.keys.size());
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::sort(order, {}, [&](std::uint32_t tile) { return bins.keys[tile]; });
    std::ranges::sort(bins.keys);
    std::vector<std::uint32_t> next_place(order.size());
    for (const auto& [tile, triangle] : entries) ++next_place[tile];
    bins.first_entry.assign(1, 0);
    for (const std::uint32_t tile : order) {
        const std::uint32_t first = bins.first_entry.back();
        bins.first_entry.push_back(first + std::exchange(next_place[tile], first));
    }
    bins.entries.resize(entries.size());
    for (const auto& [tile, triangle] : entries) bins.entries[next_place[tile]++] = triangle;
}

void find_shares(TileBins& bins) {
    bins.first_share.assign(1, 0);
    for (std::size_t tile = 0; tile < bins.keys.size(); ++tile) {
        for (std::uint32_t entry = bins.first_entry[tile]; entry < bins.first_entry[tile + 1]; ++entry) {
            const GridTriangle& triangle = bins.triangles[bins.entries[entry]];
            if (entry == bins.first_entry[tile] || bins.shares.back().part != triangle.part)
                bins.shares.push_back({triangle.part});
            std::uint64_t mixed = triangle.walkable ? 1 : 2;
            for (const GridVertex& vertex : triangle.vertices) {
                const auto flat = static_cast<std::uint64_t>(vertex.x) << 32U | static_cast<std::uint32_t>(vertex.z);
                mixed = scramble(mixed + flat) + static_cast<std::uint64_t>(vertex.y) * 0x9e3779b97f4a7c15U;
            }
            bins.shares.back().hash += scramble(mixed);
            bins.shares.back().has_ground |= triangle.walkable;
        }
        bins.first_share.push_back(count_of(bins.shares));
    }
}

}  // namespace

GridTriangle snap_triangle(const std::array<Vec3, 3>& corners, const Vec3& normal, bool is_flat, const BakeGrid& grid) {
    GridTriangle triangle{
        {to_grid(corners[0]), to_grid(corners[1]), to_grid(corners[2])}, is_flat && normal.y > 0, normal.y < 0};
    for (const std::size_t i : {0U, 1U, 0U}) {
        GridVertex& first = triangle.vertices[i];
        GridVertex& second = triangle.vertices[i + 1];
        if (std::tie(second.z, second.x, second.y) < std::tie(first.z, first.x, first.y)) std::swap(first, second);
    }
    settle_on_one_side(triangle, &GridVertex::x, normal.x, grid.cell);
    settle_on_one_side(triangle, &GridVertex::z, normal.z, grid.cell);
    return triangle;
}

Result<TileBins> bin_triangles(const Scene& scene, const BakeGrid& grid, std::int32_t border) {
    if (const Result<void> checked = check_extent(scene); !checked) return tl::unexpected(checked.error());
    TileBins bins;
    snap_triangles(scene, grid, bins);

    const double tile_limit = std::min(most_tiles, std::floor(most_cells / (grid.tile_cells * grid.tile_cells)));
    const TileCover cover(grid, border);
    TileNumbers numbers;
    std::vector<Entry> entries;
    entries.reserve(2 * bins.triangles.size());
    for (std::uint32_t index = 0; index < bins.triangles.size(); ++index) {
        const bool fits = cover.for_each_row(bins.triangles[index], [&](std::int32_t z, Interval columns) {
            for (std::int32_t x = columns.first; x <= columns.last; ++x) {
                std::uint32_t& number = numbers[{x, z}];
                if (number == no_index) {
                    number = count_of(bins.keys);
                    bins.keys.push_back({x, z});
                }
                entries.emplace_back(number, index);
            }
            return count_of(bins.keys) <= tile_limit && entries.size() <= most_entries;
        });
        if (!fits) return tl::unexpected(too_large(scene, grid, tile_limit));
    }
    sort_into_tiles(entries, bins);
    find_shares(bins);
    return bins;
}

}  // namespace navscope
