#include "core/bake/inspect.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/bake/tile_baker.h"
#include "core/mesh/locate.h"

namespace navscope {
namespace {

float float_metres(std::int32_t units) {
    return static_cast<float>(units * grid_unit);
}

/// Writes down one tile as the baker goes through it.
class TileRecorder final : public TileObserver {
public:
    /// `undersides` is the tile's own cells rasterised from the faces that point down.
    TileRecorder(const SolidField& solid, const SolidField& undersides, const Baked& baked, InspectedTile& tile)
        : solid_(solid), undersides_(undersides), baked_(baked), tile_(tile) {}

    void see_layers(const TileGround& ground) override {
        tile_.outlines.resize(ground.layers.count());
        run_fates_.clear();
        for (const CellRun& run : ground.layers.runs) run_fates_.push_back(fate_of_run(ground, run));
        // The last row and column are the next tile's.
        const CellWindow cells = ground.layers.cells;
        for (std::int32_t z = cells.z; z + 1 < cells.z + cells.depth; ++z) {
            for (std::int32_t x = cells.x; x + 1 < cells.x + cells.width; ++x) record_column(ground, x, z);
        }
    }

    void see_outline(const TileGround& ground, std::uint32_t layer, const Outline& raw,
                     const Outline* simplified) override {
        heights_.load(ground, layer);
        tile_.outlines[layer].raw = rings_of(ground, raw);
        if (simplified != nullptr) tile_.outlines[layer].simplified = rings_of(ground, *simplified);
    }

private:
    /// A run is all of one island. One that is on none was dropped with its layer, or is a sliver that was trimmed.
    [[nodiscard]] CellStatus fate_of_run(const TileGround& ground, const CellRun& run) const {
        const double cell = ground.grid.cell * grid_unit;
        const Vec3 centre{(ground.layers.cells.x + run.first) * cell,
                          ground.field.floors[run.first_floor].height() * grid_unit,
                          (ground.layers.cells.z + run.row) * cell};
        const double reach = 2 * cell + (ground.grid.step_height + ground.grid.height_error) * grid_unit;
        const std::optional<MeshPoint> nearest = nearest_point(*baked_.unfiltered, centre, reach);
        if (!nearest) return CellStatus::small_region;
        const IslandStatus status = baked_.islands[baked_.unfiltered->island(nearest->polygon)].status;
        if (status == IslandStatus::kept) return CellStatus::walkable;
        return status == IslandStatus::too_small ? CellStatus::small_region : CellStatus::inside_solid;
    }

    void record_column(const TileGround& ground, std::int32_t x, std::int32_t z) {
        const std::uint32_t column = solid_.window.column(x, z);
        const std::span<const SolidSpan> spans = solid_.column(column);
        std::uint32_t floor = ground.field.first_floor[column];
        for (std::size_t i = 0; i < spans.size(); ++i) {
            const SolidSpan& span = spans[i];
            const float headroom =
                i + 1 < spans.size() ? float_metres(spans[i + 1].bottom - span.top) : static_cast<float>(infinity);
            InspectedSpan seen{x, z, float_metres(span.bottom), float_metres(span.top), headroom};
            if (floor < ground.field.first_floor[column + 1] && ground.field.floors[floor].top == span.top) {
                judge_floor(ground, floor++, seen);
            } else {
                seen.status = why_no_floor(span, undersides_.column(undersides_.window.column(x, z)), ground.grid);
            }
            tile_.spans.push_back(seen);
        }
    }

    static CellStatus why_no_floor(const SolidSpan& span, std::span<const SolidSpan> undersides, const BakeGrid& grid) {
        const bool has_ground = span.top - span.ground_high <= grid.step_height;
        if (!has_ground && std::ranges::count(undersides, span.top, &SolidSpan::top) > 0) return CellStatus::faces_down;
        if (span.area == SolidSpan::not_walkable) return CellStatus::not_walkable;
        return has_ground ? CellStatus::headroom : CellStatus::slope;
    }

    void judge_floor(const TileGround& ground, std::uint32_t floor, InspectedSpan& seen) const {
        const BakeGrid& grid = ground.grid;
        const double clearance = std::clamp(ground.eroded.clearance(floor), 0.0, grid.margin + 1);
        seen.clearance = static_cast<float>(clearance * grid.cell * grid_unit);
        const GridVertex place{seen.x, ground.field.floors[floor].top, seen.z};
        if (const std::uint32_t run = ground.layers.run_of[floor]; run != no_index) {
            seen.layer = std::ranges::min(ground.layers.runs[run].layers);
            seen.status = run_fates_[run];
        } else if (place.x < grid.first_cell.x || place.y < grid.first_cell.y || place.z < grid.first_cell.z ||
                   place.x > grid.last_cell.x || place.y > grid.last_cell.y || place.z > grid.last_cell.z) {
            seen.status = CellStatus::out_of_bounds;
        } else {
            seen.status = ground.field.is_ledge[floor] != 0 ? CellStatus::ledge : CellStatus::near_edge;
        }
    }

