#include "core/bake/borders/layer.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace navscope {

void LayerBuilder::split(const WalkableField& field, const ErodedField& eroded, CellWindow cells, Layers& layers) {
    layers.cells = cells;
    find_runs(field, eroded, layers);
    const std::vector<CellRun>& runs = layers.runs;
    join_linked_runs(field, layers);
    find_conflicts(layers);

    order_.clear();
    for (std::uint32_t run = 0; run < runs.size(); ++run) {
        if (runs[run].row > 0 && runs[run].row + 1 < cells.depth) order_.push_back(run);
    }
    if (!conflicts_.empty()) {
        std::ranges::sort(order_, {},
                          [&](std::uint32_t run) { return std::pair(runs[run].first - runs[run].last, run); });
    }
    for (const std::uint32_t run : order_) join_unless_conflicts(run);
    number_layers(layers);
}

/// Follows the links from a run's first floor, a slice at a time.
inline void LayerBuilder::add_run(const WalkableField& field, CellRun run, Layers& layers) {
    const std::uint32_t id = count_of(layers.runs);
    const std::int32_t* const heights = field.heights.data();
    const WalkableField::Slice* const slices = field.slices.data();
    const std::uint32_t* const links = field.links[plus_x].data();
    std::uint32_t* const run_of = layers.run_of.data();
    std::uint8_t* const waiting = waiting_.data();
    const std::int32_t height = heights[run.first_floor];
    run.first_piece = count_of(layers.pieces);
    run.last = run.first - 1;
    std::uint32_t uneven = 0;
    for (std::uint32_t floor = run.first_floor; floor != no_index;) {
        const std::uint32_t slice = floor / slice_width;
        const std::uint32_t lane = floor % slice_width;
        const std::uint32_t kept = waiting[slice];
        if ((kept >> lane & 1U) == 0) break;
        const std::int32_t count = std::countr_one((slices[slice].joined & kept >> 1U) >> lane) + 1;
        const std::uint32_t lanes = ((1U << count) - 1) << lane;
        uneven |= (heights[floor] ^ height) | (lanes & lanes >> 1U & ~slices[slice].level);
        if (count == slice_width) {
            std::fill_n(run_of + floor, slice_width, id);
        } else {
            for (const std::int32_t each : LaneSet{lanes}) run_of[slice * slice_width + each] = id;
        }
        waiting[slice] = static_cast<std::uint8_t>(kept & ~lanes);
        layers.pieces.push_back({floor, count});
        run.last += count;
        floor = links[floor + count - 1];
    }
    run.is_level = uneven == 0;
    run.piece_count = count_of(layers.pieces) - run.first_piece;
    layers.runs.push_back(run);
}

/// Takes the floors of a row that are beyond the tile out of `waiting_`.
void LayerBuilder::leave_out_border(const WalkableField& field, CellWindow cells, std::int32_t row) {
    const std::int32_t last = cells.x + cells.width - 1;
    const auto keep = [&](std::uint32_t block, LaneSet lanes) {
        for (std::uint32_t slice = field.first_slice[block]; slice < field.first_slice[block + 1]; ++slice)
            waiting_[slice] &= static_cast<std::uint8_t>(lanes.bits);
    };
    keep(field.layout.block_of(cells.x, row), LaneSet::between(field.layout.lane_of(cells.x), slice_width));
    keep(field.layout.block_of(last, row), LaneSet::between(0, field.layout.lane_of(last)));
    // A run that fills the last block stops at the next.
    if (field.layout.lane_of(last + 1) == 0) keep(field.layout.block_of(last + 1, row), {});
}

void LayerBuilder::find_runs(const WalkableField& field, const ErodedField& eroded, Layers& layers) {
    const CellWindow cells = layers.cells;
    layers.runs.clear();
    layers.pieces.clear();
    layers.run_of.assign(field.index_count(), no_index);
    waiting_ = eroded.kept;
    for (std::int32_t row = 0; row < cells.depth; ++row) {
        const std::uint32_t* block = &field.first_slice[field.layout.block_of(cells.x, cells.z + row)];
        const std::uint32_t row_end =
            field.first_slice[field.layout.block_of(cells.x + cells.width - 1, cells.z + row) + 1];
        if (*block == row_end) continue;
        leave_out_border(field, cells, cells.z + row);
        std::int32_t x = -field.layout.lane_of(cells.x);
        for (std::uint32_t slice = *block; slice < row_end;) {
            if (waiting_[slice] == 0) {
                ++slice;
                continue;
            }
            for (; block[1] <= slice; ++block) x += slice_width;
            // The next run is the lowest of those that start furthest towards −x.
            std::pair<std::int32_t, std::uint32_t> first{slice_width, slice};
            for (std::uint32_t other = slice; other < block[1]; ++other)
                first = std::min(first, {std::countr_zero(waiting_[other]), other});
            const auto [lane, lowest] = first;
            add_run(field, {.first_floor = lowest * slice_width + lane, .row = row, .first = x + lane}, layers);
        }
    }
}

