#include "app/viewer/overlays/live_stage.h"

#include <utility>

namespace navscope::viewer {

bool LiveStage::update(const FinishedBake* bake, const ViewState& view) {
    if (view.stage == ShownStage::mesh || bake == nullptr) {
        job_.cancel();
        inspector_.reset();
        requested_ = {};
        refusal_.clear();
        return std::exchange(shown_, std::nullopt).has_value();
    }
    std::optional<Result<Shown>> result = job_.poll();
    if (result) {
        refusal_ = *result ? "" : result->error().message;
        shown_ = *result ? std::optional(std::move(**result)) : std::nullopt;
    }

    const double tile_side = BakeGrid(bake->input.agent, bake->input.settings).tile_span() * grid_unit;
    const Vec2 tile = glm::floor(glm::clamp(plan(view.camera.pivot), -world_limit, world_limit) / tile_side);
    Request request{bake->baked.mesh,
                    {static_cast<std::int32_t>(tile.x), static_cast<std::int32_t>(tile.y)},
                    view.stage,
                    view.visibility.back_faces};
    std::shared_ptr<const Inspection> known;
    if (shown_ && shown_->request.mesh == request.mesh) {
        if (shown_->inspection->tiles.size() == shown_->inspection->tiles_in_level)
            request.focus = shown_->request.focus;
        if (shown_->request.focus == request.focus) known = shown_->inspection;
    }
    if (request == requested_) return result.has_value();
    requested_ = request;
    const Result<std::shared_ptr<StageInspector>> made = backend_for(bake->input).make_stage_inspector();
    if (!made) {
        job_.cancel();
        shown_.reset();
        refusal_ = made.error().message;
        return true;
    }
    if (!inspector_) inspector_ = *made;
    constexpr double patience = 1;
    job_.request(
        [request, known, input = bake->input, baked = bake->baked, inspector = inspector_,
         focus = (tile + 0.5) * tile_side](Progress& progress) -> Result<Shown> {
            std::shared_ptr<const Inspection> inspection = known;
            if (!inspection) {
                Result<Inspection> stages = inspector->inspect(input, baked, focus, most_cells, &progress);
                if (!stages) return tl::unexpected(stages.error());
                inspection = std::make_shared<const Inspection>(std::move(*stages));
            }
            return Shown{request, input.agent, inspection,
                         stage_shapes(*inspection, request.stage, request.back_faces)};
        },
        patience);
    return true;
}

}  // namespace navscope::viewer
