#include "core/bake/voxels/rasterise.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/bake/simd/sample_faces.h"

namespace navscope {
namespace {

bool may_cover_ground(const TileFaces& faces, const TileFace& face, const BakeGrid& grid) {
    const auto& [low, high] = face.box;
    // A small one takes less time to sample than to ask about.
    if (std::min(high.x - low.x, high.z - low.z) < 2 * grid.cell) return true;
    const GridBox under{{low.x - 3, low.y - grid.agent_height, low.z - 3},
                        {high.x + 3, high.y - face.covers_from(grid), high.z + 3}};
    return faces.has_any(under, TileFaces::Among::facing_up);
}

/// Whether a cell's centre is in the face's box, seen from above.
bool may_cover_centre(const TileFace& face, const BlockLayout& layout) {
    const auto has_centre = [per_unit = 1.0 / layout.cell](std::int32_t low, std::int32_t high) {
        constexpr double more = TileFaces::fringe + 0.25;
        return round_to_int((low - more) * per_unit - 0.5) != round_to_int((high + more) * per_unit - 0.5);
    };
    return has_centre(face.box.low.x, face.box.high.x) && has_centre(face.box.low.z, face.box.high.z);
}

/// Puts the samples of each column in order.
void sort_block(const SampleField::Block& block, SampleField& field) {
    std::vector<std::pair<std::int32_t, std::int32_t>> column;
    for (std::int32_t lane = 0; lane < slice_width; ++lane) {
        column.clear();
        for (std::uint32_t slice = block.lowest; slice != no_index; slice = field.above[slice])
            column.emplace_back(field.slices[slice].heights[lane], -field.slices[slice].tags[lane]);
        std::ranges::sort(column);
        for (std::uint32_t slice = block.lowest; const auto& [height, negated_tag] : column) {
            field.slices[slice].heights[lane] = height;
            field.slices[slice].tags[lane] = -negated_tag;
            slice = field.above[slice];
        }
    }
}

}  // namespace

std::vector<FaceSample> SampleField::column(std::int32_t cell_x, std::int32_t cell_z) const {
    const std::int32_t lane = layout.lane_of(cell_x);
    std::vector<FaceSample> samples;
    for (std::uint32_t slice = blocks[layout.block_of(cell_x, cell_z)].lowest;
         slice != no_index && slices[slice].heights[lane] != above_all; slice = above[slice])
        samples.push_back(slices[slice].sample(lane));
    return samples;
}

std::vector<SampledSurface> surfaces_in(std::span<const FaceSample> column, const TileFaces& faces) {
    const auto rank = [&](std::uint32_t face) {
        return std::tuple(faces[face].faces_up(), faces[face].is_marked, faces[face].facing == Facing::walkable);
    };
    std::vector<SampledSurface> surfaces;
    for (const auto& [height, face] : column) {
        if (surfaces.empty() || height > surfaces.back().height + BakeGrid::height_allowance) {
            if (!surfaces.empty()) surfaces.back().ceiling = height;
            surfaces.push_back({height, face});
            continue;
        }
        if (faces[face].faces_up()) surfaces.back().height = height;
        if (rank(face) > rank(surfaces.back().face)) surfaces.back().face = face;
    }
    return surfaces;
}

void Rasteriser::rasterise(const TileFaces& faces, const BakeGrid& grid, CellWindow window, bool samples_all,
                           SampleField& field) {
    const GridPoint corner{window.x * grid.cell - faces.origin().x, window.z * grid.cell - faces.origin().z};
    field.layout = {window, corner, grid.cell};
    field.blocks.assign(field.layout.block_count(), {});
    field.slice_count = 0;
    sampled_faces_.clear();
    for (std::uint32_t index = 0; index < faces.size(); ++index) {
        const TileFace& face = faces[index];
        if (face.facing == Facing::vertical || !may_cover_centre(face, field.layout)) continue;
        if (face.faces_up() || samples_all || may_cover_ground(faces, face, grid)) sampled_faces_.push_back(index);
    }
    sample_faces(faces, sampled_faces_, field);
    for (const SampleField::Block& block : field.blocks) {
        if (block.slice_count > most_sorted_slices) sort_block(block, field);
    }
}

}  // namespace navscope
