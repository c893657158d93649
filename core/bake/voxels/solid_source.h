#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "core/bake/bake_request.h"
#include "core/bake/voxels/bin_triangles.h"
#include "core/base/executor.h"

namespace navscope {

class TileSurvey;

/// Gives each tile its triangles, from the scenes of a request. A scene stays sorted into tiles from one request to the
/// next for as long as it and the settings that bear on that stay the same.
class SolidSource {
public:
    /// Brings it up to date. When that fails, a later call still gives what a new source would.
    [[nodiscard]] Result<void> prepare(const BakeRequest& request, const BakeGrid& grid, Executor& executor);

    /// The tiles within the bounds that have something to stand on, sorted.
    [[nodiscard]] const std::vector<TileKey>& tiles() const { return tiles_; }
    [[nodiscard]] std::vector<TileKey> tiles_with_triangles() const;
    /// Of a scene of the request.
    [[nodiscard]] const TileBins& bins_of(std::size_t scene) const { return *scenes_[scene].bins; }
    [[nodiscard]] std::shared_ptr<const TileBins> shared_bins_of(std::size_t scene) const {
        return scenes_[scene].bins;
    }
    /// Of all that `fill` gives a tile.
    [[nodiscard]] std::uint64_t signature(TileKey key) const;
    /// The same for two tiles that bake alike because they are nothing but level planes; else nothing.
    [[nodiscard]] std::optional<std::uint64_t> open_ground(TileKey key, const BakeGrid& grid) const;
    /// Begins a survey of the tile and gives it its faces. For any number of threads at once.
    void fill(TileKey key, const BakeGrid& grid, TileSurvey& survey) const;

    /// Calls `visit(triangle)` for the triangles that are not ignored and may reach the box, some more than once, until
    /// it returns true.
    [[nodiscard]] bool any_triangle_near(const Box& box, const BakeGrid& grid,
                                         const std::function<bool(const GridTriangle&)>& visit) const;
    [[nodiscard]] TileBins::FlatArea flat_area() const;
    [[nodiscard]] std::size_t bytes() const;

private:
    struct BinnedScene {
        MarkedScene marked;
        /// Of the settings that the bins follow from.
        std::uint64_t settings = 0;
        std::shared_ptr<const TileBins> bins;
    };
    void find_ground_tiles();

    std::vector<BinnedScene> scenes_;
    std::vector<TileKey> tiles_;
};

}  // namespace navscope
