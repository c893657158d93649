#pragma once

#include <memory>
#include <optional>
#include <string>

#include "app/viewer/model/jobs/live_meshes.h"
#include "core/mesh/cell_grid.h"

namespace navscope::viewer {

/// The walkable cells behind the mesh on screen, baked in the background once a grid search wants them.
class LiveCells {
public:
    LiveCells(Executor& executor, const std::function<void()>& wake) : executor_(&executor), baker_(wake) {}

    /// `bake` may be null.
    void update(const FinishedBake* bake, const Carved& carved, bool wanted);

    /// Null until they are baked, and when they were refused.
    [[nodiscard]] const std::shared_ptr<const CellGrid>& grid() const { return grid_; }
    /// From 0 to 1, while they are being baked.
    [[nodiscard]] std::optional<double> progress() const;
    /// Why there are none, or empty.
    [[nodiscard]] const std::string& refusal() const { return refusal_; }

private:
    Executor* executor_;
    /// The mesh for which cells were last asked.
    std::shared_ptr<const NavMesh> mesh_;
    std::shared_ptr<const CellGrid> grid_;
    /// The cells of `uncarved_mesh_`, which outlast the moves of obstacles. Shared with the job, which alone uses them.
    std::shared_ptr<std::optional<CellGrid>> uncarved_cells_;
    std::shared_ptr<const NavMesh> uncarved_mesh_;
    std::string refusal_;
    LatestJob<CellGrid> baker_;
};

}  // namespace navscope::viewer
