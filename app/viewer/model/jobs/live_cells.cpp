#include "app/viewer/model/jobs/live_cells.h"

#include <utility>

#include "core/search/carve_cells.h"

namespace navscope::viewer {
namespace {

LatestJob<CellGrid>::Job cells_job(const FinishedBake& bake, const Carved& carved,
                                   const std::shared_ptr<std::optional<CellGrid>>& uncarved, Executor& executor) {
    return [input = bake.input, mesh = carved.mesh, uncarved, &executor](Progress& progress) {
        if (!*uncarved) {
            Result<CellGrid> baked = backend_for(input).walkable_cells(input, executor, &progress);
            if (!baked || mesh->barriers().holes().empty()) return baked;
            *uncarved = std::move(*baked);
        }
        return Result<CellGrid>(carve_cells(**uncarved, *mesh));
    };
}

}  // namespace

void LiveCells::update(const FinishedBake* bake, const Carved& carved, bool wanted) {
    if (mesh_ != carved.mesh || (!wanted && baker_.busy())) {
        baker_.cancel();
        mesh_.reset();
        grid_.reset();
        refusal_.clear();
    }
    if (const auto uncarved = bake != nullptr ? bake->baked.mesh : nullptr; uncarved != uncarved_mesh_) {
        uncarved_mesh_ = uncarved;
        uncarved_cells_ = std::make_shared<std::optional<CellGrid>>();
    }
    if (auto baked = baker_.poll()) {
        if (*baked) {
            grid_ = std::make_shared<const CellGrid>(std::move(**baked));
        } else {
            refusal_ = baked->error().message;
        }
    }
    if (wanted && !mesh_ && bake != nullptr) {
        mesh_ = carved.mesh;
        baker_.request(cells_job(*bake, carved, uncarved_cells_, *executor_));
    }
}

std::optional<double> LiveCells::progress() const {
    return baker_.busy() ? std::optional(baker_.fraction().value_or(0)) : std::nullopt;
}

}  // namespace navscope::viewer
