#include "core/bake/inspect.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/bake/markup/paint_volumes.h"
#include "core/bake/tile_baker.h"
#include "core/mesh/locate.h"

namespace navscope {
namespace {

float float_metres(std::int32_t units) {
    return static_cast<float>(units * grid_unit);
}

/// In grid units. Erosion measures no further.
double most_clearance(const BakeGrid& grid) {
    return grid.margin + 0.7 * grid.cell;
}

std::vector<AreaVolume> holes_over(std::span<const AreaVolume> volumes, TileKey key, const BakeGrid& grid) {
    const double side = grid.tile_span() * grid_unit;
    const Box tile{{key.x * side, -infinity, key.z * side}, {(key.x + 1) * side, infinity, (key.z + 1) * side}};
    std::vector<AreaVolume> holes;
    for (const AreaVolume& volume : volumes) {
        if (volume.area == null_area && bounds_of(volume).overlaps(tile)) holes.push_back(volume);
    }
    return holes;
}

/// Writes down one tile as the baker goes through it.
class TileRecorder final : public TileObserver {
public:
    TileRecorder(TileSurvey& survey, const Baked& baked, std::span<const AreaVolume> holes, InspectedTile& tile)
        : survey_(survey), baked_(baked), holes_(holes), tile_(tile) {}

    void see_layers(const TileGround& ground) override {
        tile_.outlines.resize(ground.layers.count());
        // The last row and column are the next tile's.
        const CellWindow cells = ground.layers.cells;
        for (std::int32_t z = cells.z; z + 1 < cells.z + cells.depth; ++z) {
            for (std::int32_t x = cells.x; x + 1 < cells.x + cells.width; ++x) record_column(ground, x, z);
        }
        const Vec3 origin{ground.faces.origin().x, 0, ground.faces.origin().z};
        for (const GroundLine& edge : ground.eroded.edges) {
            const Stretch part = edge.within(ground.faces.reach());
            if (!part.empty())
                tile_.edges.push_back(
                    {(origin + edge.point(part.from)) * grid_unit, (origin + edge.point(part.to)) * grid_unit});
        }
    }

    void see_outline(const TileGround& ground, std::uint32_t layer, const Outline& raw,
                     const Outline* simplified) override {
        heights_.load(ground, layer);
        tile_.outlines[layer].raw = rings_of(ground, raw);
        if (simplified != nullptr) tile_.outlines[layer].simplified = rings_of(ground, *simplified);
    }

private:
    /// Of a cell where the body fits. One that is on no island was dropped with its layer.
    [[nodiscard]] CellStatus fate_at(const BakeGrid& grid, const Vec3& centre) const {
        const double reach = (grid.cell + grid.step_height + grid.height_error) * grid_unit;
        const std::optional<MeshPoint> nearest = nearest_point(*baked_.unfiltered, centre, reach);
        if (!nearest) return CellStatus::small_region;
        const IslandStatus status = baked_.islands[baked_.unfiltered->island(nearest->polygon)].status;
        if (status == IslandStatus::kept) return CellStatus::walkable;
        return status == IslandStatus::too_small ? CellStatus::small_region : CellStatus::inside_solid;
    }

    void record_column(const TileGround& ground, std::int32_t x, std::int32_t z) {
        std::uint32_t floor = ground.field.lowest_floor(x, z);
        for (const SampledSurface& surface : surfaces_in(survey_.samples().column(x, z), ground.faces)) {
            const float headroom = surface.ceiling == SampledSurface::open_sky
                                       ? static_cast<float>(infinity)
                                       : float_metres(surface.ceiling - surface.height);
            InspectedSpan seen{x, z, float_metres(surface.height), headroom};
            const GridVertex centre{x * ground.grid.cell, surface.height, z * ground.grid.cell};
            if (floor != no_index && ground.field.heights[floor] == surface.height) {
                judge_floor(ground, floor, centre, seen);
                floor = ground.field.floor_above(floor);
            } else {
                seen.status = why_no_floor(ground, surface.face, centre);
            }
            tile_.spans.push_back(seen);
        }
    }

    [[nodiscard]] CellStatus why_no_floor(const TileGround& ground, std::uint32_t face, const GridVertex& centre) {
        if (!ground.faces[face].faces_up()) return CellStatus::faces_down;
        if (ground.faces[face].is_marked) return CellStatus::not_walkable;
        if (!survey_.is_ground(face, centre.point().units() - ground.faces.origin().units())) return CellStatus::slope;
        return ground.grid.bounds.overlaps({centre, centre}) ? CellStatus::headroom : CellStatus::out_of_bounds;
    }

