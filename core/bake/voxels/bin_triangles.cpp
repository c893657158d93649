#include "core/bake/voxels/bin_triangles.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <mutex>
#include <numeric>
#include <unordered_map>
#include <utility>

#include <fmt/format.h>
#include <hwy/cache_control.h>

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
    explicit TileCover(const BakeGrid& grid)
        : per_unit_(1.0 / grid.tile_span()),
          overhang_(grid.face_border * per_unit_),
          columns_(tiles_round(grid.bounds.low.x, grid.bounds.high.x, grid)),
          rows_(tiles_round(grid.bounds.low.z, grid.bounds.high.z, grid)) {}

    /// Calls `visit(z, columns)` for each row of tiles within the bounds, for as long as it returns true.
    template <class Visit>
    bool for_each_row(const GridTriangle& triangle, Visit visit) const {
        std::array<Vec2, 3> corners{};
        for (std::size_t i = 0; i < 3; ++i) corners[i] = triangle.vertices[i].point().units() * per_unit_;
        const double left = std::min(std::min(corners[0].x, corners[1].x), corners[2].x);
        const double right = std::max(std::max(corners[0].x, corners[1].x), corners[2].x);
        const Interval rows = tiles_between(corners[0].y, corners[2].y, rows_);
        const Interval columns = tiles_between(left, right, columns_);
        const bool is_small = rows.first == rows.last || columns.last - columns.first < 2;
        for (std::int32_t z = rows.first; z <= rows.last && columns.first <= columns.last; ++z) {
            if (!visit(z, is_small ? columns : columns_in_row(corners, z))) return false;
        }
        return true;
    }

private:
    /// A tile has the triangles of its border too, so none beyond the bounds is needed.
    static Interval tiles_round(std::int32_t low, std::int32_t high, const BakeGrid& grid) {
        return {floor_divide(low, grid.tile_span()), floor_divide(high, grid.tile_span())};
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
        "the level is {:.0f} by {:.0f} m, which is beyond the limit of {:.0f} tiles of {} cells of {:.3g} m. If the "
        "file is not in metres, set scale; otherwise raise cell-size, or set bounds around a part of the level",
        size.x, size.z, tile_limit, grid.tile_cells, grid.cell * grid_unit)};
}

