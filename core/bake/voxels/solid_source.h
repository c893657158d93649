#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "core/bake/bake_request.h"
#include "core/bake/profile.h"
#include "core/bake/voxels/rasterise.h"
#include "core/base/executor.h"

namespace navscope {

/// Gives each tile the solid spans of its window, from the scenes of a request.
///
/// It can keep every tile's own cells between requests and piece windows together from them. Their size does not then
/// depend on the agent's radius, so only a change of the geometry, the cell size or the slope rasterises again. A level
/// too large for that, or one that is baked only once, is rasterised a window at a time.
class SolidSource {
public:
    explicit SolidSource(bool keeps_cells) : may_keep_(keeps_cells) {}

    /// Brings it up to date. When that fails, a later call still gives what a new source would.
    [[nodiscard]] Result<void> prepare(const BakeRequest& request, const BakeGrid& grid, Executor& executor,
                                       Progress* progress, BakeProfile& profile);

    /// The tiles within the bounds that have something to stand on, sorted.
    [[nodiscard]] const std::vector<TileKey>& tiles() const { return tiles_; }
    [[nodiscard]] std::vector<TileKey> tiles_with_triangles() const;
    /// Of a scene of the request.
    [[nodiscard]] const TileBins& bins_of(std::size_t scene) const { return *scenes_[scene].bins; }
    [[nodiscard]] std::shared_ptr<const TileBins> shared_bins_of(std::size_t scene) const {
        return scenes_[scene].bins;
    }
    /// The same for as long as `fill` would give the same. It may differ when `fill` would not.
    [[nodiscard]] std::uint64_t signature(TileKey key, const BakeGrid& grid) const;
    /// The same for two tiles that bake alike because they are nothing but level planes; else nothing.
    [[nodiscard]] std::optional<std::uint64_t> open_ground(TileKey key, const BakeGrid& grid) const;
    /// For any number of threads at once, each with its own rasteriser.
    void fill(TileKey key, const BakeGrid& grid, Rasteriser& rasteriser, SolidField& field) const;
    /// Whether `fill` has nothing to rasterise.
    [[nodiscard]] bool keeps_cells() const { return keeps_; }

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
    struct KeptTile {
        std::uint64_t content = 0;
        SolidField field;
        std::vector<std::uint64_t> patches;
    };

    [[nodiscard]] Result<void> bin_scenes(const BakeRequest& request, const BakeGrid& grid, std::int32_t border,
                                          Executor& executor);

    void find_ground_tiles(const BakeGrid& grid);
    [[nodiscard]] std::uint64_t content_of(TileKey key) const;
    [[nodiscard]] Result<void> keep_cells(const BakeGrid& grid, Executor& executor, Progress* progress,
                                          BakeProfile& profile);
    void rasterise(TileKey key, CellWindow window, const BakeGrid& grid, Rasteriser& rasteriser,
                   SolidField& field) const;
    void piece_together(CellWindow window, const BakeGrid& grid, SolidField& field) const;

    bool may_keep_;
    bool keeps_ = false;
    std::vector<BinnedScene> scenes_;
    std::vector<TileKey> tiles_;
    std::map<TileKey, KeptTile> kept_;
};

}  // namespace navscope