/// Where two runs are first linked, one of them starts, or else the floor before is irregular.
void LayerBuilder::join_linked_runs(const WalkableField& field, const Layers& layers) {
    bands_.reset(2 * layers.runs.size());
    islands_.reset(layers.runs.size());
    const auto join = [&](std::uint32_t floor, std::uint32_t next_row) {
        if (floor == no_index || next_row == no_index) return;
        const std::uint32_t before = layers.run_of[floor];
        const std::uint32_t after = layers.run_of[next_row];
        if (before == no_index || after == no_index) return;
        bands_.join(2 * before + 1, 2 * after);
        islands_.join(before, after);
    };
    for (const CellRun& run : layers.runs) {
        join(field.link(run.first_floor, minus_z), run.first_floor);
        join(run.first_floor, field.link(run.first_floor, plus_z));
    }
    for (const std::uint32_t floor : field.irregular()) {
        if (layers.run_of[floor] == no_index) continue;
        if (const std::uint32_t next = field.link(floor, plus_x); next != no_index)
            join(next, field.link(next, plus_z));
    }
}

/// Ground reaches less than a cell beyond its runs, so runs that are farther apart than the next cell are safe.
void LayerBuilder::find_conflicts(const Layers& layers) {
    const std::vector<CellRun>& runs = layers.runs;
    conflicts_of_.assign(2 * runs.size(), {});
    conflicts_.clear();
    for (std::uint32_t a = 0; a < runs.size(); ++a) {
        for (std::uint32_t b = a + 1; b < runs.size() && runs[b].row <= runs[a].row + 1; ++b) {
            if (runs[a].first > runs[b].last + 1 || runs[b].first > runs[a].last + 1) continue;
            if (islands_.find(a) != islands_.find(b)) continue;
            add_conflicts(2 * a + 1, 2 * b);
            if (runs[a].row != runs[b].row) continue;
            add_conflicts(2 * a, 2 * b);
            add_conflicts(2 * a, 2 * b + 1);
            add_conflicts(2 * a + 1, 2 * b + 1);
        }
    }
}

void LayerBuilder::add_conflicts(std::uint32_t first_band, std::uint32_t second_band) {
    const std::uint32_t first = bands_.find(first_band);
    const std::uint32_t second = bands_.find(second_band);
    if (first == second) return;
    for (const auto& [owner, conflict] : {std::pair(first, second), std::pair(second, first)}) {
        ConflictList& list = conflicts_of_[owner];
        conflicts_.push_back({conflict, list.first});
        list.first = count_of(conflicts_) - 1;
        if (list.count++ == 0) list.last = list.first;
    }
}

void LayerBuilder::join_unless_conflicts(std::uint32_t run) {
    std::uint32_t fewer = bands_.find(2 * run);
    std::uint32_t more = bands_.find(2 * run + 1);
    if (fewer == more) return;
    if (conflicts_of_[fewer].count > conflicts_of_[more].count) std::swap(fewer, more);
    const ConflictList checked = conflicts_of_[fewer];
    for (std::uint32_t entry = checked.first; entry != no_index; entry = conflicts_[entry].next) {
        if (bands_.find(conflicts_[entry].band) == more) return;
    }
    ConflictList joined = conflicts_of_[more];
    if (checked.count > 0) {
        conflicts_[joined.last].next = checked.first;
        joined = {joined.first, checked.last, joined.count + checked.count};
    }
    bands_.join(fewer, more);
    conflicts_of_[std::min(fewer, more)] = joined;
}

void LayerBuilder::number_layers(Layers& layers) {
    layer_of_.assign(2 * layers.runs.size(), no_index);
    layers.first_member.clear();
    for (std::uint32_t id = 0; id < layers.runs.size(); ++id) {
        CellRun& run = layers.runs[id];
        for (const std::uint32_t side : {0U, 1U}) {
            if (run.row == (side == 0 ? 0 : layers.cells.depth - 1)) continue;
            std::uint32_t& layer = layer_of_[bands_.find(2 * id + side)];
            if (layer == no_index) {
                layer = count_of(layers.first_member);
                layers.first_member.push_back(0);
            }
            if (layer != run.layers[0]) ++layers.first_member[layer];
            run.layers[side] = layer;
        }
    }

    layers.first_member.push_back(0);
    std::partial_sum(layers.first_member.begin(), layers.first_member.end(), layers.first_member.begin());
    layers.members.resize(layers.first_member.back());
    for (std::uint32_t id = count_of(layers.runs); id-- > 0;) {
        const auto [before, after] = layers.runs[id].layers;
        if (before != no_index) layers.members[--layers.first_member[before]] = id;
        if (after != no_index && after != before) layers.members[--layers.first_member[after]] = id;
    }
}

}  // namespace navscope
