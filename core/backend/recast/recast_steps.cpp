#include "core/backend/recast/recast_steps.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <string>

#include <fmt/format.h>

#include "core/geometry/grid.h"
#include "core/geometry/indexes.h"

namespace navscope {
namespace {

/// Godot refuses more. A polygon's vertex has 16 bits for each axis.
constexpr double most_cells_in_one_piece = 3e7;
constexpr double most_cells_along_a_piece = 65000;
/// Of triangles in tiles.
constexpr double most_bin_entries = 3e7;
constexpr int most_cells_of_headroom = 255;
/// Marks what is not walkable until erosion. It is the highest area, so that it wins where floors merge.
constexpr std::uint8_t marked_area = RC_WALKABLE_AREA;

/// Keeps the first error that Recast reports.
class RecastLog final : public rcContext {
public:
    RecastLog() { enableTimer(false); }

    [[nodiscard]] tl::unexpected<Error> failure() const {
        return fail(fmt::format("Recast failed ({}); try another cell size, tile size or partitioning",
                                error_.empty() ? "it gives no reason" : error_));
    }

private:
    void doLog(const rcLogCategory category, const char* message, const int length) override {
        if (category == RC_LOG_ERROR && error_.empty()) error_.assign(message, length);
    }

    std::string error_;
};

int whole_cells(double cells) {
    return static_cast<int>(std::min(cells, 1e9));
}

rcConfig config_in_cells(const AgentType& agent, const EffectiveSettings& settings) {
    constexpr double rounding = 1e-6;
    const double cell_area = settings.cell_size * settings.cell_size;
    rcConfig config{};
    config.cs = static_cast<float>(settings.cell_size);
    config.ch = static_cast<float>(settings.cell_height);
    const AgentInCells cells = agent_in_cells(agent, settings);
    config.walkableSlopeAngle = static_cast<float>(agent.max_slope_degrees);
    config.walkableHeight = cells.height;
    config.walkableClimb = cells.step_height;
    // Recast erodes up to 127 cells, which is more than `check_settings` allows.
    config.walkableRadius = cells.radius;
    // Recast multiplies this by itself.
    config.maxEdgeLen = whole_cells(std::min(settings.max_edge_length / settings.cell_size + rounding, 3e4));
    config.maxSimplificationError = static_cast<float>(settings.max_edge_error);
    config.minRegionArea = whole_cells(settings.min_region_area / cell_area + rounding);
    config.mergeRegionArea = whole_cells(settings.merge_region_area / cell_area + rounding);
    config.maxVertsPerPoly = 6;
    config.detailSampleDist = static_cast<float>(settings.detail_sample_distance);
    config.detailSampleMaxError = static_cast<float>(settings.height_error);
    config.tileSize = settings.tile_size;
    config.borderSize = settings.tile_size > 0 ? config.walkableRadius + 3 : 0;
    config.width = config.height = config.tileSize + 2 * config.borderSize;
    return config;
}

/// Calls `visit(x, z, span)` for each span of the columns that are at least `border` cells from the field's edge.
template <class Visit>
void for_each_span(const rcCompactHeightfield& field, int border, Visit visit) {
    for (int z = border; z < field.height - border; ++z) {
        for (int x = border; x < field.width - border; ++x) {
            const rcCompactCell& column = field.cells[z * field.width + x];
            const unsigned first = column.index;
            for (unsigned span = first; span < first + column.count; ++span) visit(x, z, span);
        }
    }
}

std::uint32_t count_walkable(const rcCompactHeightfield& field, int border) {
    std::uint32_t count = 0;
    for_each_span(field, border, [&](int, int, unsigned span) { count += field.areas[span] != RC_NULL_AREA ? 1 : 0; });
    return count;
}

/// Removes what is marked as not walkable, and what is outside the bounds of the bake.
void remove_unwanted(rcCompactHeightfield& field, const RecastGrid& grid) {
    std::ranges::replace(std::span(field.areas, field.spanCount), marked_area, RC_NULL_AREA);
    if (!grid.is_cropped) return;
    for_each_span(field, 0, [&](int x, int z, unsigned span) {
        const Vec3 centre{field.bmin[0] + (x + 0.5) * field.cs, grid.bounds.min.y,
                          field.bmin[2] + (z + 0.5) * field.cs};
        if (!grid.bounds.overlaps({centre, centre})) field.areas[span] = RC_NULL_AREA;
    });
}

bool rasterise_bin(RecastLog& log, const RecastLevel& level, const rcConfig& config, const RecastBin& bin,
                   rcHeightfield& solid) {
    std::vector<std::array<int, 3>> corners;
    corners.reserve(bin.triangles.size());
    for (const std::uint32_t triangle : bin.triangles) corners.push_back(level.triangles[triangle]);
    std::vector<unsigned char> areas(corners.size());
    const float* coordinates = &level.vertices.front().x;
    const auto vertices = static_cast<int>(level.vertices.size());
    const auto triangles = static_cast<int>(corners.size());
    rcMarkWalkableTriangles(&log, config.walkableSlopeAngle, coordinates, vertices, corners.front().data(), triangles,
                            areas.data());
    for (std::size_t i = 0; i < areas.size(); ++i) {
        const Surface surface = level.surfaces[bin.triangles[i]];
        if (areas[i] != RC_NULL_AREA)
            areas[i] = surface.role == Role::walkable ? recast_area(surface.area) : marked_area;
    }
    return rcCreateHeightfield(&log, solid, config.width, config.height, config.bmin, config.bmax, config.cs,
                               config.ch) &&
           rcRasterizeTriangles(&log, coordinates, vertices, corners.front().data(), areas.data(), triangles, solid,
                                config.walkableClimb);
}

void mark_volume(RecastLog& log, const AreaVolume& volume, rcCompactHeightfield& field) {
    std::vector<glm::vec3> outline;
    outline.reserve(volume.points.size());
    for (const Vec2 point : volume.points) outline.emplace_back(point.x, 0, point.y);
    // Recast converts the heights to whole cells.
    const auto height = [&](double y) {
        return static_cast<float>(std::clamp<double>(y, field.bmin[1] - 2 * field.ch, field.bmax[1] + 2 * field.ch));
    };
    rcMarkConvexPolyArea(&log, &outline.front().x, static_cast<int>(outline.size()), height(volume.y_min),
                         height(volume.y_max), volume.area == null_area ? RC_NULL_AREA : recast_area(volume.area),
                         field);
}

bool build_regions(RecastLog& log, rcCompactHeightfield& cells, const rcConfig& config, Partitioning partitioning) {
    if (partitioning == Partitioning::layers)
        return rcBuildLayerRegions(&log, cells, config.borderSize, config.minRegionArea);
    if (partitioning == Partitioning::monotone)
        return rcBuildRegionsMonotone(&log, cells, config.borderSize, config.minRegionArea, config.mergeRegionArea);
    return rcBuildDistanceField(&log, cells) &&
           rcBuildRegions(&log, cells, config.borderSize, config.minRegionArea, config.mergeRegionArea);
}

}  // namespace

RecastLevel::RecastLevel(std::span<const MarkedScene> scenes) {
    for (const MarkedScene& marked : scenes) {
        const std::uint32_t first = count_of(vertices);
        vertices.insert(vertices.end(), marked.scene->vertices.begin(), marked.scene->vertices.end());
        for (SceneTriangle triangle : marked.scene->triangles) {
            const Surface surface = marked.surface_of(triangle.part);
            if (surface.role == Role::ignore) continue;
            for (std::uint32_t& vertex : triangle.vertices) bounds.include(vertices[vertex += first]);
            triangles.push_back(std::bit_cast<std::array<int, 3>>(triangle.vertices));
            surfaces.push_back(surface);
        }
    }
}

Result<RecastGrid> RecastGrid::over(const Box& level, const AgentType& agent, const BakeSettings& settings,
                                    Vec2 cell_origin) {
    RecastGrid grid{.settings = effective_settings(agent, settings), .bounds = settings.bounds.value_or(level)};
    grid.config = config_in_cells(agent, grid.settings);
    if (grid.config.walkableHeight > most_cells_of_headroom) {
        return fail(
            fmt::format("height is {:g} m, but Recast measures headroom only up to {} cell heights of {:.3g} m; raise "
                        "the cell height, or give the height in metres",
                        agent.height, most_cells_of_headroom, grid.settings.cell_height));
    }
    grid.is_cropped = settings.bounds.has_value();
    const Box world = Box::around(Vec3{0}, 1.1 * world_limit);
    grid.bounds = {glm::clamp(grid.bounds.min, world.min, world.max),
                   glm::clamp(grid.bounds.max, world.min, world.max)};
    grid.origin = grid.bounds.min;
    if (grid.config.tileSize > 0) {
        if (grid.settings.cells_start_at_origin) grid.origin = Vec3{cell_origin.x, grid.origin.y, cell_origin.y};
        return grid;
    }
    const Vec2 cells = glm::max(glm::round(plan(grid.bounds.size()) / grid.settings.cell_size), 1.0);
    if (cells.x * cells.y > most_cells_in_one_piece || std::max(cells.x, cells.y) > most_cells_along_a_piece) {
        return fail(
            fmt::format("the level is {:.0f} by {:.0f} cells, and {} bakes it in one piece of at most {:.0f} "
                        "million; raise the cell size, or set the bounds",
                        cells.x, cells.y, label_of(settings.engine), most_cells_in_one_piece / 1e6));
    }
    grid.config.width = static_cast<int>(cells.x);
    grid.config.height = static_cast<int>(cells.y);
    return grid;
}

rcConfig RecastGrid::config_of(TileKey key) const {
    rcConfig tile = config;
    const float span = static_cast<float>(config.tileSize) * config.cs;
    const float border = static_cast<float>(config.borderSize) * config.cs;
    tile.bmin[0] = origin.x + static_cast<float>(key.x) * span - border;
    tile.bmin[1] = origin.y;
    tile.bmin[2] = origin.z + static_cast<float>(key.z) * span - border;
    tile.bmax[0] = tile.bmin[0] + static_cast<float>(config.width) * config.cs;
    tile.bmax[1] = static_cast<float>(bounds.max.y);
    tile.bmax[2] = tile.bmin[2] + static_cast<float>(config.height) * config.cs;
    return tile;
}

Vec3 RecastGrid::corner(std::int64_t x, int y, std::int64_t z) const {
    const double cells = std::max(config.tileSize, 1);
    const Vec2 offset = Vec2(x, z) / cells * (cells * config.cs);
    return Vec3(origin) + Vec3{offset.x, y * static_cast<double>(config.ch), offset.y};
}

TileLayout RecastGrid::layout() const {
    // Detour joins two border edges that are within twice the step height.
    return {.seam_tolerance = (2 * config.walkableClimb + 2) * settings.cell_height,
            .origin = config.tileSize > 0 ? plan(origin) : Vec2{0},
            .width = config.tileSize * static_cast<double>(config.cs)};
}

Result<std::vector<RecastBin>> bin_for_recast(const RecastLevel& level, const RecastGrid& grid) {
    const double border = (grid.config.borderSize + 1) * grid.settings.cell_size;
    const auto tile_at = [&](const Vec3& point) {
        if (grid.config.tileSize == 0) return TileKey{};
        const Vec2 place = plan(glm::clamp(point, grid.bounds.min, grid.bounds.max) - Vec3(grid.origin)) /
                           (static_cast<double>(grid.config.cs) * grid.config.tileSize);
        return TileKey{static_cast<std::int32_t>(std::floor(place.x)), static_cast<std::int32_t>(std::floor(place.y))};
    };
    std::vector<std::pair<TileKey, TileKey>> ranges;
    ranges.reserve(level.triangles.size());
    double entries = 0;
    for (const std::array<int, 3>& triangle : level.triangles) {
        Box box;
        for (const int vertex : triangle) box.include(level.vertices[vertex]);
        const bool is_outside = !box.overlaps({grid.bounds.min - border, grid.bounds.max + border});
        const auto [first, last] = ranges.emplace_back(is_outside ? TileKey{1, 1} : tile_at(box.min - border),
                                                       is_outside ? TileKey{} : tile_at(box.max + border));
        entries += (last.x - first.x + 1.0) * (last.z - first.z + 1.0);
    }
    if (entries > most_bin_entries)
        return fail(
            "the level has too many of Recast's tiles; raise the cell size or the tile size, or set the bounds");

    std::map<TileKey, std::vector<std::uint32_t>> by_key;
    for (std::uint32_t index = 0; index < ranges.size(); ++index) {
        const auto [first, last] = ranges[index];
        for (std::int32_t x = first.x; x <= last.x; ++x) {
            for (std::int32_t z = first.z; z <= last.z; ++z) by_key[{x, z}].push_back(index);
        }
    }
    std::vector<RecastBin> bins;
    bins.reserve(by_key.size());
    for (auto& [key, triangles] : by_key) bins.push_back({key, std::move(triangles)});
    return bins;
}

std::uint8_t recast_area(AreaId area) {
    return static_cast<std::uint8_t>(std::min(area + 1, marked_area - 1));
}

AreaId area_from_recast(std::uint8_t area) {
    return static_cast<AreaId>(area - 1);
}

Result<RecastCells> recast_cells(const RecastLevel& level, const RecastGrid& grid, const RecastBin& bin,
                                 std::span<const AreaVolume* const> volumes, StageClock& clock) {
    RecastLog log;
    const rcConfig config = grid.config_of(bin.key);
    const RecastPointer<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
    if (!rasterise_bin(log, level, config, bin, *solid)) return log.failure();
    clock.charge(Stage::rasterise);

    if (grid.settings.filters_low_obstacles) rcFilterLowHangingWalkableObstacles(&log, config.walkableClimb, *solid);
    if (grid.settings.filters_ledges) rcFilterLedgeSpans(&log, config.walkableHeight, config.walkableClimb, *solid);
    if (grid.settings.filters_low_ceilings) rcFilterWalkableLowHeightSpans(&log, config.walkableHeight, *solid);
    RecastCells cells;
    cells.field.reset(rcAllocCompactHeightfield());
    rcCompactHeightfield& field = *cells.field;
    if (!rcBuildCompactHeightfield(&log, config.walkableHeight, config.walkableClimb, *solid, field))
        return log.failure();
    remove_unwanted(field, grid);
    cells.with_headroom = count_walkable(field, config.borderSize);
    clock.charge(Stage::filter);

    if (!rcErodeWalkableArea(&log, config.walkableRadius, field)) return log.failure();
    cells.clear_of_edges = count_walkable(field, config.borderSize);
    clock.charge(Stage::erode);
    for (const AreaVolume* volume : volumes) mark_volume(log, *volume, field);
    clock.charge(Stage::areas);
    return cells;
}

Result<RecastPolygons> recast_polygons(rcCompactHeightfield& cells, const RecastGrid& grid, StageClock& clock) {
    RecastLog log;
    const rcConfig& config = grid.config;
    if (!build_regions(log, cells, config, grid.settings.partitioning)) return log.failure();
    clock.charge(Stage::layer);
    const RecastPointer<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    if (!rcBuildContours(&log, cells, config.maxSimplificationError, config.maxEdgeLen, *contours))
        return log.failure();
    clock.charge(Stage::outline);

    RecastPolygons polygons;
    if (contours->nconts == 0) return polygons;
    if (!rcBuildPolyMesh(&log, *contours, config.maxVertsPerPoly, *polygons.mesh)) return log.failure();
    clock.charge(Stage::polygons);
    if (!rcBuildPolyMeshDetail(&log, *polygons.mesh, cells, config.detailSampleDist, config.detailSampleMaxError,
                               *polygons.detail))
        return log.failure();
    clock.charge(Stage::heights);
    return polygons;
}

}  // namespace navscope
