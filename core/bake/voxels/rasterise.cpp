#include "core/bake/voxels/rasterise.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/bake/ground/stretches.h"

namespace navscope {
namespace {

/// The first and the last of `count` cell centres that are from `low` to `high`, which are in cells.
std::pair<std::int32_t, std::int32_t> centres_between(double low, double high, std::int32_t count) {
    const double last = count - 1;
    return {count - static_cast<std::int32_t>(count - std::min(at_least_zero(low), last + 1)),
            static_cast<std::int32_t>(std::min(at_least_zero(high + 1), last + 1)) - 1};
}

bool may_cover_ground(const TileFaces& faces, const TileFace& face, const BakeGrid& grid) {
    const auto& [low, high] = face.box;
    // A small one takes less time to sample than to ask about.
    if (std::min(high.x - low.x, high.z - low.z) < 2 * grid.cell) return true;
    const GridBox under{{low.x - 3, low.y - grid.agent_height, low.z - 3},
                        {high.x + 3, high.y - face.covers_from(grid), high.z + 3}};
    return faces.any_in(under, TileFaces::Among::facing_up, [](std::uint32_t) { return true; });
}

void sort_column(std::span<FaceSample> column) {
    constexpr std::size_t few = 24;
    if (column.size() > few) return static_cast<void>(std::ranges::sort(column, {}, &FaceSample::height));
    for (std::size_t i = 1; i < column.size(); ++i) {
        const FaceSample sample = column[i];
        std::size_t place = i;
        for (; place > 0 && column[place - 1].height > sample.height; --place) column[place] = column[place - 1];
        column[place] = sample;
    }
}

}  // namespace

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

void Rasteriser::add_rows(const TileFace& face, std::uint32_t index, SampleField& field) {
    const CellWindow window = field.window;
    const double per_unit = 1.0 / cell_;
    const auto columns_between = [&](double left, double right) {
        return centres_between((left - TileFaces::fringe - corner_.x) * per_unit,
                               (right + TileFaces::fringe - corner_.x) * per_unit, window.width);
    };
    const auto [first_row, last_row] =
        centres_between((face.box.low.z - TileFaces::fringe - corner_.z) * per_unit,
                        (face.box.high.z + TileFaces::fringe - corner_.z) * per_unit, window.depth);
    if (first_row > last_row) return;
    if (const auto [first, last] = columns_between(face.box.low.x, face.box.high.x); first > last) return;

    // Each side that is not along x limits the rows on one hand.
    struct Limit {
        double x = 0;
        double slope = 0;
    };
    std::array<Limit, 2> lefts{Limit{1.0 * face.box.low.x}, Limit{1.0 * face.box.low.x}};
    std::array<Limit, 2> rights{Limit{1.0 * face.box.high.x}, Limit{1.0 * face.box.high.x}};
    std::size_t left_count = 0;
    std::size_t right_count = 0;
    for (std::size_t i = 0; i < 3; ++i) {
        const GridVertex& from = face.corners[i];
        const GridVertex& to = face.corners[next_in_ring(i, 3)];
        if (from.z == to.z) continue;
        const double slope = static_cast<double>(to.x - from.x) / (to.z - from.z);
        const double more = std::abs(slope) * (to.z > from.z ? -TileFaces::fringe : TileFaces::fringe);
        (to.z > from.z ? lefts[left_count++] : rights[right_count++]) = {from.x - slope * from.z + more, slope};
    }
    for (std::int32_t row = first_row; row <= last_row; ++row) {
        const std::int32_t z = corner_.z + row * cell_;
        const auto at = [z](const Limit& limit) { return limit.x + limit.slope * z; };
        const auto [first, last] = columns_between(std::max({at(lefts[0]), at(lefts[1]), 1.0 * face.box.low.x}),
                                                   std::min({at(rights[0]), at(rights[1]), 1.0 * face.box.high.x}));
        if (first > last) continue;
        const auto column = static_cast<std::uint32_t>(row * window.width + first);
        const auto count = static_cast<std::uint32_t>(last - first + 1);
        rows_.push_back({index, column, count, {corner_.x + first * cell_, z}});
        ++field.first_sample[column];
        --field.first_sample[column + count];
    }
}

void Rasteriser::rasterise(const TileFaces& faces, const BakeGrid& grid, CellWindow window, bool samples_all,
                           SampleField& field) {
    const std::int32_t cell = cell_ = grid.cell;
    corner_ = {window.x * cell - faces.origin().x, window.z * cell - faces.origin().z};
    field.window = window;
    // It first holds how each column's count differs from the last one's, and then where each column ends.
    field.first_sample.assign(window.size() + 1, 0);
    rows_.clear();
    for (std::uint32_t index = 0; index < faces.size(); ++index) {
        const TileFace& face = faces[index];
        if (face.facing == Facing::vertical) continue;
        if (face.faces_up() || samples_all || may_cover_ground(faces, face, grid)) add_rows(face, index, field);
    }
    std::uint32_t in_column = 0;
    std::uint32_t total = 0;
    for (std::uint32_t& end : field.first_sample) end = total += in_column += end;
    field.samples.resize(std::max<std::size_t>(field.samples.size(), total));

    FaceSample* const samples = field.samples.data();
    for (const Row& row : rows_) {
        const TileFace& face = faces[row.face];
        const std::span<std::uint32_t> ends(&field.first_sample[row.column], row.count);
        const std::int32_t low = face.box.low.y;
        if (low == face.box.high.y) {
            for (const FaceSample sample{low, row.face}; std::uint32_t& end : ends) samples[--end] = sample;
            continue;
        }
        const double most = face.box.high.y - low;
        const double rise = face.gradient.x * cell;
        const double start = face.plane_at(row.place.units()) - low + 0.5;
        const std::uint32_t index = row.face;
        for (std::int32_t i = 0; std::uint32_t& end : ends)
            samples[--end] = {low + static_cast<std::int32_t>(std::min(at_least_zero(start + rise * i++), most)),
                              index};
    }
    const std::uint32_t* const first = field.first_sample.data();
    for (std::uint32_t column = 0, columns = window.size(); column < columns; ++column) {
        if (first[column + 1] - first[column] > 1) sort_column({samples + first[column], samples + first[column + 1]});
    }
}

}  // namespace navscope
