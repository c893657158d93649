#include "core/bake/tile_baker.h"

#include <algorithm>
#include <optional>

#include "core/bake/markup/paint_surfaces.h"

namespace navscope {
namespace {

/// The height of a layer that has only one, up to and including the cells just beyond its edge.
std::optional<std::int32_t> single_height(const TileGround& ground, std::uint32_t layer, const Outline& raw) {
    const std::span<const std::uint32_t> runs = ground.layers.runs_of(layer);
    const std::int32_t height = ground.field.heights[ground.layers.runs[runs.front()].first_floor];
    const bool is_level = std::ranges::all_of(runs, [&](std::uint32_t id) {
        const CellRun& run = ground.layers.runs[id];
        return run.is_level && ground.field.heights[run.first_floor] == height;
    });
    return is_level && raw.is_level ? std::optional(height) : std::nullopt;
}

std::uint32_t count_floors(const WalkableField& field, CellWindow cells) {
    // The last row and column are counted by the next tile.
    const std::int32_t last = cells.x + cells.width - 2;
    const LaneSet before = LaneSet::between(0, field.layout.lane_of(cells.x) - 1);
    const LaneSet after = LaneSet::between(field.layout.lane_of(last) + 1, slice_width);
    const auto count_in = [&](std::uint32_t first_block, std::uint32_t last_block, LaneSet lanes) {
        std::uint32_t count = 0;
        for (std::uint32_t slice = field.first_slice[first_block]; slice < field.first_slice[last_block + 1]; ++slice)
            count += LaneSet{field.slices[slice].floors & lanes.bits}.size();
        return count;
    };
    std::uint32_t count = 0;
    for (std::int32_t z = cells.z; z + 1 < cells.z + cells.depth; ++z) {
        const std::uint32_t west = field.layout.block_of(cells.x, z);
        const std::uint32_t east = field.layout.block_of(last, z);
        count += count_in(west, east, LaneSet::between(0, slice_width)) - count_in(west, west, before) -
                 count_in(east, east, after);
    }
    return count;
}

}  // namespace

BakedTile TileBaker::bake(TileKey key, const TileSurvey& survey, StageClock& clock, TileObserver* observer) {
    const BakeGrid& grid = survey.grid();
    layer_builder_.split(survey.field(), survey.eroded(), survey.cells(), layers_);
    clock.charge(Stage::layer);
    const TileGround ground{grid, survey.faces, survey.field(), survey.eroded(), layers_};
    if (observer != nullptr) observer->see_layers(ground);
    tile_.key = key;
    tile_.vertices.clear();
    tile_.corners.clear();
    tile_.polygons.clear();
    tile_.triangles.clear();
    cuts_.clear();
    layer_of_.clear();
    double traced_area = 0;
    for (std::uint32_t layer = 0; layer < layers_.count(); ++layer) {
        tracer_.trace(ground, layer, raw_outline_);
        clock.charge(Stage::outline);
        const double area = raw_outline_.area();
        traced_area += area;
        const bool is_too_small = area < grid.min_region_area && is_walled_in(raw_outline_.corners);
        if (!is_too_small) simplifier_.simplify(raw_outline_, grid, outline_);
        if (observer != nullptr) observer->see_outline(ground, layer, raw_outline_, is_too_small ? nullptr : &outline_);
        if (is_too_small || outline_.corners.empty()) continue;
        clock.charge(Stage::simplify);
        if (!triangulate()) return {.base = {.key = key}, .failed = true};
        pairer_.pair(outline_, triangulation_);
        const ConvexPolygons& polygons = merger_.merge(triangulation_);
        clock.charge(Stage::polygons);
        add_polygons(ground, layer, polygons);
        layer_of_.resize(tile_.polygons.size(), layer);
        clock.charge(Stage::heights);
    }
    join_cuts();
    if (survey.faces.has_areas()) tile_ = paint_surfaces(tile_, layer_of_, ground);
    clock.charge(Stage::areas);
    for (GridVertex& vertex : tile_.vertices) {
        vertex.x += key.x * grid.tile_span();
        vertex.z += key.z * grid.tile_span();
    }

    return {tile_, count_floors(survey.field(), survey.cells()), traced_area};
}

/// The outline's corners become the triangulation's vertices, in order. False when the outline touches itself.
bool TileBaker::triangulate() {
    constexpr std::uint32_t first_vertex = Triangulation::frame_vertices;
    points_.clear();
    for (const Outline::Corner& corner : outline_.corners) points_.push_back(corner.point);
    triangulation_.reset(points_);
    for (const GridPoint point : points_) triangulation_.add_point(point);
    bool is_sound = triangulation_.points().size() == first_vertex + points_.size();
    for (std::uint32_t ring = 0; ring < outline_.ring_count(); ++ring) {
        const std::uint32_t first = first_vertex + outline_.first_corner[ring];
        const std::uint32_t last = first_vertex + outline_.first_corner[ring + 1] - 1;
        for (std::uint32_t vertex = first; vertex <= last && is_sound; ++vertex) {
            is_sound = triangulation_.add_border(vertex, vertex == last ? first : vertex + 1);
        }
    }
    return is_sound && triangulation_.fill_inside();
}

void TileBaker::add_polygons(const TileGround& ground, std::uint32_t layer, const ConvexPolygons& polygons) {
    const std::optional<std::int32_t> level = single_height(ground, layer, raw_outline_);
    if (!level) height_map_.load(ground, layer);
    const std::uint32_t first_vertex = count_of(tile_.vertices);
    for (const GridPoint point : points_) {
        tile_.vertices.push_back(
            {point.x, level ? *level : round_to_int(height_map_.sample(point.units()).height), point.z});
    }

    const auto cut_start = [&](std::uint32_t corner) {
        const auto ring_end = std::ranges::upper_bound(outline_.first_corner, corner);
        return std::min(points_[corner].x, points_[corner + 1 < *ring_end ? corner + 1 : ring_end[-1]].x);
    };
    const std::uint32_t first_polygon = count_of(tile_.polygons);
    for (std::uint32_t index = 0; index < polygons.size(); ++index) {
        tile_.polygons.push_back({count_of(tile_.corners), count_of(polygons[index])});
        for (const ConvexPolygons::Corner& corner : polygons[index]) {
            const std::uint32_t in_outline = corner.vertex - Triangulation::frame_vertices;
            BaseTile::Corner added{first_vertex + in_outline, first_polygon + corner.neighbour};
            if (corner.neighbour == no_index) {
                added.neighbour = outline_.corners[in_outline].across;
                if (added.has_neighbour()) {
                    cuts_.push_back(
                        {added.neighbour, cut_start(in_outline), first_polygon + index, count_of(tile_.corners)});
                }
            }
            tile_.corners.push_back(added);
        }
        if (level) {
            tile_.add_fan();
        } else {
            fitter_.fit(height_map_, ground.grid, tile_);
        }
    }
}

/// Each cut is one edge in each of its two layers.
void TileBaker::join_cuts() {
    std::ranges::sort(cuts_, {}, [](const CutEdge& cut) { return std::pair(cut.run, cut.x); });
    for (std::size_t i = 0; i + 1 < cuts_.size(); i += 2) {
        tile_.corners[cuts_[i].corner].neighbour = cuts_[i + 1].polygon;
        tile_.corners[cuts_[i + 1].corner].neighbour = cuts_[i].polygon;
    }
}

}  // namespace navscope
