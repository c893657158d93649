#include "core/diagnose/context.h"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <utility>

#include <fmt/format.h>

#include "core/carve/carver.h"
#include "core/mesh/snap.h"
#include "core/project/derive.h"
#include "core/project/names.h"

namespace navscope {
namespace {

/// A fix may number the areas differently.
AreaCosts costs_after(const DiagnosisContext& context, const Fix& fix, const Project& fixed) {
    const std::vector<std::string> before = area_names(context.project);
    const std::vector<std::string> after = area_names(fixed);
    AreaCosts costs;
    for (std::size_t id = 0; id < std::min(after.size(), area_count); ++id) {
        const AreaId old = area_id_of(before, after[id]);
        const auto listed = std::ranges::find(fixed.areas, after[id], &Area::name);
        costs.costs[id] = listed != fixed.areas.end() ? listed->cost : context.costs.costs[old];
        if (!context.costs.allows(old) && std::ranges::count(fix.changes, Change{AllowArea{after[id]}}) == 0)
            costs.excluded |= std::uint64_t{1} << id;
    }
    return costs;
}

/// A fix may number the areas differently.
void keep_game_mesh(const DiagnosisContext& context, const Project& fixed, BakeRequest& request) {
    if (!context.request.given.mesh) return;
    const std::vector<std::string> before = area_names(context.project);
    const std::vector<std::string> after = area_names(fixed);
    request.settings.as_navmesh = true;
    request.given = context.request.given;
    for (AreaId& area : request.given.areas) area = area_id_of(after, before[area]);
}

/// Placed links have no bearing on the ground, nor on the links that are generated.
Baked with_placed_links(Baked baked, std::vector<Link> links) {
    for (const PlacedLink& placed : baked.mesh->links()) {
        if (placed.link.origin != Link::Origin::placed) links.push_back(placed.link);
    }
    baked.mesh = std::make_shared<const NavMesh>(baked.mesh->with_links(links));
    return baked;
}

/// The project for a bake in place of the game's mesh. The game places its links again on any mesh.
Project without_game_mesh(const DiagnosisContext& context, const BakeSettings& settings) {
    Project project = context.project;
    set_bake_of(project, context.agent_type, settings);
    project.navmesh.clear();
    if (!context.request.given.mesh) return project;
    const std::span<const PlacedLink> links = context.request.given.mesh->links();
    ItemId id = next_item_id(project);
    for (std::size_t index = 0; index < links.size(); ++index) {
        if (!links[index].usable()) continue;
        project.links.push_back(
            {.id = id++, .name = fmt::format("link {} of the game's mesh", index + 1), .link = links[index].link});
    }
    return project;
}

enum class GameMesh : std::uint8_t { kept, replaced };

/// The context for another project of the same level.
Result<DiagnosisContext> rebuilt(const DiagnosisContext& context, Project project, std::size_t agent_type,
                                 const AreaCosts& costs, GameMesh game_mesh, Executor& executor, Progress* progress) {
    std::shared_ptr<const Scene> level = context.request.scenes.front().scene;
    std::shared_ptr<const ScenePicker> picker = context.faces.first_picker();
    if (project.scenes != context.project.scenes) {
        Result<Scene> imported = retransformed(*level, import_of(context.project), import_of(project));
        if (!imported) return tl::unexpected(imported.error());
        level = std::make_shared<const Scene>(std::move(*imported));
        picker.reset();
    }
    BakeRequest request = bake_request(project, agent_type, level);
    if (project.blocks == context.project.blocks && !project.blocks.empty())
        request.scenes.back() = context.request.scenes.back();
    // Another import transform would move the game's mesh too, which only reading its file again can do.
    const bool keeps_game_meshes = game_mesh == GameMesh::kept && project.scenes == context.project.scenes;
    if (keeps_game_meshes && agent_type != context.agent_type && !context.game_meshes.finished_by_type.empty()) {
        use_game_mesh(context.game_meshes, project, agent_type, request);
    } else if (keeps_game_meshes) {
        keep_game_mesh(context, project, request);
    }

    BakeRequest relinked = context.request;
    relinked.links = request.links;
    Result<Baked> baked = relinked == request && !request.given.mesh && request.spawns.empty()
                              ? with_placed_links(context.baked, request.links)
                              : build_mesh(request, executor, progress);
    if (!baked) return tl::unexpected(baked.error());
    DiagnosisContext made(std::move(project), agent_type, std::move(request), std::move(*baked), costs, picker);
    if (keeps_game_meshes) made.game_meshes = context.game_meshes;
    return made;
}

Result<DiagnosisContext> baked_afresh(const DiagnosisContext& context, const BakeSettings& settings, Executor& executor,
                                      Progress* progress) {
    return rebuilt(context, without_game_mesh(context, settings), context.agent_type, context.costs, GameMesh::replaced,
                   executor, progress);
}

}  // namespace

class DiagnosisContext::LazyBake {
public:
    template <class Make>
    const DiagnosisContext* get(Progress* progress, Make make) {
        const std::scoped_lock lock(mutex_);
        if (context_ || failure_) return context_ ? &*context_ : nullptr;
        Result<DiagnosisContext> made = make();
        if (!made && !is_cancelled(progress)) failure_ = made.error().message;
        return made ? &context_.emplace(std::move(*made)) : nullptr;
    }

