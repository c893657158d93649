#include "core/bake/tile_survey.h"

#include <algorithm>
#include <cmath>

#include "core/bake/ground/low_clutter.h"
#include "core/bake/simd/filter.h"
#include "core/bake/simd/link_floors.h"

namespace navscope {

void TileSurvey::begin(const BakeGrid& grid, CellWindow cells) {
    grid_ = &grid;
    cells_ = cells;
    faces.begin(grid, cells);
}

void TileSurvey::find_edges(Scope scope, StageClock& clock) {
    faces.index();
    clock.charge(Stage::rasterise);
    if (!faces.has_marks()) mark_low_clutter(*grid_, faces);
    cracks_.fill(*grid_, faces);
    clock.charge(Stage::cracks);
    rasteriser_.rasterise(faces, *grid_, cells_.widened(grid_->floor_border), samples_all, samples_);
    clock.charge(Stage::rasterise);
    steps_.begin(*grid_, faces);
    filter_walkable(samples_, faces, steps_, *grid_, field_);
    link_floors(*grid_, faces.size(), field_);
    finder_.begin(*grid_, faces, steps_);
    sort_out_floors();
    clock.charge(Stage::filter);
    for (std::uint32_t face = 0; face < faces.size() && scope == Scope::all; ++face) {
        if (faces[face].is_plain_ground()) finder_.reach(face);
    }
    finder_.find(eroded_.edges);
    clock.charge(Stage::edges);
}

void TileSurvey::finish(StageClock& clock) {
    find_edges(Scope::reachable, clock);
    std::erase_if(unreached_, [&](std::uint32_t floor) { return finder_.has_reached(field_.faces[floor]); });
    eroder_.erode(field_, faces, unreached_, *grid_, eroded_);
    clock.charge(Stage::erode);
}

void TileSurvey::finish() {
    StageClock::Times unread{};
    StageClock clock(unread);
    finish(clock);
}

/// Most faces that point up are the tops of trim and furniture. The search for edges starts only where the ground goes
/// on from a floor, and comes to the rest if the agent could.
void TileSurvey::sort_out_floors() {
    const double most_rise = most_stepped_rise(*grid_);
    // A body of this size covers the centres of the four cells beside its own.
    const bool needs_both_ways = grid_->margin >= 1.75 * grid_->cell;
    unreached_.clear();
    for (std::uint32_t face = 0; face < faces.size(); ++face) {
        if (field_.has_regular_floor[face] != 0) finder_.reach(face);
    }
    for (const std::uint32_t floor : field_.irregular()) {
        if (finder_.has_reached(field_.faces[floor])) continue;
        const auto goes_on = [&](Direction direction) {
            const std::uint32_t link = field_.link(floor, direction);
            return link != no_index && std::abs(field_.heights[link] - field_.heights[floor]) <= most_rise;
        };
        const auto is_open = [&](Direction one, Direction other) {
            return needs_both_ways ? goes_on(one) && goes_on(other) : goes_on(one) || goes_on(other);
        };
        if (is_open(minus_x, plus_x) && is_open(minus_z, plus_z)) {
            finder_.reach(field_.faces[floor]);
        } else {
            unreached_.push_back(floor);
        }
    }
}

/// A cell may hold two dead ends that face each other, as in a door that is just too narrow. Only the larger counts.
std::array<bool, 4> TileSurvey::open_sides(std::uint32_t floor) {
    if (!eroded_.keeps(floor)) return {};
    if (eroded_.edges_near(floor).empty()) {
        const auto keeps = [&](Direction direction) { return eroded_.keeps(field_.link(floor, direction)); };
        return {keeps(minus_x), keeps(plus_z), keeps(plus_x), keeps(minus_z)};
    }
    const std::int32_t count = grid_->fine_points;
    const auto point = [&](std::int32_t i, std::int32_t j) {
        return field_.place(floor).units() + Vec2{grid_->fine_place(i - count / 2), grid_->fine_place(j - count / 2)};
    };
    is_free_.resize(static_cast<std::size_t>(count) * count);
    for (std::int32_t index = 0; index < count * count; ++index)
        is_free_[index] = static_cast<std::uint8_t>(eroded_.fits(floor, point(index % count, index / count)));

    std::array<bool, 4> best{};
    std::size_t largest = 0;
    for (std::int32_t start = 0; start < count * count; ++start) {
        if (std::exchange(is_free_[start], 0) == 0) continue;
        std::array<bool, 4> sides{};
        waiting_.assign(1, start);
        for (std::size_t done = 0; done < waiting_.size(); ++done) {
            for (const Direction direction : {minus_x, plus_z, plus_x, minus_z}) {
                const std::int32_t i = waiting_[done] % count + step_x[direction];
                const std::int32_t j = waiting_[done] / count + step_z[direction];
                if (std::min(i, j) < 0 || std::max(i, j) >= count) {
                    const std::uint32_t link = field_.link(floor, direction);
                    sides[direction] = sides[direction] || (eroded_.keeps(link) && eroded_.fits(link, point(i, j)));
                } else if (std::exchange(is_free_[j * count + i], 0) != 0) {
                    waiting_.push_back(j * count + i);
                }
            }
        }
        if (waiting_.size() <= largest) continue;
        largest = waiting_.size();
        best = sides;
    }
    return best;
}

}  // namespace navscope
