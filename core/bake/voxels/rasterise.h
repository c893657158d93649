#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/bake/ground/tile_faces.h"
#include "core/bake/voxels/slices.h"

namespace navscope {

/// Where a face passes over or under the centre of a cell.
struct FaceSample {
    /// In grid units.
    std::int32_t height = 0;
    std::uint32_t face = 0;
};

struct alignas(64) SampleSlice {
    /// A tag is a face's number with these flags in its lowest bits. They save the filter from looking at the face.
    static constexpr std::int32_t faces_up = 1;
    static constexpr std::int32_t is_marked = 2;
    static constexpr std::int32_t is_plain_ground = 4;
    static constexpr std::int32_t flag_bits = 3;

    std::array<std::int32_t, slice_width> heights;
    /// Zero in an empty lane.
    std::array<std::int32_t, slice_width> tags;

    [[nodiscard]] FaceSample sample(std::int32_t lane) const {
        return {heights[lane], static_cast<std::uint32_t>(tags[lane] >> flag_bits)};
    }
};

struct SampleField {
    struct Block {
        std::uint32_t lowest = no_index;
        std::uint32_t highest = no_index;
        std::uint32_t slice_count = 0;
    };

    BlockLayout layout;
    std::vector<Block> blocks;
    /// Only the first `slice_count` are in use.
    std::vector<SampleSlice> slices;
    std::uint32_t slice_count = 0;
    /// By slice: the next one up and the next one down in its block, or `no_index`.
    std::vector<std::uint32_t> above;
    std::vector<std::uint32_t> below;

    /// From the bottom up.
    [[nodiscard]] std::vector<FaceSample> column(std::int32_t cell_x, std::int32_t cell_z) const;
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
    std::vector<std::uint32_t> sampled_faces_;
};

}  // namespace navscope
