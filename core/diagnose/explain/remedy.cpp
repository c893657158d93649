#include "core/diagnose/explain/remedy.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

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

}  // namespace

Remedy remedy_of(const DiagnosisContext& context, const Fix& fix, const DiagnosisContext& trial,
                 const std::optional<MeshPoint>& start, const std::optional<MeshPoint>& goal) {
    Remedy remedy{fix, describe(fix, context.project, context.agent_type)};
    remedy.effects.mesh_gained = trial.mesh->area() - context.mesh->area();
    if (start) compare_reach(context, trial, *start, goal, remedy.effects);
    compare_routes(context, trial, remedy.effects);
    return remedy;
}

std::string describe(const SideEffects& effects) {
    const auto square_metres = [](double area) { return fmt::format("{:.{}f} m²", area, area < 10 ? 1 : 0); };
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
    if (parts.empty()) return "No side effects were found.";
    if (parts.size() == 1) return fmt::format("It also {}.", parts.front());
    return fmt::format("It also {} and {}.", fmt::join(parts.begin(), parts.end() - 1, ", "), parts.back());
}

}  // namespace navscope
