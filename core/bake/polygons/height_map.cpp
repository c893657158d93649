#include "core/bake/polygons/height_map.h"

#include <algorithm>
#include <cstring>
#include <numeric>

namespace navscope {

void HeightMap::load(const TileGround& ground, std::uint32_t layer) {
    ground_ = &ground;
    std::fill_n(floors_.begin() + first_row_ * width_, row_count_ * width_, no_index);
    width_ = ground.layers.cells.width;
    floors_.resize(ground.layers.cells.size() + slice_width, no_index);
    heights_.resize(floors_.size());
    const std::span<const std::uint32_t> runs = ground.layers.runs_of(layer);
    first_row_ = ground.layers.runs[runs.front()].row;
    row_count_ = ground.layers.runs[runs.back()].row - first_row_ + 1;
    for (const std::uint32_t id : runs) {
        const CellRun& run = ground.layers.runs[id];
        std::uint32_t* floors = &floors_[static_cast<std::size_t>(run.row) * width_ + run.first];
        std::int32_t* heights = &heights_[static_cast<std::size_t>(run.row) * width_ + run.first];
        // A copy of a fixed size needs no loop. The runs come in order, so the next overwrites what is copied too much.
        for (const auto [first_floor, count] : ground.layers.pieces_of(run)) {
            std::memcpy(heights, &ground.field.heights[first_floor], slice_width * sizeof(*heights));
            std::iota(floors, floors + slice_width, first_floor);
            heights += count;
            floors += count;
        }
        std::fill_n(floors, slice_width, no_index);
    }
}

HeightMap::Sample HeightMap::sample(Vec2 point) const {
    const Vec2 in_cells = point / static_cast<double>(ground_->grid.cell);
    std::int32_t x = std::clamp(round_to_int(in_cells.x), 0, width_ - 1);
    std::int32_t z = std::clamp(round_to_int(in_cells.y), 0, width_ - 1);
    if (at_cell(x, z).floor == no_index) {
        // Every point of the layer is less than a cell from one of its floors along each axis.
        const std::int32_t centre_x = x;
        const std::int32_t centre_z = z;
        double nearest = infinity;
        for (std::int32_t j = std::max(centre_z - 1, 0); j <= std::min(centre_z + 1, width_ - 1); ++j) {
            for (std::int32_t i = std::max(centre_x - 1, 0); i <= std::min(centre_x + 1, width_ - 1); ++i) {
                const Vec2 offset = glm::abs(in_cells - Vec2{i, j});
                const double distance = std::max(offset.x, offset.y);
                if (distance >= nearest || at_cell(i, j).floor == no_index) continue;
                nearest = distance;
                x = i;
                z = j;
            }
        }
    }

    // The other three corners come by way of links: what lies beyond the layer's edge may be on any floor.
    const WalkableField& field = ground_->field;
    const std::uint32_t own = at_cell(x, z).floor;
    const Vec2 offset = in_cells - Vec2{x, z};
    const Direction along_x = offset.x < 0 ? minus_x : plus_x;
    const Direction along_z = offset.y < 0 ? minus_z : plus_z;
    const std::uint32_t beside_x = field.link(own, along_x);
    const std::uint32_t beside_z = field.link(own, along_z);
    const std::uint32_t opposite = beside_x == no_index ? no_index : field.link(beside_x, along_z);
    const double height = field.heights[own];
    const double rise_x = beside_x == no_index ? 0 : field.heights[beside_x] - height;
    const double rise_z = beside_z == no_index ? 0 : field.heights[beside_z] - height;
    const double twist = opposite == no_index ? 0 : field.heights[opposite] - height - rise_x - rise_z;
    const Vec2 share = glm::abs(offset);
    return {height + rise_x * share.x + rise_z * share.y + twist * share.x * share.y, own};
}

double HeightMap::excess(const Sample& sample, double height) const {
    const double above = height - sample.height;
    const double plain_excess = std::abs(above) - allowed_error();
    if (plain_excess <= 0) return plain_excess;
    const WalkableField& field = ground_->field;
    const std::uint32_t floor = sample.floor;
    double step = 0;
    for (const Direction direction : {minus_x, plus_z, plus_x, minus_z}) {
        const std::uint32_t next = field.link(floor, direction);
        if (next == no_index) continue;
        const double rise = field.heights[next] - field.heights[floor];
        if (std::abs(rise) <= step || field.faces[next] == field.faces[floor]) continue;
        const auto own_rise = [&](std::uint32_t on) {
            const TileFace& face = ground_->faces[field.faces[on]];
            if (face.facing != Facing::walkable) return 0.0;
            return glm::dot(face.gradient, Vec2{step_x[direction], step_z[direction]}) * ground_->grid.cell;
        };
        const auto [least, most] = std::minmax({own_rise(floor), own_rise(next)});
        step = std::max({step, std::min(std::max(least - rise, rise - most), std::abs(rise))});
    }
    step = std::min<double>(step, ground_->grid.step_height);
    // A surface that rests on a stair's noses stays visible; one that cuts through them does not.
    return plain_excess - (above > 0 ? step : step / 4);
}

}  // namespace navscope
