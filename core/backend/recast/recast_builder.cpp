#include "core/backend/recast/recast_builder.h"

#include <algorithm>
#include <bit>
#include <map>
#include <optional>
#include <utility>
#include <variant>

#include "core/backend/recast/recast_steps.h"
#include "core/bake/incremental/tile_jobs.h"
#include "core/bake/level_barrier.h"
#include "core/bake/markup/generate_links.h"
#include "core/bake/markup/paint_volumes.h"
#include "core/bake/polygons/mesh_assembly.h"
#include "core/bake/voxels/solid_source.h"
#include "core/base/hash.h"
#include "core/io/navmesh/mesh_faces.h"

namespace navscope {
namespace {

/// The polygons as Detour's builder takes them: corners from the polygon mesh, and other vertices from the detail mesh.
MeshFaces faces_from_recast(const RecastPolygons& polygons, const RecastGrid& grid, TileKey key) {
    const rcPolyMesh& mesh = *polygons.mesh;
    const rcPolyMeshDetail& detail = *polygons.detail;
    MeshFaces faces;
    std::vector<Vec3>& vertices = faces.scene.vertices;
    const std::int64_t tile_size = grid.config.tileSize;
    for (std::ptrdiff_t vertex = 0; vertex < mesh.nverts; ++vertex) {
        const unsigned short* cells = mesh.verts + 3 * vertex;
        vertices.push_back(grid.corner(key.x * tile_size + cells[0], cells[1], key.z * tile_size + cells[2]));
    }
    for (std::ptrdiff_t polygon = 0; polygon < mesh.npolys; ++polygon) {
        const unsigned short* corners = mesh.polys + 2 * polygon * mesh.nvp;
        std::vector<std::uint32_t> own(corners, std::find(corners, corners + mesh.nvp, RC_MESH_NULL_IDX));
        MeshFaces::Detail& face = faces.details.emplace_back();
        for (std::size_t i = 0; i < own.size(); ++i) {
            const std::uint32_t across = corners[mesh.nvp + i];
            face.ring.push_back({own[i], across < static_cast<std::uint32_t>(mesh.npolys) ? across : BaseTile::wall});
            if (i < 2) continue;
            faces.scene.triangles.push_back({{own[0], own[i - 1], own[i]},
                                             area_from_recast(mesh.areas[polygon]),
                                             static_cast<std::uint32_t>(polygon)});
        }
        const auto [first_vertex, vertex_count, first_triangle, triangle_count] =
            std::array<std::size_t, 4>{detail.meshes[4 * polygon], detail.meshes[4 * polygon + 1],
                                       detail.meshes[4 * polygon + 2], detail.meshes[4 * polygon + 3]};
        while (own.size() < vertex_count) {
            const float* point = detail.verts + 3 * (first_vertex + own.size());
            own.push_back(count_of(vertices));
            vertices.emplace_back(point[0], point[1], point[2]);
        }
        for (std::size_t triangle = first_triangle; triangle < first_triangle + triangle_count; ++triangle) {
            const unsigned char* numbers = detail.tris + 4 * triangle;
            face.triangles.push_back({own[numbers[0]], own[numbers[1]], own[numbers[2]]});
        }
    }
    return faces;
}

/// Recast takes every edge on the tile's border for a portal to the next tile.
void open_seams(BaseTile& tile, const TileLayout& layout) {
    if (!layout.is_off_lattice()) return;
    for (const BaseTile::Polygon& polygon : tile.polygons) {
        const auto ring = std::span(tile.corners).subspan(polygon.first_corner, polygon.corner_count);
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const GridVertex from = tile.vertices[ring[i].vertex];
            const GridVertex to = tile.vertices[ring[next_in_ring(i, ring.size())].vertex];
            if (!ring[i].has_neighbour() && layout.is_on_border(tile.key, from, to)) ring[i].neighbour = BaseTile::seam;
        }
    }
}

struct RecastTile {
    BaseTile base;
    std::uint32_t with_headroom = 0;
    std::uint32_t clear_of_edges = 0;
};

Result<RecastTile> bake_recast_tile(const RecastLevel& level, const RecastGrid& grid, const AgentType& agent,
                                    const RecastBin& bin, std::span<const AreaVolume* const> volumes,
                                    StageClock& clock) {
    const Result<RecastCells> cells = recast_cells(level, grid, bin, volumes, clock);
    if (!cells) return tl::unexpected(cells.error());
    RecastTile tile{{.key = bin.key}, cells->with_headroom, cells->clear_of_edges};
    if (tile.clear_of_edges == 0) return tile;
    const Result<RecastPolygons> polygons = recast_polygons(*cells->field, grid, clock);
    if (!polygons) return tl::unexpected(polygons.error());

    MeshFaces faces = faces_from_recast(*polygons, grid, bin.key);
    faces.about.agent = agent;
    // This fails only when no polygon has any area.
    if (const Result<FinishedMesh> joined = join_faces(std::move(faces), {})) {
        tile.base = joined->mesh->tiles().front()->base();
        tile.base.key = bin.key;
        open_seams(tile.base, grid.layout());
    }
    clock.charge(Stage::stitch);
    return tile;
}

/// Of the tile's triangles and volumes.
std::uint64_t signature_of(const RecastLevel& level, const RecastBin& bin, std::span<const AreaVolume* const> volumes) {
    Hasher hasher;
    for (const std::uint32_t triangle : bin.triangles) {
        hasher.add(static_cast<int>(level.surfaces[triangle].role), level.surfaces[triangle].area);
        for (const int vertex : level.triangles[triangle]) {
            const auto [x, y, z] = std::bit_cast<std::array<std::uint32_t, 3>>(level.vertices[vertex]);
            hasher.add(x, y, z);
        }
    }
    for (const AreaVolume* volume : volumes) hasher.add(hash_of(*volume));
    return hasher.value();
}

class RecastBuilder final : public MeshBuilder {
private:
    struct KeptTile {
        std::uint64_t signature = 0;
        Result<RecastTile> baked;
    };

