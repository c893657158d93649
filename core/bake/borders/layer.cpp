#include "core/bake/borders/layer.h"

#include <algorithm>
#include <numeric>

namespace navscope {

void LayerBuilder::split(const WalkableField& field, const ErodedField& eroded, CellWindow cells, Layers& layers) {
    layers.cells = cells;
    find_runs(field, eroded, layers);
    const std::vector<CellRun>& runs = layers.runs;
    bands_.reset(2 * runs.size());
    pieces_.reset(runs.size());
    for (const auto& [before, after] : contacts_) {
        bands_.join(2 * before + 1, 2 * after);
        pieces_.join(before, after);
    }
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

void LayerBuilder::find_runs(const WalkableField& field, const ErodedField& eroded, Layers& layers) {
    const CellWindow cells = layers.cells;
    layers.runs.clear();
    layers.run_of.assign(field.floor_count(), no_index);
    contacts_.clear();
    const Floor* const floors = field.floors.data();
    const std::uint8_t* const is_kept = eroded.is_kept.data();
    std::uint32_t* const run_of = layers.run_of.data();
    for (std::int32_t row = 0; row < cells.depth; ++row) {
        const std::uint32_t* const first_floor = &field.first_floor[field.window.column(cells.x, cells.z + row)];
        const std::uint32_t end = first_floor[cells.width];
        std::int32_t x = 0;
        for (std::uint32_t start = first_floor[0]; start < end; ++start) {
            if (is_kept[start] == 0 || run_of[start] != no_index) continue;
            while (first_floor[x + 1] <= start) ++x;
            const std::uint32_t id = count_of(layers.runs);
            CellRun run{start, row, x, x - 1, floors[start].height, floors[start].height};
            std::uint32_t touched = no_index;
            for (std::uint32_t index = start; index < end && is_kept[index] != 0; index = floors[index].links[plus_x]) {
                run_of[index] = id;
                // With one storey, the next start is after the run.
                start += static_cast<std::uint32_t>(index == start + 1);
                ++run.last;
                run.lowest = std::min(run.lowest, floors[index].height);
                run.highest = std::max(run.highest, floors[index].height);
                const std::uint32_t before = floors[index].links[minus_z];
                if (before == no_index || run_of[before] == touched) continue;
                touched = run_of[before];
                if (touched != no_index) contacts_.emplace_back(touched, id);
            }
            layers.runs.push_back(run);
        }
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
            if (pieces_.find(a) != pieces_.find(b)) continue;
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