Result<void> check_extent(const Scene& scene) {
    const auto is_outside = [](const Vec3& vertex) { return !is_in_world(vertex); };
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

/// A run of the scene's triangles, which one job sorts into tiles.
struct Batch {
    static constexpr std::uint32_t size = 4096;

    struct Tile {
        TileKey key;
        /// How many entries it has here, and later where in the bins its next one goes.
        std::uint32_t entries = 0;
    };
    std::vector<Tile> tiles;
    /// One of `tiles`, and a triangle.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> entries;
    /// With the part that each is of.
    std::vector<std::pair<std::uint32_t, TileBins::FlatArea>> flat_areas;
};

/// False for one with no area.
bool snap_into_batch(const Scene& scene, std::uint32_t index, const BakeGrid& grid, GridTriangle& triangle,
                     Batch& batch) {
    const auto [a, b, c] = scene.corners(scene.triangles[index]);
    const Vec3 normal = glm::cross(b - a, c - a);
    const double squared = glm::dot(normal, normal);
    if (squared == 0) return false;
    const bool is_flat = normal.y * normal.y >= grid.least_normal_y * grid.least_normal_y * squared;
    triangle = snap_triangle({a, b, c}, normal, is_flat);
    triangle.part = scene.triangles[index].part;
    if (is_flat && grid.bounds.overlaps(triangle.box())) {
        if (batch.flat_areas.empty() || batch.flat_areas.back().first != triangle.part)
            batch.flat_areas.emplace_back(triangle.part, TileBins::FlatArea{});
        TileBins::FlatArea& flat = batch.flat_areas.back().second;
        (triangle.walkable ? flat.facing_up : flat.facing_down) += std::abs(normal.y) / 2;
    }
    return true;
}

/// The tiles of all batches so far, for any number of threads.
class TileCounter {
public:
    explicit TileCounter(double tile_limit) : tile_limit_(tile_limit) {}

    [[nodiscard]] bool allows(std::size_t tiles, std::size_t entries) const {
        return static_cast<double>(tiles) <= tile_limit_ && entries <= most_entries;
    }
    void add(const Batch& batch) {
        const std::scoped_lock lock(mutex_);
        for (const Batch::Tile& tile : batch.tiles) {
            if (std::exchange(numbers_[tile.key], 0) == no_index) keys.push_back(tile.key);
        }
        entries_ += batch.entries.size();
        is_over = !allows(keys.size(), entries_);
    }

    std::vector<TileKey> keys;
    std::atomic<bool> is_over = false;

private:
    double tile_limit_;
    std::mutex mutex_;
    TileNumbers numbers_;
    std::size_t entries_ = 0;
};

Batch bin_batch(const Scene& scene, std::uint32_t first, const BakeGrid& grid, const TileCover& cover,
                const TileCounter& counter, TileBins& bins) {
    const std::uint32_t end = std::min(first + Batch::size, count_of(scene.triangles));
    Batch batch;
    batch.entries.reserve(std::size_t{2} * (end - first));
    TileNumbers numbers;
    for (std::uint32_t index = first; index < end; ++index) {
        if (!snap_into_batch(scene, index, grid, bins.triangles[index], batch)) continue;
        const bool fits = cover.for_each_row(bins.triangles[index], [&](std::int32_t z, Interval columns) {
            for (std::int32_t x = columns.first; x <= columns.last; ++x) {
                std::uint32_t& number = numbers[{x, z}];
                if (number == no_index) {
                    number = count_of(batch.tiles);
                    batch.tiles.push_back({{x, z}});
                }
                ++batch.tiles[number].entries;
                batch.entries.emplace_back(number, index);
            }
            return counter.allows(batch.tiles.size(), batch.entries.size());
        });
        if (!fits) break;
    }
    return batch;
}

/// Each tile's triangles keep the scene's order.
void sort_into_tiles(std::vector<Batch>& batches, Executor& executor, TileBins& bins) {
    std::ranges::sort(bins.keys);
    const auto number_of = [&](TileKey key) { return std::ranges::lower_bound(bins.keys, key) - bins.keys.begin(); };
    bins.first_entry.assign(bins.keys.size() + 1, 0);
    for (Batch& batch : batches) {
        for (Batch::Tile& tile : batch.tiles) {
            std::uint32_t& so_far = bins.first_entry[number_of(tile.key) + 1];
            so_far += std::exchange(tile.entries, so_far);
        }
    }
    std::partial_sum(bins.first_entry.begin(), bins.first_entry.end(), bins.first_entry.begin());
    bins.entries.resize(bins.first_entry.back());
    executor.run(batches.size(), [&](std::size_t index) {
        Batch batch = std::move(batches[index]);
        for (Batch::Tile& tile : batch.tiles) tile.entries += bins.first_entry[number_of(tile.key)];
        for (const auto& [tile, triangle] : batch.entries) bins.entries[batch.tiles[tile].entries++] = triangle;
    });
}

std::uint64_t hash_of(const GridTriangle& triangle) {
    std::uint64_t sum = (triangle.walkable ? 1 : 2) + (triangle.faces_down ? 2 : 0);
    for (std::uint64_t i = 0; i < 3; ++i) {
        const GridVertex& vertex = triangle.vertices[i];
        sum += static_cast<std::uint64_t>(vertex.x) * (scramble(3 * i + 1) | 1U) +
               static_cast<std::uint64_t>(vertex.y) * (scramble(3 * i + 2) | 1U) +
               static_cast<std::uint64_t>(vertex.z) * (scramble(3 * i + 3) | 1U);
    }
    return scramble(sum);
}

/// The tile's own cells. A tile that is smaller than a step or a crack may have mesh with no flat face there.
GridBox ground_box_of(TileKey key, const BakeGrid& grid) {
    const double wanted = 2 * std::max(grid.longest_step_run, grid.crack_width) - grid.tile_span();
    return grid.box_of(
        grid.cells_of(key).widened(static_cast<std::int32_t>(std::max(std::ceil(wanted / grid.cell), 0.0))));
}

void find_shares(const BakeGrid& grid, Executor& executor, TileBins& bins) {
    const std::size_t tiles = bins.keys.size();
    std::vector<std::vector<TileBins::Share>> by_job(std::min(tiles, 8 * executor.concurrency()));
    bins.first_share.assign(tiles + 1, 0);
    executor.run(by_job.size(), [&](std::size_t job) {
        std::vector<TileBins::Share> shares;
        for (std::size_t tile = tiles * job / by_job.size(); tile < tiles * (job + 1) / by_job.size(); ++tile) {
            const std::size_t before = shares.size();
            const GridBox own = ground_box_of(bins.keys[tile], grid);
            for (std::uint32_t entry = bins.first_entry[tile]; entry < bins.first_entry[tile + 1]; ++entry) {
                // A tile's triangles are scattered over the scene's, and seldom in the cache.
                constexpr std::size_t ahead = 24;
                hwy::Prefetch(&bins.triangles[bins.entries[std::min(entry + ahead, bins.entries.size() - 1)]]);
                const GridTriangle& triangle = bins.triangles[bins.entries[entry]];
                if (shares.size() == before || shares.back().part != triangle.part) shares.push_back({triangle.part});
                shares.back().hash += hash_of(triangle);
                if (!shares.back().has_ground && triangle.walkable)
                    shares.back().has_ground = own.overlaps(triangle.box());
            }
            bins.first_share[tile + 1] = static_cast<std::uint32_t>(shares.size() - before);
        }
        by_job[job] = std::move(shares);
    });
    std::partial_sum(bins.first_share.begin(), bins.first_share.end(), bins.first_share.begin());
    bins.shares.reserve(bins.first_share.back());
    for (const auto& shares : by_job) bins.shares.insert(bins.shares.end(), shares.begin(), shares.end());
}

}  // namespace