    [[nodiscard]] std::vector<InspectedOutline::Ring> rings_of(const TileGround& ground, const Outline& outline) const {
        using Across = InspectedOutline::Across;
        const Vec2 corner = Vec2{ground.layers.cells.x, ground.layers.cells.z} * static_cast<double>(ground.grid.cell);
        std::vector<InspectedOutline::Ring> rings(outline.ring_count());
        for (std::uint32_t ring = 0; ring < outline.ring_count(); ++ring) {
            for (const auto& [point, across] : outline.ring(ring)) {
                const Vec3 place{corner.x + point.x, heights_.sample(point.units()).height, corner.y + point.z};
                const Across other = across == BaseTile::seam ? Across::seam : Across::layer;
                rings[ring].push_back({place * grid_unit, across == BaseTile::wall ? Across::wall : other});
            }
        }
        return rings;
    }

    const SolidField& solid_;
    const SolidField& undersides_;
    const Baked& baked_;
    InspectedTile& tile_;
    std::vector<CellStatus> run_fates_;
    HeightMap heights_;
};

void rasterise_undersides(const BakeRequest& request, const SolidSource& solids, TileKey key, const BakeGrid& grid,
                          Rasteriser& rasteriser, SolidField& field) {
    rasteriser.begin(grid.cells_of(key));
    for (std::size_t scene = 0; scene < request.scenes.size(); ++scene) {
        const TileBins& bins = solids.bins_of(scene);
        const std::vector<Surface>& surfaces = request.scenes[scene].surfaces;
        for (const std::uint32_t index : bins.triangles_in(key)) {
            const GridTriangle& triangle = bins.triangles[index];
            const auto& [a, b, c] = triangle.vertices;
            // A wall may lean over by a rounding error.
            const double seen_from_below = std::abs(static_cast<double>(orientation(a.point(), b.point(), c.point())));
            const double whole = glm::length(glm::cross(b.metres() - a.metres(), c.metres() - a.metres()));
            if (!triangle.faces_down || seen_from_below * grid_unit * grid_unit < 0.05 * whole) continue;
            rasteriser.add(triangle, triangle.part < surfaces.size() ? surfaces[triangle.part] : Surface{}, grid);
        }
    }
    rasteriser.finish(field);
}

}  // namespace

const InspectedTile* Inspection::tile_at(Vec2 point) const {
    const TileKey key{floor_divide(round_to_int(point.x / cell_size), tile_cells),
                      floor_divide(round_to_int(point.y / cell_size), tile_cells)};
    const auto found = std::ranges::find(tiles, key, [](const InspectedTile& tile) { return tile.polygons.key; });
    return found == tiles.end() ? nullptr : &*found;
}

const InspectedSpan* Inspection::span_at(const Vec3& point) const {
    const InspectedTile* tile = tile_at(plan(point));
    if (tile == nullptr) return nullptr;
    const auto column = std::ranges::equal_range(
        tile->spans, std::pair(round_to_int(point.z / cell_size), round_to_int(point.x / cell_size)), {},
        [](const InspectedSpan& span) { return std::pair(span.z, span.x); });
    const auto nearest = std::ranges::min_element(
        column, {}, [&](const InspectedSpan& span) { return std::max(span.bottom - point.y, point.y - span.top); });
    return nearest == column.end() ? nullptr : &*nearest;
}

Result<Inspection> StageInspector::inspect(const BakeRequest& request, const Baked& baked, Vec2 focus,
                                           std::size_t most_spans, Progress* progress) {
    const BakeGrid grid(request.agent, request.settings);
    SerialExecutor executor;
    BakeProfile unread;
    if (const Result<void> prepared = solids_.prepare(request, grid, executor, progress, unread); !prepared)
        return tl::unexpected(prepared.error());

    // Tiles with nothing to stand on count too, since they show why.
    std::vector<TileKey> keys = solids_.tiles_with_triangles();
    std::ranges::sort(keys, {}, [&](TileKey key) {
        return std::tuple(distance_squared((Vec2{key.x, key.z} + 0.5) * (grid.tile_span() * grid_unit), focus), key);
    });
    const double cell = grid.cell * grid_unit;
    Inspection inspection{cell, grid.tile_cells, (grid.margin + 1) * cell, {}, keys.size()};
    Rasteriser rasteriser;
    SolidField solid;
    SolidField undersides;
    TileBaker baker;
    StageClock clock(unread.milliseconds);
    std::size_t spans = 0;
    for (const TileKey key : keys) {
        if (progress != nullptr && progress->cancelled) return fail("the inspection was cancelled");
        solids_.fill(key, grid, rasteriser, solid);
        rasterise_undersides(request, solids_, key, grid, rasteriser, undersides);
        InspectedTile tile;
        TileRecorder recorder(solid, undersides, baked, tile);
        tile.polygons = baker.bake(key, solid, grid, clock, &recorder).base;
        spans += tile.spans.size();
        if (spans > most_spans && !inspection.tiles.empty()) break;
        inspection.tiles.push_back(std::move(tile));
    }
    return inspection;
}

}  // namespace navscope
