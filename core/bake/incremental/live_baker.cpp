#include "core/bake/incremental/live_baker.h"

#include <bit>
#include <map>

#include <fmt/format.h>

#include "core/bake/incremental/tile_jobs.h"
#include "core/bake/level_barrier.h"
#include "core/bake/markup/generate_links.h"
#include "core/bake/polygons/filter_islands.h"
#include "core/bake/polygons/mesh_assembly.h"
#include "core/bake/tile_baker.h"
#include "core/base/hash.h"

namespace navscope {
namespace {

/// Of every setting that a tile's stages read.
std::uint64_t hash_of(const BakeGrid& grid) {
    Hasher hasher;
    hasher.add(grid.cell, grid.tile_cells, grid.agent_height, grid.step_height);
    for (const double value :
         {grid.steepest_gradient, grid.margin, grid.crack_width, grid.height_error, grid.min_region_area})
        hasher.add(std::bit_cast<std::uint64_t>(value));
    for (const GridVertex& bound : {grid.bounds.low, grid.bounds.high}) hasher.add(bound.x, bound.y, bound.z);
    return hasher.value();
}

/// Makes one tile after another. Use one for each thread.
class TileMaker {
public:
    BakedTile make(TileKey key, const SolidSource& solids, const BakeGrid& grid, StageClock& clock) {
        const std::optional<std::uint64_t> plane_hash = solids.open_ground(key, grid);
        if (plane_hash && plane_hash == last_plane_hash_) {
            BakedTile copy = last_open_;
            for (GridVertex& vertex : copy.base.vertices) {
                vertex.x += (key.x - copy.base.key.x) * grid.tile_span();
                vertex.z += (key.z - copy.base.key.z) * grid.tile_span();
            }
            copy.base.key = key;
            clock.charge(Stage::rasterise);
            return copy;
        }
        solids.fill(key, grid, survey_);
        survey_.finish(clock);
        BakedTile baked = baker_.bake(key, survey_, clock);
        if (plane_hash) {
            last_plane_hash_ = plane_hash;
            last_open_ = baked;
        }
        return baked;
    }

private:
    TileSurvey survey_;
    TileBaker baker_;
    /// The last tile of open ground, which the next most likely repeats.
    std::optional<std::uint64_t> last_plane_hash_;
    BakedTile last_open_;
};

}  // namespace

class LiveBaker::Work {
public:
    Result<void> bake_tiles(const BakeRequest& request, Executor& executor, Progress* progress,
                            const TileWatcher& watcher, Baked& baked) {
        const BakeGrid grid(request.agent, request.settings);
        // Edges that differ in their ends may each be off the ground by the height error, and one may bridge a step.
        const TileLayout layout{grid.tile_span(), request.agent.step_height + 2 * grid.height_error * grid_unit};
        StageClock bin_clock(baked.profile.milliseconds);
        if (Result<void> prepared = solids_.prepare(request, grid, executor); !prepared) return prepared;
        bin_clock.charge(Stage::bin);
        if (Result<void> rebuilt = rebuild_stale_tiles(grid, layout, executor, progress, watcher, baked.profile);
            !rebuilt)
            return rebuilt;

        StageClock clock(baked.profile.milliseconds);
        const TileBins::FlatArea flat = solids_.flat_area();
        baked.totals = {.facing_down = flat.facing_down, .flat_enough = flat.facing_up};
        baked.profile.cache_bytes = solids_.bytes();
        std::vector<MeshAssembly::Piece> pieces;
        pieces.reserve(tiles_.size());
        for (const auto& [key, tile] : tiles_) {
            if (tile.baked.failed) {
                return fail(
                    fmt::format("an outline in tile {}, {} touches itself. This is a bug in navscope: please report "
                                "it, and try a slightly different cell size",
                                key.x, key.z));
            }
            baked.totals.with_headroom += tile.baked.floors * grid.cell_area();
            baked.totals.clear_of_edges += tile.baked.traced_area;
            baked.profile.cache_bytes += tile_bytes(tile.baked.base);
            pieces.push_back({&tile.baked.base, tile.signature});
        }
        baked.unfiltered = std::make_shared<const NavMesh>(assembly_.assemble(pieces, layout, request.volumes, clock));
        baked.islands = island_filter_.classify(*baked.unfiltered, request, solids_, grid);
        const NavMesh& mesh = assembly_.filtered(baked.islands);
        baked.profile.cache_bytes += island_filter_.bytes();
        clock.charge(Stage::islands);
        std::vector<Link> links = request.links;
        for (const Link& link : generate_links(mesh, solids_, request.agent, grid)) links.push_back(link);
        baked.mesh = std::make_shared<const NavMesh>(mesh.with_links(links, {level_barrier(request, solids_, grid)}));
        clock.charge(Stage::links);
        return {};
    }

private:
    struct KeptTile {
        /// Of all that bears on the tile.
        std::uint64_t signature = 0;
        BakedTile baked;
    };

    Result<void> rebuild_stale_tiles(const BakeGrid& grid, TileLayout layout, Executor& executor, Progress* progress,
                                     const TileWatcher& watcher, BakeProfile& profile) {
        struct Job {
            TileKey key;
            std::uint64_t signature;
            KeptTile* kept;
            StageClock::Times times{};
        };
        const std::vector<TileKey>& keys = solids_.tiles();
        std::erase_if(tiles_, [&](const auto& entry) { return !std::ranges::binary_search(keys, entry.first); });
        const std::uint64_t settings = hash_of(grid);
        std::vector<Job> jobs;
        for (const TileKey key : keys) {
            const std::uint64_t signature = scramble(solids_.signature(key) + settings);
            KeptTile& kept = tiles_[key];
            if (kept.signature != signature) jobs.push_back({key, signature, &kept});
        }
        const Result<void> ran =
            run_tile_jobs<TileMaker>(jobs.size(), executor, progress, [&](TileMaker& maker, std::size_t index) {
                Job& job = jobs[index];
                StageClock clock(job.times);
                *job.kept = {job.signature, maker.make(job.key, solids_, grid, clock)};
                if (watcher) watcher(job.kept->baked.base, layout);
            });
        profile.tiles = count_of(keys);
        profile.tiles_rebuilt = count_of(jobs);
        for (const Job& job : jobs) profile.add(job.times);
        return ran;
    }

    SolidSource solids_;
    std::map<TileKey, KeptTile> tiles_;
    MeshAssembly assembly_;
    IslandFilter island_filter_;
};

LiveBaker::LiveBaker() : work_(std::make_unique<Work>()) {}
LiveBaker::~LiveBaker() = default;

Result<void> LiveBaker::make_mesh(const BakeRequest& request, Executor& executor, Progress* progress,
                                  const TileWatcher& watcher, Baked& baked) {
    return work_->bake_tiles(request, executor, progress, watcher, baked);
}

}  // namespace navscope