    /// What every tile follows from.
    struct Setup {
        AgentType agent;
        BakeSettings settings;
        Box bounds;
        Vec3 origin{0};

        bool operator==(const Setup&) const = default;
    };

    Result<void> make_mesh(const BakeRequest& request, Executor& executor, Progress* progress,
                           const TileWatcher& watcher, Baked& baked) override {
        StageClock bin_clock(baked.profile.milliseconds);
        const RecastLevel level(request.scenes);
        const Result<RecastGrid> grid =
            RecastGrid::over(level.bounds.empty() ? Box::around(Vec3{0}, 1) : level.bounds, request.agent,
                             request.settings, request.scenes.front().scene->cell_origin);
        const Result<std::vector<RecastBin>> bins =
            grid.and_then([&](const RecastGrid& cells) { return bin_for_recast(level, cells); });
        if (!bins) return tl::unexpected(bins.error());
        if (const Setup setup{request.agent, request.settings, grid->bounds, grid->origin};
            std::exchange(setup_, setup) != setup) {
            tiles_.clear();
            assembly_ = {};
        }
        bin_clock.charge(Stage::bin);

        return bake_stale_tiles(level, *grid, *bins, request, executor, progress, watcher, baked.profile).and_then([&] {
            return assemble(request, *grid, executor, baked);
        });
    }

    Result<void> bake_stale_tiles(const RecastLevel& level, const RecastGrid& grid, std::span<const RecastBin> bins,
                                  const BakeRequest& request, Executor& executor, Progress* progress,
                                  const TileWatcher& watcher, BakeProfile& profile) {
        struct Job {
            const RecastBin* bin;
            std::vector<const AreaVolume*> volumes;
            std::uint64_t signature = 0;
            KeptTile* kept = nullptr;
            StageClock::Times times{};
        };
        std::erase_if(tiles_, [&](const auto& entry) {
            return !std::ranges::binary_search(bins, entry.first, {}, &RecastBin::key);
        });
        std::vector<Box> volume_bounds;
        volume_bounds.reserve(request.volumes.size());
        for (const AreaVolume& volume : request.volumes) volume_bounds.push_back(bounds_of(volume));
        std::vector<Job> jobs;
        for (const RecastBin& bin : bins) {
            const rcConfig config = grid.config_of(bin.key);
            const Box tile{{config.bmin[0], -infinity, config.bmin[2]}, {config.bmax[0], infinity, config.bmax[2]}};
            Job job{.bin = &bin, .kept = &tiles_[bin.key]};
            for (std::size_t i = 0; i < volume_bounds.size(); ++i) {
                if (volume_bounds[i].overlaps(tile)) job.volumes.push_back(&request.volumes[i]);
            }
            job.signature = signature_of(level, bin, job.volumes);
            if (job.signature != job.kept->signature) jobs.push_back(std::move(job));
        }
        const Result<void> ran =
            run_tile_jobs<std::monostate>(jobs.size(), executor, progress, [&](std::monostate&, std::size_t index) {
                Job& job = jobs[index];
                StageClock clock(job.times);
                *job.kept = {job.signature, bake_recast_tile(level, grid, request.agent, *job.bin, job.volumes, clock)};
                if (watcher && job.kept->baked) watcher(job.kept->baked->base, grid.layout());
            });
        profile.tiles = count_of(bins);
        profile.tiles_rebuilt = count_of(jobs);
        for (const Job& job : jobs) profile.add(job.times);
        return ran;
    }

    Result<void> assemble(const BakeRequest& request, const RecastGrid& grid, Executor& executor, Baked& baked) {
        StageClock clock(baked.profile.milliseconds);
        const double cell_area = grid.settings.cell_size * grid.settings.cell_size;
        std::vector<MeshAssembly::Piece> pieces;
        for (const auto& [key, tile] : tiles_) {
            if (!tile.baked) return tl::unexpected(tile.baked.error());
            baked.totals.with_headroom += tile.baked->with_headroom * cell_area;
            baked.totals.clear_of_edges += tile.baked->clear_of_edges * cell_area;
            baked.profile.cache_bytes += tile_bytes(tile.baked->base);
            pieces.push_back({&tile.baked->base, tile.signature});
        }
        const NavMesh& mesh = assembly_.assemble(pieces, grid.layout(), {}, clock);

        // Snapping and generated links are ours, and read the level's triangles.
        const BakeGrid exact(request.agent, exact_settings(request.agent, request.settings));
        if (Result<void> prepared = solids_.prepare(request, exact, executor); !prepared) return prepared;
        baked.totals.facing_down = solids_.flat_area().facing_down;
        baked.totals.flat_enough = solids_.flat_area().facing_up;
        baked.profile.cache_bytes += solids_.bytes();
        std::vector<Link> links = request.links;
        for (const Link& link : generate_links(mesh, solids_, request.agent, exact)) links.push_back(link);
        baked.mesh = std::make_shared<const NavMesh>(mesh.with_links(links, {level_barrier(request, solids_, exact)}));
        clock.charge(Stage::links);
        return {};
    }

    std::optional<Setup> setup_;
    std::map<TileKey, KeptTile> tiles_;
    MeshAssembly assembly_;
    SolidSource solids_;
};

}  // namespace

std::unique_ptr<MeshBuilder> make_recast_builder() {
    return std::make_unique<RecastBuilder>();
}

}  // namespace navscope
