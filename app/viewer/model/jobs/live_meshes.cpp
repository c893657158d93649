#include "app/viewer/model/jobs/live_meshes.h"

#include <utility>

#include "core/project/derive.h"
#include "core/project/finished_mesh.h"

namespace navscope::viewer {
namespace {

/// During a drag, a bake that is this many seconds from its end is left to finish, so that the mesh follows the mouse.
constexpr double drag_patience = 2;

std::shared_ptr<const Level> level_of_blocks(Scene scene) {
    // Objects are sorted by name, with numbers in order.
    for (std::size_t part = 0; part < scene.parts.size(); ++part) scene.parts[part].object = std::to_string(part);
    return std::make_shared<const Level>(std::vector<SceneSource>(), std::move(scene));
}

Carver with_obstacles(Carver carver, const Project& world, const AgentType& agent) {
    carver.carve(holes_of(obstacles_of(world), agent));
    return carver;
}

}  // namespace

bool LiveMeshes::update(const std::shared_ptr<const Project>& world, const Inputs& inputs, const Requests& requests) {
    const bool has_baked = take_bake();
    const bool has_changed = std::exchange(inputs_, inputs) != inputs;
    if (has_changed) derive(*world);
    if (requests.resume_work) requested_ = {};
    if ((has_changed || requests.resume_work) && inputs.level_is_current && input_ != requested_)
        start_bake(world, requests.in_gesture);
    if (requests.cancel_work) baker_.cancel();
    if (has_changed || has_baked) up_to_date_ = inputs.level_is_current && bake() != nullptr && bake()->input == input_;

    if (!baker_.busy()) growing_.reset();
    unfinished_ = growing_ ? growing_->latest() : nullptr;
    return bake() != nullptr && (carve(world) || has_baked);
}

void LiveMeshes::forget_all() {
    baker_.cancel();
    carver_.cancel();
    types_.clear();
    requested_ = {};
}

void LiveMeshes::derive(const Project& world) {
    const std::shared_ptr<const Level>& level = inputs_.level;
    area_names_ = navscope::area_names(world);
    costs_ = area_costs(world, agent_type()).value_or(AreaCosts());
    const auto block_scene = [this] { return input_.scenes.size() > 1 ? input_.scenes.back().scene : nullptr; };
    const std::shared_ptr<const Scene> last_blocks = block_scene();
    input_ = {bake_request(world, agent_type(), {level, &level->scene}, &block_scenes_), level, agent_type()};
    if (inputs_.uses_game_mesh) input_.game_meshes = {level->finished, level->finished_by_type};
    use_game_mesh(input_.game_meshes, world, agent_type(), input_);
    other_grounds_ = {world, agent_type(), {level, &level->scene}, input_.game_meshes, &other_grounds_, &block_scenes_};
    if (block_scene() != last_blocks) blocks_ = block_scene() ? level_of_blocks(*block_scene()) : nullptr;
}

void LiveMeshes::start_bake(const std::shared_ptr<const Project>& world, bool in_gesture) {
    requested_ = input_;
    messages_->withdraw_outdated();
    if (bake() != nullptr && bake()->input == input_) return baker_.cancel();

    if (types_.size() <= agent_type()) types_.resize(agent_type() + 1);
    const Backend& backend = backend_for(input_);
    std::shared_ptr<MeshBuilder>& builder = types_[agent_type()].builders[&backend];
    if (!builder) builder = backend.make_builder();
    growing_ = bake() == nullptr ? std::make_shared<GrowingMesh>() : nullptr;
    baker_.request(
        [input = input_, world, revision = inputs_.world, growing = growing_, builder,
         executor = executor_](Progress& progress) {
            TileWatcher watcher;
            if (growing) watcher = [&](const BaseTile& tile, TileLayout layout) { growing->add(tile, layout); };
            return builder->build(input, *executor, &progress, watcher).map([&](const Baked& baked) {
                return Built{{input, baked, bake_findings(input, baked), find_storeys(*baked.mesh, input.agent.height)},
                             {with_obstacles(Carver(baked.mesh), *world, input.agent), revision}};
            });
        },
        in_gesture ? drag_patience : 0);
}

bool LiveMeshes::take_bake() {
    std::optional<Result<Built>> result = baker_.poll();
    if (!result) return false;
    if (*result) {
        OfAgentType& type = types_[(*result)->bake.input.agent_type];
        type.built = std::move(**result);
    } else if (!baker_.busy()) {
        messages_->report({Activity::bake, "Could not bake", result->error().message});
    }
    return result->has_value();
}

bool LiveMeshes::carve(const std::shared_ptr<const Project>& world) {
    Built& built = *types_[agent_type()].built;
    const bool starts = built.carving.world != inputs_.world && !carver_.busy();
    if (starts) {
        carver_.request(
            [carver = built.carving.carver, world, agent = built.bake.input.agent,
             revision = inputs_.world](Progress&) { return Carving{with_obstacles(carver, *world, agent), revision}; });
    }
    std::optional<Result<Carving>> result = carver_.poll(starts ? wait_within_frame : std::chrono::milliseconds{});
    if (!result) return false;
    if (!*result) {
        built.carving.world = inputs_.world;
        messages_->report({Activity::bake, "Could not carve the obstacles", result->error().message});
    } else if ((*result)->carver.base() == built.bake.baked.mesh) {
        built.carving = std::move(**result);
    }
    return true;
}

AreaCosts LiveMeshes::costs(const std::vector<std::string>& also_excluded) const {
    AreaCosts costs = costs_;
    costs.excluded |= area_mask(area_names_, also_excluded);
    return costs;
}

const FinishedBake* LiveMeshes::bake() const {
    return agent_type() < types_.size() && types_[agent_type()].built ? &types_[agent_type()].built->bake : nullptr;
}

const Carved* LiveMeshes::carved() const {
    return bake() != nullptr ? &types_[agent_type()].built->carving.carver.carved() : nullptr;
}

std::optional<Work> LiveMeshes::work() const {
    return baker_.busy() ? std::optional(Work{"Baking", baker_.fraction()}) : std::nullopt;
}

}  // namespace navscope::viewer