    void judge_floor(const TileGround& ground, std::uint32_t floor, const GridVertex& centre, InspectedSpan& seen) {
        const BakeGrid& grid = ground.grid;
        const double clearance = std::sqrt(ground.eroded.clearance_squared[floor]);
        seen.clearance = static_cast<float>(std::min(clearance, most_clearance(grid)) * grid_unit);
        if (clearance <= grid.margin || !ground.eroded.keeps(floor)) {
            seen.status = grid.bounds.overlaps({centre, centre}) ? CellStatus::near_edge : CellStatus::out_of_bounds;
            return;
        }
        seen.layer = std::ranges::min(ground.layers.runs[ground.layers.run_of[floor]].layers);
        if (std::ranges::any_of(holes_, [&](const AreaVolume& hole) { return holds(hole, centre.metres()); })) {
            seen.status = CellStatus::in_hole;
            return;
        }
        // The ground of two cells side by side is of one island.
        fates_.resize(ground.field.index_count());
        const std::uint32_t before = ground.field.link(floor, minus_x);
        const bool is_known = before != no_index && fates_[before].has_value();
        fates_[floor] = seen.status = is_known ? *fates_[before] : fate_at(grid, centre.metres());
    }

    [[nodiscard]] std::vector<InspectedOutline::Ring> rings_of(const TileGround& ground, const Outline& outline) const {
        using Across = InspectedOutline::Across;
        const Vec2 corner = Vec2{ground.layers.cells.x, ground.layers.cells.z} * static_cast<double>(ground.grid.cell);
        std::vector<InspectedOutline::Ring> rings(outline.ring_count());
        for (std::uint32_t ring = 0; ring < outline.ring_count(); ++ring) {
            for (const Outline::Corner& traced : outline.ring(ring)) {
                const GridPoint point = traced.point;
                const std::uint32_t across = traced.across;
                const Vec3 place{corner.x + point.x, heights_.sample(point.units()).height, corner.y + point.z};
                const Across other = across == BaseTile::seam ? Across::seam : Across::layer;
                rings[ring].push_back({place * grid_unit, across == BaseTile::wall ? Across::wall : other});
            }
        }
        return rings;
    }

    TileSurvey& survey_;
    const Baked& baked_;
    std::span<const AreaVolume> holes_;
    InspectedTile& tile_;
    /// By floor.
    std::vector<std::optional<CellStatus>> fates_;
    HeightMap heights_;
};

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
    const auto nearest =
        std::ranges::min_element(column, {}, [&](const InspectedSpan& span) { return std::abs(point.y - span.top); });
    return nearest == column.end() ? nullptr : &*nearest;
}

Result<Inspection> StageInspector::inspect(const BakeRequest& request, const Baked& baked, Vec2 focus,
                                           std::size_t most_spans, Progress* progress) {
    const BakeGrid grid(request.agent, request.settings);
    SerialExecutor executor;
    BakeProfile unread;
    if (const Result<void> prepared = solids_.prepare(request, grid, executor); !prepared)
        return tl::unexpected(prepared.error());

    // Tiles with nothing to stand on count too, since they show why.
    std::vector<TileKey> keys = solids_.tiles_with_triangles();
    std::ranges::sort(keys, {}, [&](TileKey key) {
        return std::tuple(distance_squared((Vec2{key.x, key.z} + 0.5) * (grid.tile_span() * grid_unit), focus), key);
    });
    const double cell = grid.cell * grid_unit;
    Inspection inspection{cell, grid.tile_cells, most_clearance(grid) * grid_unit, {}, keys.size()};
    TileSurvey survey;
    survey.samples_all = true;
    TileBaker baker;
    StageClock clock(unread.milliseconds);
    std::size_t spans = 0;
    for (const TileKey key : keys) {
        if (progress != nullptr && progress->cancelled) return fail("the inspection was cancelled");
        solids_.fill(key, grid, survey);
        survey.finish(clock);
        InspectedTile tile;
        const std::vector<AreaVolume> holes = holes_over(request.volumes, key, grid);
        TileRecorder recorder(survey, baked, holes, tile);
        tile.polygons = baker.bake(key, survey, clock, &recorder).base;
        spans += tile.spans.size();
        if (spans > most_spans && !inspection.tiles.empty()) break;
        inspection.tiles.push_back(std::move(tile));
    }
    return inspection;
}

}  // namespace navscope
