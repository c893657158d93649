#include "core/diagnose/context.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/carve/carver.h"
#include "core/project/derive.h"
#include "core/project/names.h"

namespace navscope {
namespace {

const std::string& name_of_part(const ScenePart& part) {
    if (!part.object.empty()) return part.object;
    return part.group.empty() ? part.material : part.group;
}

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

}  // namespace

DiagnosisContext::DiagnosisContext(Project document, std::size_t type, BakeRequest asked, Baked result,
                                   const AreaCosts& areas, std::shared_ptr<const ScenePicker> picker)
    : project(std::move(document)),
      agent_type(type),
      request(std::move(asked)),
      baked(std::move(result)),
      mesh(Carver(baked.mesh).carve(holes_of(obstacles_of(project), request.agent)).mesh),
      costs(areas),
      faces(request.scenes, std::move(picker)) {}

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
    const ObjectRule* marking = rule_for(project, names);
    ObjectRule rule = marking != nullptr ? *marking : ObjectRule{};
    // A pattern may mark much else, so it stays and this one object is excepted.
    if (marking == nullptr || glob_for(rule.match) != rule.match) rule = {glob_for(name_of_part(names)), {}, rule.area};
    rule.role = Role::walkable;
    return PutRule{rule};
}

std::optional<MeshPoint> DiagnosisContext::polygon_at(const NavMesh& on, const Vec3& point) const {
    double reach = std::min(agent().step_height, agent().height / 2) + request.settings.height_error;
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
                                  Progress* progress) {
    Project project = context.project;
    apply_fix(fix, project, context.agent_type);
    std::shared_ptr<const Scene> level = context.request.scenes.front().scene;
    std::shared_ptr<const ScenePicker> picker = context.faces.first_picker();
    if (project.scenes != context.project.scenes) {
        Result<Scene> imported = retransformed(*level, import_of(context.project), import_of(project));
        if (!imported) return tl::unexpected(imported.error());
        level = std::make_shared<const Scene>(std::move(*imported));
        picker.reset();
    }
    BakeRequest request = bake_request(project, context.agent_type, level);
    if (project.blocks == context.project.blocks && !project.blocks.empty())
        request.scenes.back() = context.request.scenes.back();

    // Another import transform would move the game's mesh too, which only reading its file again can do.
    if (project.scenes == context.project.scenes) keep_game_mesh(context, project, request);
    BakeRequest relinked = context.request;
    relinked.links = request.links;
    Result<Baked> baked = relinked == request && !request.given.mesh ? with_placed_links(context.baked, request.links)
                                                                     : build_mesh(request, executor, progress);
    if (!baked) return tl::unexpected(baked.error());
    const AreaCosts costs = costs_after(context, fix, project);
    return DiagnosisContext(std::move(project), context.agent_type, std::move(request), std::move(*baked), costs,
                            picker);
}

}  // namespace navscope
