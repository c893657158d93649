#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/bake/ground/tile_faces.h"

namespace navscope {

/// Where a face passes over or under the centre of a cell.
struct FaceSample {
    /// In grid units.
    std::int32_t height = 0;
    std::uint32_t face = 0;
};

struct SampleField {
    CellWindow window;
    /// By column, and one more for the end.
    std::vector<std::uint32_t> first_sample;
    /// From the bottom up in each column. May be longer than the columns need.
    std::vector<FaceSample> samples;

    [[nodiscard]] std::span<const FaceSample> column(std::uint32_t index) const {
        return {samples.data() + first_sample[index], samples.data() + first_sample[index + 1]};
    }
};

/// The faces that lie in one plane in a column.
struct SampledSurface {
    std::int32_t height = 0;
    /// The one that shows: a face that points up before one that does not, and then a marked one.
    std::uint32_t face = 0;
    /// Of the next surface up, or `open_sky`.
    std::int32_t ceiling = open_sky;

    static constexpr std::int32_t open_sky = 1 << 30;
};

/// From the bottom up. A floor has the height of its surface.
[[nodiscard]] std::vector<SampledSurface> surfaces_in(std::span<const FaceSample> column, const TileFaces& faces);

/// Samples the faces that are not vertical at the centres of the cells.
class Rasteriser {
public:
    /// Unless `samples_all`, a face that points down is left out when no ground is within the agent's height under it.
    void rasterise(const TileFaces& faces, const BakeGrid& grid, CellWindow window, bool samples_all,
                   SampleField& field);

private:
    /// The cells of one row that a face covers.
    struct Row {
        std::uint32_t face = 0;
        std::uint32_t column = 0;
        std::uint32_t count = 0;
        /// The centre of the first.
        GridPoint place;
    };

    void add_rows(const TileFace& face, std::uint32_t index, SampleField& field);

    std::int32_t cell_ = 1;
    /// The centre of the window's first cell.
    GridPoint corner_;
    std::vector<Row> rows_;
};

}  // namespace navscope