    std::string failure() {
        const std::scoped_lock lock(mutex_);
        return failure_.value_or("it was cancelled");
    }

private:
    std::mutex mutex_;
    std::optional<DiagnosisContext> context_;
    std::optional<std::string> failure_;
};

DiagnosisContext::DiagnosisContext(Project document, std::size_t type, BakeRequest asked, Baked result,
                                   const AreaCosts& areas, std::shared_ptr<const ScenePicker> picker)
    : project(std::move(document)),
      agent_type(type),
      request(std::move(asked)),
      baked(std::move(result)),
      mesh(Carver(baked.mesh).carve(holes_of(obstacles_of(project), request.agent)).mesh),
      costs(areas),
      faces(request.scenes, std::move(picker)),
      exact_(std::make_shared<LazyBake>()),
      fresh_(std::make_shared<LazyBake>()),
      other_types_(std::make_shared<std::vector<LazyBake>>(project.agent_types.size())) {}

bool DiagnosisContext::knows_engine() const {
    return request.settings.engine != Engine::none || request.given.baked_with.engine != Engine::none;
}

BakeSettings DiagnosisContext::bake_settings() const {
    if (!request.given.mesh || !has_scene()) return request.settings;
    const BakeSettings& told = request.given.baked_with;
    // With no engine, the project's settings are those of our own bake.
    BakeSettings settings = bake_of(project, agent_type);
    settings.prune_unreachable = false;
    if (settings.engine == Engine::none)
        settings = {.engine = knows_engine() ? told.engine : Engine::recast, .bounds = settings.bounds};
    if (told.cell_size) settings.cell_size = told.cell_size;
    if (told.cell_height) settings.cell_height = told.cell_height;
    return settings;
}

double DiagnosisContext::height_tolerance() const {
    const EffectiveSettings settings = effective();
    const double own = std::min(agent().step_height, agent().height / 2) + settings.height_error;
    // Recast rounds the ground up to a cell, and puts its detail mesh one more above that.
    return is_judged() ? std::min(own + 2 * settings.cell_height, 0.49 * agent().height) : own;
}

const DiagnosisContext* DiagnosisContext::exact(Executor& executor, Progress* progress) const {
    if (!is_judged()) return nullptr;
    return exact_->get(progress, [&] {
        const BakeSettings settings = knows_engine() ? bake_settings() : bake_of(project, agent_type);
        return baked_afresh(*this, exact_settings(agent(), settings), executor, progress);
    });
}

std::string DiagnosisContext::exact_failure() const {
    return exact_->failure();
}

const DiagnosisContext* DiagnosisContext::fresh(Executor& executor, Progress* progress) const {
    if (!has_scene() || is_baked()) return nullptr;
    return fresh_->get(progress, [&] { return baked_afresh(*this, bake_settings(), executor, progress); });
}

Result<const DiagnosisContext*> DiagnosisContext::of_type(std::size_t type, Executor& executor,
                                                          Progress* progress) const {
    if (type == agent_type) return this;
    LazyBake& lazy = (*other_types_)[type];
    const DiagnosisContext* other = lazy.get(progress, [&] {
        Project same = project;
        // An agent that names no type is of the one in use, and stays so.
        for (NamedAgent& agent : same.agents) agent.agent_type = type_of(agent, project, agent_type).name;
        return rebuilt(*this, std::move(same), type, area_costs(project, type).value_or(AreaCosts()), GameMesh::kept,
                       executor, progress);
    });
    if (other == nullptr) return fail(lazy.failure());
    return other;
}

DiagnosisContext DiagnosisContext::without_pruning() const {
    DiagnosisContext whole = *this;
    whole.project.bake.prune_unreachable = whole.request.settings.prune_unreachable = false;
    whole.request.spawns.clear();
    if (project.bake.prune_unreachable)
        whole.other_types_ = std::make_shared<std::vector<LazyBake>>(project.agent_types.size());
    if (!baked.unpruned) return whole;
    whole.baked.mesh = std::exchange(whole.baked.unpruned, nullptr);
    whole.mesh = Carver(whole.baked.mesh).carve(holes_of(obstacles_of(project), agent())).mesh;
    return whole;
}

std::vector<const Volume*> DiagnosisContext::holes() const {
    std::vector<const Volume*> found;
    for (const Volume& volume : project.volumes) {
        if (volume.hole && applies_to_type(volume.agent_types, type_name())) found.push_back(&volume);
    }
    return found;
}

bool DiagnosisContext::is_pruned_at(const Vec3& point, double snap) const {
    const std::optional<MeshPoint> place = baked.unpruned ? snap_point(*baked.unpruned, point, snap) : std::nullopt;
    return place && !polygon_at(*baked.mesh, baked.unpruned->centre(place->polygon));
}

void DiagnosisContext::prepare_comparison(Executor& executor, Progress* progress) const {
    if (exact(executor, progress) != nullptr) static_cast<void>(fresh(executor, progress));
}

std::string DiagnosisContext::words_for(const Fix& fix) const {
    if (is_baked() || !has_scene()) return describe(fix, project, agent_type);
    Project as_baked = project;
    set_bake_of(as_baked, agent_type, bake_settings());
    if (!knows_engine()) {
        const EffectiveSettings guessed = effective();
        as_baked.bake = {.cell_size = guessed.cell_size, .cell_height = guessed.cell_height};
    }
    return describe(fix, as_baked, agent_type);
}

Culprit DiagnosisContext::culprit(PartId part) const {
    if (part.scene > 0) {
        const ItemId block = project.blocks[part.part].id;
        return {.name = item_label(project, block), .item = block};
    }
    return {.name = name_of_part(request.scenes.front().scene->parts[part.part]), .part = part.part};
}

Culprit DiagnosisContext::culprit(ItemId item) const {
    return {.name = item_label(project, item), .item = item, .is_in_the_way = true};
}

Change DiagnosisContext::unmarking(PartId part) const {
    if (part.scene > 0) return MakeWalkable{project.blocks[part.part].id};
    const ScenePart& names = request.scenes.front().scene->parts[part.part];
    const ObjectRule* marking = rule_for(project, names, type_name());
    // A pattern may mark much else, so it stays and this one object is excepted.
    const bool is_plain_name = marking != nullptr && glob_for(marking->match) == marking->match;
    ObjectRule rule =
        own_rule(project, names, type_name(), is_plain_name ? marking->match : glob_for(name_of_part(names)));
    rule.role = Role::walkable;
    return PutRule{rule};
}

Vec3 DiagnosisContext::feet_at(const Vec3& point) const {
    const std::optional<FaceHit> ground = faces.ground_near(point, agent().height / 4);
    return ground ? ground->point : point;
}

std::optional<MeshPoint> DiagnosisContext::polygon_at(const NavMesh& on, const Vec3& point) const {
    double reach = height_tolerance();
    std::optional<MeshPoint> best;
    on.for_each_polygon_in({point - Vec3{0, reach, 0}, point + Vec3{0, reach, 0}}, [&](PolygonId polygon) {
        if (!on.contains(polygon, plan(point))) return;
        const Vec3 ground = on.on_ground(polygon, plan(point));
        if (std::abs(ground.y - point.y) > reach) return;
        reach = std::abs(ground.y - point.y);
        best = {polygon, ground};
    });
    return best;
}

Result<DiagnosisContext> with_fix(const DiagnosisContext& context, const Fix& fix, Executor& executor,
                                  Progress* progress, std::optional<std::size_t> baked_type) {
    const bool replaces = fix.has<BakeAgain>() && context.is_judged();
    Project project = replaces ? without_game_mesh(context, context.bake_settings()) : context.project;
    // An import is right or wrong in any engine, and a trial at a hundred times the scale would take Recast minutes.
    if (fix.has<ChangeImport>() && project.bake.engine != Engine::none)
        set_bake_of(project, context.agent_type, {.bounds = project.bake.bounds});
    apply_fix(fix, project, context.agent_type);
    const AreaCosts costs =
        baked_type ? area_costs(project, *baked_type).value_or(AreaCosts()) : costs_after(context, fix, project);
    return rebuilt(context, std::move(project), baked_type.value_or(context.agent_type), costs,
                   replaces ? GameMesh::replaced : GameMesh::kept, executor, progress);
}

}  // namespace navscope
