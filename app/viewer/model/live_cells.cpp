#include "app/viewer/model/live_cells.h"

#include <utility>

#include "core/bake/bake_cells.h"

namespace navscope::viewer {
namespace {

LatestJob<CellGrid>::Job cells_job(const FinishedBake& bake, Executor& executor) {
    return [input = bake.input, &executor](Progress& progress) { return bake_cells(input, executor, &progress); };
}

}  // namespace

void LiveCells::update(const LiveProject& live, bool wanted) {
    if (mesh_ != live.mesh() || (!wanted && baker_.busy())) {
        baker_.cancel();
        mesh_.reset();
        grid_.reset();
        refusal_.clear();
    }
    if (auto baked = baker_.poll()) {
        if (*baked) {
            grid_ = std::make_shared<const CellGrid>(std::move(**baked));
        } else {
            refusal_ = baked->error().message;
        }
    }
    if (wanted && !mesh_ && live.bake() != nullptr) {
        mesh_ = live.mesh();
        baker_.request(cells_job(*live.bake(), *executor_));
    }
}

std::optional<double> LiveCells::progress() const {
    return baker_.busy() ? std::optional(baker_.fraction().value_or(0)) : std::nullopt;
}

}  // namespace navscope::viewer