GridTriangle snap_triangle(const std::array<Vec3, 3>& corners, const Vec3& normal, bool is_flat) {
    const std::array vertices{to_grid(corners[0]), to_grid(corners[1]), to_grid(corners[2])};
    // Their order is random, so a branch on it would be mispredicted.
    const auto is_before = [&](std::size_t first, std::size_t second) {
        const auto place = [](const GridVertex& vertex) { return vertex.z * (std::int64_t{1} << 32) + vertex.x; };
        const auto is_lower = static_cast<std::int64_t>(vertices[first].y < vertices[second].y);
        return static_cast<std::size_t>(place(vertices[first]) < place(vertices[second]) + is_lower);
    };
    const std::array swaps{is_before(1, 0), is_before(2, 0), is_before(2, 1)};
    GridTriangle triangle{.walkable = (static_cast<int>(is_flat) & static_cast<int>(normal.y > 0)) != 0,
                          .faces_down = normal.y < 0};
    triangle.vertices[swaps[0] + swaps[1]] = vertices[0];
    triangle.vertices[1 - swaps[0] + swaps[2]] = vertices[1];
    triangle.vertices[2 - swaps[1] - swaps[2]] = vertices[2];
    return triangle;
}

Result<TileBins> bin_triangles(const Scene& scene, const BakeGrid& grid, Executor& executor) {
    if (const Result<void> checked = check_extent(scene); !checked) return tl::unexpected(checked.error());
    const double tile_limit = std::min(most_tiles, std::floor(most_cells / (grid.tile_cells * grid.tile_cells)));
    const TileCover cover(grid);
    TileCounter counter(tile_limit);
    TileBins bins;
    bins.triangles.resize(scene.triangles.size());
    std::vector<Batch> batches((scene.triangles.size() + Batch::size - 1) / Batch::size);
    executor.run(batches.size(), [&](std::size_t index) {
        if (counter.is_over) return;
        batches[index] = bin_batch(scene, static_cast<std::uint32_t>(index) * Batch::size, grid, cover, counter, bins);
        counter.add(batches[index]);
    });
    if (counter.is_over) return tl::unexpected(too_large(scene, grid, tile_limit));

    bins.flat_areas.resize(scene.parts.size());
    for (const Batch& batch : batches) {
        for (const auto& [part, flat] : batch.flat_areas) {
            bins.flat_areas[part].facing_up += flat.facing_up;
            bins.flat_areas[part].facing_down += flat.facing_down;
        }
    }
    bins.keys = std::move(counter.keys);
    sort_into_tiles(batches, executor, bins);
    find_shares(grid, executor, bins);
    return bins;
}

}  // namespace navscope
