// The part of OutlineTracer that finds a point on each ring to start from.
#include <algorithm>
#include <bit>
#include <utility>

#include "core/bake/borders/outline_tracer.h"

namespace navscope {

void OutlineTracer::find_row_starts(const CellRun& run) {
    const std::int32_t tile_cells = ground_->grid.tile_cells;
    const std::uint8_t* const bordering = ground_->eroded.bordering.data();
    const std::span<const RunPiece> pieces = ground_->layers.pieces_of(run);
    if (run.first == 0) find_seam_starts(run, 0, run.first_floor);
    bool fitted = false;
    std::int32_t cell = run.first;
    for (const auto [first_floor, count] : pieces) {
        // Most of a run is clear.
        const std::uint32_t unclear = bordering[first_floor / slice_width] >> first_floor % slice_width | 1U << count;
        for (std::int32_t i = fitted ? std::countr_zero(unclear) : 0; i < count;) {
            fitted = find_cell_starts(run.row, cell + i, first_floor + i, fitted);
            ++i;
            i += fitted ? std::countr_zero(unclear >> i) : 0;
        }
        cell += count;
    }
    if (run.last == tile_cells)
        find_seam_starts(run, tile_cells * ground_->grid.fine_points,
                         pieces.back().first_floor + pieces.back().count - 1);
}

inline bool OutlineTracer::find_cell_starts(std::int32_t row, std::int32_t cell, std::uint32_t floor, bool fitted) {
    const std::int32_t count = ground_->grid.fine_points;
    const ErodedField& eroded = ground_->eroded;
    // Along the row, a cell's points are within half a cell of its centre.
    const double half = 0.5 * ground_->grid.cell + 1;
    const auto all_fit = static_cast<float>((eroded.margin + half) * (eroded.margin + half));
    const double none_fits = (eroded.margin - half) * (eroded.margin - half);
    const float clearance = eroded.clearance_squared[floor];
    if (clearance > all_fit ? fitted : clearance < none_fits && !fitted) return fitted;
    const std::int32_t first = cell * count - count / 2;
    const std::int32_t begin = std::max(first, 0);
    const std::int32_t end = std::min(first + count, ground_->grid.tile_cells * count + 1);
    const std::span<const std::uint32_t> near = eroded.edges_near(floor);
    const double z = lines_[row * count].place;
    const double least = eroded.margin * eroded.margin;
    if (near.size() == 1 && is_beside(eroded.edges[near[0]], {lines_[cell * count].place, z}, 2 * half)) {
        // One straight margin crosses the row at most once.
        const GroundLine& edge = eroded.edges[near[0]];
        const auto fits_at = [&](std::int32_t x) {
            const double aside = turn(edge.direction, Vec2{lines_[x].place, z} - edge.start);
            return aside * aside > least;
        };
        const bool first_fits = fits_at(begin);
        const bool last_fits = fits_at(end - 1);
        if (first_fits ? fitted : !last_fits) return last_fits;
        std::int32_t x = begin;
        while (!fits_at(x)) ++x;
        starts_.push_back({{row * count, x, floor}, minus_x});
        return last_fits;
    }
    for (std::int32_t x = begin; x < end; ++x) {
        double nearest = infinity;
        for (const std::uint32_t edge : near)
            nearest = std::min(nearest, eroded.edges[edge].distance_squared({lines_[x].place, z}));
        const bool fitted_before = std::exchange(fitted, nearest > least);
        if (static_cast<int>(fitted) > static_cast<int>(fitted_before))
            starts_.push_back({{row * count, x, floor}, minus_x});
    }
    return fitted;
}

void OutlineTracer::find_seam_starts(const CellRun& run, std::int32_t x, std::uint32_t floor) {
    if (ground_->eroded.edges_near(floor).empty() && ground_->eroded.keeps(ground_->field.link(floor, minus_z)) &&
        ground_->eroded.edges_near(ground_->field.link(floor, minus_z)).empty())
        return;
    const std::int32_t count = ground_->grid.fine_points;
    const std::int32_t row = run.row * count;
    for (std::int32_t z = row - count / 2; z < row - count / 2 + count; ++z) {
        if (z == row || run.layers[z < row ? 0 : 1] != layer_) continue;
        const FinePoint point{z, x, floor};
        if (fits(point) && !fits(next_to(point, minus_z))) starts_.push_back({point, minus_z});
    }
}

}  // namespace navscope
