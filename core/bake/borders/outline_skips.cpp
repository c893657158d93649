// The part of OutlineTracer that passes a clear seam or a straight wall cell by cell, and not point by point.
#include <algorithm>
#include <cmath>
#include <utility>

#include "core/bake/borders/outline_tracer.h"

namespace navscope {

/// Moves along a seam from the centre of a cell with no edge near it to the last such in a row.
bool OutlineTracer::skip_clear_cells(FinePoint& point, Direction direction, std::uint32_t start_floor) {
    const ErodedField& eroded = ground_->eroded;
    if (!lines_[point.x].is_row || !lines_[point.z].is_row || !eroded.edges_near(point.floor).empty()) return false;
    const Direction onwards = turned(direction, 1);
    const std::int32_t count = ground_->grid.fine_points;
    const std::uint32_t* const links = ground_->field.links[onwards].data();
    const std::int32_t cell = lines_[step_x[onwards] != 0 ? point.x : point.z].cell;
    const std::uint32_t first_floor = point.floor;
    for (std::int32_t left = step_x[onwards] + step_z[onwards] > 0 ? ground_->grid.tile_cells - cell : cell; left > 0;
         --left) {
        const std::uint32_t next = links[point.floor];
        if (!eroded.keeps(next) || !eroded.edges_near(next).empty() ||
            (has_cuts_ && across(point, onwards) != BaseTile::wall))
            break;
        if (direction == minus_x) mark_traced(point, direction);
        point = {point.z + step_z[onwards] * count, point.x + step_x[onwards] * count, next};
        if (next == start_floor) break;
    }
    return point.floor != first_floor;
}

inline bool OutlineTracer::has_only(std::uint32_t floor, std::uint32_t edge) const {
    const ErodedField& eroded = ground_->eroded;
    if (!eroded.keeps(floor)) return false;
    const std::span<const std::uint32_t> near = eroded.edges_near(floor);
    if (near.size() != 1 || near.front() != edge) return false;
    if (!has_cuts_) return true;
    const CellRun& run = ground_->layers.runs[ground_->layers.run_of[floor]];
    return run.layers[0] == run.layers[1];
}

/// The one on the same side of the edge as the point.
OutlineTracer::StraightWall OutlineTracer::straight_wall(std::uint32_t edge, Vec2 point) const {
    const BakeGrid& grid = ground_->grid;
    const GroundLine& given = ground_->eroded.edges[edge];
    const GroundLine line = turn(given.direction, point - given.start) > 0 ? given : given.reversed();
    const Direction onwards = direction_of(line.direction);
    const int axis = step_x[onwards] != 0 ? 0 : 1;
    const Vec2 end = line.place(line.length) + line.left() * grid.margin;
    const double slope = line.direction[1 - axis] / line.direction[axis];
    // The points of the last cell stay clear of the margin's round end.
    const double sign = headings[onwards][axis];
    const double last_centre = end[axis] - sign * (0.5 * grid.cell + 2 * lines_[1].place + 2);
    const double in_cells = std::clamp(last_centre / grid.cell, -1.0, grid.tile_cells + 1.0);
    return {.edge = edge,
            .onwards = onwards,
            .across = axis == 0 ? plus_z : plus_x,
            .inwards = turned(onwards, 3),
            .has_starts = line.left().x > 0,
            .start = end[1 - axis] - slope * end[axis],
            .slope = slope,
            .last_cell = std::clamp(round_to_int(in_cells - sign * 0.5), 0, grid.tile_cells)};
}

inline bool OutlineTracer::move_across(RankCell& at, std::int32_t cell, const StraightWall& wall,
                                       std::uint32_t start_floor) const {
    while (at.floor != start_floor && has_only(at.floor, wall.edge)) {
        if (at.cell == cell) return true;
        const Direction way = turned(wall.across, at.cell < cell ? 0 : 2);
        at = {ground_->field.link(at.floor, way), at.cell < cell ? at.cell + 1 : at.cell - 1};
    }
    return false;
}

inline void OutlineTracer::mark_rank_traced(RankCell first, std::int32_t last_cell, const StraightWall& wall,
                                            const FinePoint& from) {
    for (; first.cell <= last_cell; first = {ground_->field.link(first.floor, wall.across), first.cell + 1}) {
        for (Start& start : starts_in(first.floor)) {
            const std::int32_t ahead =
                (start.point.x - from.x) * step_x[wall.onwards] + (start.point.z - from.z) * step_z[wall.onwards];
            start.is_traced |= ahead >= 0 && is_in_margin({start.point.z, start.point.x - 1}, wall.edge);
        }
    }
}

inline OutlineTracer::FinePoint OutlineTracer::last_to_fit(const StraightWall& wall, std::int32_t along,
                                                           RankCell first) const {
    const BakeGrid& grid = ground_->grid;
    const auto point_at = [&](std::int32_t aside) {
        return wall.across == plus_z ? FinePoint{aside, along, first.floor} : FinePoint{along, aside, first.floor};
    };
    const std::int32_t inwards = step_x[wall.inwards] + step_z[wall.inwards];
    const double exact = wall.start + wall.slope * lines_[along].place;
    std::int32_t aside = round_to_int(exact * grid.fine_points / grid.cell) + inwards;
    while (is_in_margin(point_at(aside), wall.edge)) aside -= inwards;
    for (; first.cell < lines_[aside].cell; ++first.cell) first.floor = ground_->field.link(first.floor, wall.across);
    return point_at(aside);
}

/// Moves along a straight wall for as long as the cells that are within a fine point of it have its margin alone. It
/// goes through them in ranks, which lie across the wall's axis.
void OutlineTracer::skip_straight_cells(FinePoint& point, Direction& direction, std::uint32_t edge,
                                        std::uint32_t start_floor) {
    const BakeGrid& grid = ground_->grid;
    const StraightWall wall = straight_wall(edge, place_of(point));
    const std::int32_t sign = step_x[wall.onwards] + step_z[wall.onwards];
    const auto [along, aside] = wall.across == plus_z ? std::pair(point.x, point.z) : std::pair(point.z, point.x);
    const double middle = wall.start / grid.cell + 0.5;
    const double spread = 0.5 * std::abs(wall.slope) + (lines_[1].place + 3) / grid.cell;
    const bool rises = wall.slope * sign >= 0;

    std::int32_t rank = lines_[along].cell;
    RankCell at{point.floor, lines_[aside].cell};
    // The first cell of the last rank that was passed.
    RankCell passed;
    for (; sign * (wall.last_cell - rank) >= 0 && rank > 0 && rank < grid.tile_cells; rank += sign) {
        const auto low = static_cast<std::int32_t>(middle + wall.slope * rank - spread);
        const auto high = static_cast<std::int32_t>(middle + wall.slope * rank + spread);
        // It goes to the side of the rank that the wall comes from, and then through all its cells to the other.
        if (low < 1 || high >= grid.tile_cells || !move_across(at, rises ? low : high, wall, start_floor)) break;
        const RankCell entered = at;
        if (!move_across(at, rises ? high : low, wall, start_floor)) break;
        passed = rises ? entered : at;
        if (wall.has_starts) mark_rank_traced(passed, high, wall, point);
        at.floor = ground_->field.link(at.floor, wall.onwards);
    }

    const std::int32_t end =
        (rank - sign) * grid.fine_points - grid.fine_points / 2 + (sign > 0 ? grid.fine_points - 1 : 0);
    if (passed.floor == no_index || sign * (end - along) < 2) return;
    point = last_to_fit(wall, end, passed);
    direction = wall.inwards;
}

}  // namespace navscope
