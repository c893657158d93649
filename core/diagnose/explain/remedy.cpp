#include "core/diagnose/explain/remedy.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/mesh/locate.h"
#include "core/project/routes.h"
#include "core/search/queries/reachability.h"

namespace navscope {
namespace {

/// A smaller change is not reported, because the outline moves a little with every setting.
constexpr double least_area_to_tell = 0.5;

void compare_reach(const DiagnosisContext& context, const DiagnosisContext& trial, const MeshPoint& start,
                   const std::optional<MeshPoint>& goal, SideEffects& effects) {
    const NavMesh& mesh = *context.mesh;
    const std::optional<MeshPoint> start_then = nearest_point(*trial.mesh, start.point, infinity);
    if (!start_then) return;
    Reachability now;
    Reachability then;
    now.spread_over_polygons({mesh, context.costs}, start.polygon, true);
    then.spread_over_polygons({*trial.mesh, trial.costs}, start_then->polygon, true);
    std::vector<bool> is_counted(mesh.island_count());
    mesh.for_each_polygon([&](PolygonId polygon) {
        const std::uint32_t island = mesh.island(polygon);
        const std::optional<MeshPoint> same = trial.polygon_at(*trial.mesh, mesh.centre(polygon));
        if (!same || now.includes(polygon) == then.includes(same->polygon)) return;
        if (now.includes(polygon)) {
            effects.area_cut_off += mesh.area(polygon);
        } else if (island != mesh.island(start.polygon) && (!goal || island != mesh.island(goal->polygon))) {
            effects.area_joined += mesh.area(polygon);
            if (!is_counted[island]) effects.islands_joined.push_back(same->point);
            is_counted[island] = true;
        }
    });
}

void compare_routes(const DiagnosisContext& context, const DiagnosisContext& trial, SideEffects& effects) {
    const auto verdicts = [](const DiagnosisContext& of) {
        return check_routes(of.project, of.agent_type, of.backend(), *of.mesh, {.areas = of.costs});
    };
    const std::vector<RouteVerdict> now = verdicts(context);
    const std::vector<RouteVerdict> then = verdicts(trial);
    for (std::size_t i = 0; i < now.size(); ++i) {
        if (now[i].passes == then[i].passes) continue;
        (then[i].passes ? effects.routes_fixed : effects.routes_broken)
            .push_back(item_label(context.project, now[i].route.id));
    }
}

std::string routes_in_words(std::string_view verb, const std::vector<std::string>& names) {
    if (names.size() > 3) return fmt::format("{} {} routes", verb, names.size());
    return fmt::format(R"({} the route{} "{}")", verb, names.size() == 1 ? "" : "s", fmt::join(names, R"(", ")"));
}

std::string square_metres(double area) {
    return fmt::format("{:.{}f} m²", area, area < 10 ? 1 : 0);
}

std::string describe_own_type(const SideEffects& effects) {
    std::vector<std::string> parts;
    if (const std::size_t count = effects.islands_joined.size(); count > 0) {
        parts.push_back(fmt::format("makes {} more island{} ({}) reachable from the start", count,
                                    count == 1 ? "" : "s", square_metres(effects.area_joined)));
    }
    if (effects.area_cut_off >= least_area_to_tell)
        parts.push_back(
            fmt::format("makes {} of mesh unreachable from the start", square_metres(effects.area_cut_off)));
    if (std::abs(effects.mesh_gained) >= least_area_to_tell) {
        parts.push_back(fmt::format("{} {} of mesh", effects.mesh_gained > 0 ? "adds" : "removes",
                                    square_metres(std::abs(effects.mesh_gained))));
    }
    if (!effects.routes_fixed.empty()) parts.push_back(routes_in_words("fixes", effects.routes_fixed));
    if (!effects.routes_broken.empty()) parts.push_back(routes_in_words("breaks", effects.routes_broken));
    if (parts.empty()) return "";
    return fmt::format("It also {}.", joined_with_and(parts));
}

std::optional<SideEffects::BakeCost> bake_cost_of(const DiagnosisContext& context, const DiagnosisContext& trial) {
    const EffectiveSettings now = context.effective();
    const EffectiveSettings then = trial.effective();
    if (!trial.is_baked() || (now.cell_size == then.cell_size && now.cell_height == then.cell_height))
        return std::nullopt;
    return {{std::pow(now.cell_size / then.cell_size, 2), trial.baked.milliseconds}};
}

void compare_other_types(const DiagnosisContext& context, const Fix& fix, Executor& executor, Progress* progress,
                         SideEffects& effects) {
    const bool is_shared = fix.has<PutRule>() || fix.has<MakeWalkable>() || fix.has<RemoveItem>() ||
                           std::ranges::any_of(fix.changes, is_bake_setting);
    const Fix unchanged = fix.has<BakeAgain>() ? Fix{{BakeAgain{}}} : Fix{};
    for (std::size_t type = 0; type < context.project.agent_types.size() && is_shared; ++type) {
        if (type == context.agent_type) continue;
        const Result<DiagnosisContext> before = with_fix(context, unchanged, executor, progress, type);
        const Result<DiagnosisContext> after = with_fix(context, fix, executor, progress, type);
        if (!before) continue;
        SideEffects its;
        if (after) compare_routes(*before, *after, its);
        effects.other_types.push_back({context.project.agent_types[type].name,
                                       (after ? after->mesh->area() : 0) - before->mesh->area(), its.routes_broken});
    }
}

std::string describe_bake_cost(const SideEffects::BakeCost& cost) {
    const double ms = std::max(cost.milliseconds, 1.0);
    const std::string time = ms < 1000 ? fmt::format("{:.0f} ms", ms) : fmt::format("{:.1f} s", ms / 1000);
    if (cost.cells == 1) return fmt::format("A bake takes about as long as before: {} on this machine.", time);
    return fmt::format("A bake has {:.{}f} times the cells, and takes {} on this machine.", cost.cells,
                       cost.cells < 10 ? 1 : 0, time);
}

std::string describe_other_type(const SideEffects::OtherType& type) {
    const std::string mesh = std::abs(type.mesh_gained) < least_area_to_tell
                                 ? "keeps the mesh as it is"
                                 : fmt::format("{} {} of mesh", type.mesh_gained > 0 ? "adds" : "removes",
                                               square_metres(std::abs(type.mesh_gained)));
    return fmt::format("For the agent type {} it {}{}.", type.name, mesh,
                       type.routes_broken.empty() ? "" : " and " + routes_in_words("breaks", type.routes_broken));
}

}  // namespace

bool SideEffects::breaks_routes() const {
    return !routes_broken.empty() ||
           std::ranges::any_of(other_types, [](const OtherType& type) { return !type.routes_broken.empty(); });
}

Remedy remedy_of(const DiagnosisContext& context, const Fix& fix, const DiagnosisContext& trial, Executor& executor,
                 Progress* progress, const std::optional<MeshPoint>& start, const std::optional<MeshPoint>& goal) {
    Remedy remedy{fix, context.words_for(fix)};
    if (fix.has<EditLevel>()) {
        remedy.proof = Proof::measurement;
    } else if (fix.has<BakeAgain>() && !context.knows_engine()) {
        remedy.proof = Proof::none;
    }
    remedy.effects.mesh_gained = trial.mesh->area() - context.mesh->area();
    if (start) compare_reach(context, trial, *start, goal, remedy.effects);
    compare_routes(context, trial, remedy.effects);
    remedy.effects.bake_cost = bake_cost_of(context, trial);
    compare_other_types(context, fix, executor, progress, remedy.effects);
    return remedy;
}

std::string_view name_of(Proof proof) {
    return std::array{"trial", "measurement", "none"}[static_cast<std::size_t>(proof)];
}

std::string describe_effects(const Remedy& remedy) {
    const SideEffects& effects = remedy.effects;
    std::vector<std::string> sentences{describe_own_type(effects)};
    if (effects.bake_cost) sentences.push_back(describe_bake_cost(*effects.bake_cost));
    std::ranges::transform(effects.other_types, std::back_inserter(sentences), describe_other_type);
    std::erase(sentences, "");
    if (remedy.proof == Proof::none) {
        sentences.insert(
            sentences.begin(),
            "This is unproven: it works in RecastDemo, but the engine that made the game's mesh is not set.");
    }
    if (remedy.proof == Proof::measurement)
        sentences.emplace_back("The size is measured; the edit itself has not been baked.");
    return sentences.empty() ? "No side effects were found." : fmt::format("{}", fmt::join(sentences, " "));
}

}  // namespace navscope
