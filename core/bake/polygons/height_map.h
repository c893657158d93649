#pragma once

#include <cstdint>
#include <vector>

#include "core/bake/borders/outline.h"

namespace navscope {

/// The ground's height across one layer, in grid units, at points given from the tile's corner.
class HeightMap {
public:
    struct Sample {
        double height = 0;
        /// The layer's floor nearest to the point.
        std::uint32_t floor = no_index;
    };

    /// `ground` must outlast the map's use.
    void load(const TileGround& ground, std::uint32_t layer);

    /// Between the four nearest cell centres. On a seam or a cut it is the same from both sides.
    [[nodiscard]] Sample sample(Vec2 point) const;

    /// At the centre of a cell; the floor is `no_index` where the layer has none.
    [[nodiscard]] Sample at_cell(std::int32_t x, std::int32_t z) const {
        return {static_cast<double>(heights_[z * width_ + x]), floors_[z * width_ + x]};
    }

    /// The heights of a row of cells, which mean nothing where the layer has no floor.
    [[nodiscard]] const std::int32_t* row(std::int32_t z) const {
        return &heights_[static_cast<std::size_t>(z) * width_];
    }

    [[nodiscard]] std::int32_t width() const { return width_; }

    /// On smooth ground.
    [[nodiscard]] double allowed_error() const { return ground_->grid.height_error; }

    /// How much further than allowed a surface at `height` is from the sample; not positive when it is near enough.
    /// Beside a step the surface may pass over it as a ramp would.
    [[nodiscard]] double excess(const Sample& sample, double height) const;

private:
    const TileGround* ground_ = nullptr;
    std::int32_t width_ = 0;
    /// The rows that the last layer had.
    std::int32_t first_row_ = 0;
    std::int32_t row_count_ = 0;
    /// By cell, with room at the end for a whole slice.
    std::vector<std::uint32_t> floors_;
    std::vector<std::int32_t> heights_;
};

}  // namespace navscope
