#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/diagnose/blockages/jumps.h"
#include "core/diagnose/explain/explain_point.h"
#include "core/diagnose/findings/checks.h"
#include "core/mesh/locate.h"
#include "core/mesh/snap.h"
#include "core/search/queries/reachability.h"

namespace navscope {
namespace {

/// On a finished mesh, islands that are nearer than this many metres were meant to be one.
constexpr double crack = 0.1;

struct IslandFacts {
    std::vector<PolygonId> boundary;
    /// The middle of its largest polygon.
    MeshPoint middle;
    std::size_t walls = 0;
};

std::vector<IslandFacts> facts_of_islands(const NavMesh& mesh) {
    std::vector<IslandFacts> islands(mesh.island_count());
    std::vector<double> largest(islands.size(), -1);
    mesh.for_each_polygon([&](PolygonId polygon) {
        const std::uint32_t number = mesh.island(polygon);
        const std::size_t walls = std::ranges::count_if(mesh.edges(polygon), &Edge::is_wall);
        islands[number].walls += walls;
        if (walls > 0) islands[number].boundary.push_back(polygon);
        if (const double area = mesh.area(polygon); area > largest[number]) {
            largest[number] = area;
            islands[number].middle = {polygon, mesh.centre(polygon)};
        }
    });
    return islands;
}

std::optional<PartId> solid_over(const DiagnosisContext& context, const Vec3& ground) {
    return context.has_scene() ? enclosing_solid(context, ground + Vec3{0, context.agent().height / 2, 0})
                               : std::nullopt;
}

Finding enclosed(const DiagnosisContext& context, const Vec3& at, double area, PartId solid) {
    const Culprit culprit = context.culprit(solid);
    return {"enclosed_island",
            context.is_judged() ? Severity::note : Severity::warning,
            fmt::format("{:.1f} m² of mesh is inside {}. A goal that snaps to it cannot be reached. {}", area,
                        culprit.name_or("an object"),
                        context.is_judged()
                            ? "Recast sees only the faces of an object, and bakes the floor inside it."
                            : "The bake removes mesh inside an object only if the object is closed on all sides."),
            at,
            culprit,
            area,
            std::nullopt,
            area};
}

void check_enclosing_box(const DiagnosisContext& context, Findings& findings) {
    const std::vector<FilteredIsland>& islands = context.baked.islands;
    const auto kept = std::ranges::find_if(
        islands, [](const FilteredIsland& island) { return island.solid && island.status == IslandStatus::kept; });
    if (kept == islands.end() || !kept->solid) return;
    const Culprit culprit = context.culprit(PartId{kept->solid->scene, kept->solid->part});
    findings.push_back({"enclosed_island", Severity::note,
                        fmt::format("Most of the mesh is inside {}, a closed object whose faces point outward. The "
                                    "bake treats it as a box around the whole level, and keeps the mesh inside it.",
                                    culprit.name_or("an object")),
                        kept->at, culprit});
}

/// An opening that only the mesh under test shuts is a finding of its own.
bool is_reached_where_body_fits(const CheckInput& input, const Vec3& start, const Vec3& place) {
    const DiagnosisContext* exact =
        input.context.is_judged() ? input.context.exact(input.executor, input.progress) : nullptr;
    if (exact == nullptr) return false;
    const NavMesh& mesh = *exact->baked.mesh;
    const std::optional<MeshPoint> from = input.context.polygon_at(mesh, start);
    const std::optional<MeshPoint> to = input.context.polygon_at(mesh, place);
    return from && to && mesh.island(from->polygon) == mesh.island(to->polygon);
}

struct ReachablePart {
    const MeshPoint& start_point;
    const Reachability& reach;
    double reached_area;
};

/// Nobody expects to reach the top of a wall or a roof, unless it is a good part of the level.
std::optional<Finding> cut_off(const DiagnosisContext& context, const IslandFacts& island,
                               const ReachablePart& around) {
    const NavMesh& mesh = *context.mesh;
    const double area = mesh.island_area(mesh.island(island.middle.polygon));
    const std::optional<Jump> jump =
        shortest_jump(mesh, island.boundary, [&](PolygonId polygon) { return around.reach.includes(polygon); });
    if (!jump) return std::nullopt;
    const AgentType& agent = context.agent();
    const bool is_large = area >= std::max(around.reached_area / 2, 50.0);
    const bool is_beside = std::abs(jump->from.point.y - jump->to.point.y) < agent.height * 0.4 &&
                           jump->length() < 2 * agent.radius + agent.height;
    if (context.has_scene() && !is_large && !is_beside) return std::nullopt;

    const bool has_start = context.project.start.has_value();
    const bool matters =
        context.has_scene() ? has_start && area >= around.reached_area / 20 : jump->length() < crack || has_start;
    const std::string nearness = jump->length() < 0.0005
                                     ? "touches reachable mesh, but they share no edge"
                                     : fmt::format("is {} from the nearest reachable mesh", in_metres(jump->length()));
    Finding finding{"island_cut_off",
                    matters ? Severity::warning : Severity::note,
                    fmt::format("An island of {:.1f} m² cannot be reached from {}. It {}.", area,
                                has_start ? "the start" : "the main island", nearness),
                    jump->from.point,
                    {},
                    jump->length(),
                    std::nullopt,
                    area};
    finding.blocked = {around.start_point.point, point_inside_mesh(context, jump->from)};
    return finding;
}

}  // namespace

std::optional<MeshPoint> start_point_of(const CheckInput& input) {
    const NavMesh& mesh = *input.context.mesh;
    if (mesh.polygon_count() == 0) return std::nullopt;
    if (const std::optional<Vec3>& start = input.context.project.start) {
        const std::optional<MeshPoint> snapped = snap_point(mesh, *start, input.snap);
        return snapped ? snapped : nearest_point(mesh, *start, infinity);
    }
    // The roof of a box around the level may be the largest island, but it has few walls.
    const std::vector<IslandFacts> islands = facts_of_islands(mesh);
    return std::ranges::max_element(islands, {}, &IslandFacts::walls)->middle;
}

Vec3 point_inside_mesh(const DiagnosisContext& context, const MeshPoint& nearest) {
    return glm::round(moved_inward(*context.mesh, nearest, std::max(context.agent().radius / 4, 0.01)) * 1000.0) /
           1000.0;
}

void check_islands(const CheckInput& input, Findings& findings) {
    const DiagnosisContext& context = input.context;
    const NavMesh& mesh = *context.mesh;
    const std::optional<MeshPoint> start_point = start_point_of(input);
    if (!start_point) return;
    check_enclosing_box(context, findings);
    const std::vector<IslandFacts> islands = facts_of_islands(mesh);
    Reachability reach;
    reach.spread_over_islands(mesh, start_point->polygon, true);
    ReachablePart around{*start_point, reach, 0};
    for (std::uint32_t number = 0; number < islands.size(); ++number)
        around.reached_area += reach.includes(islands[number].middle.polygon) ? mesh.island_area(number) : 0;

    const std::optional<PartId> solid_at_start = solid_over(context, start_point->point);
    for (std::uint32_t number = 0; number < islands.size() && !input.is_cancelled(); ++number) {
        const MeshPoint& middle = islands[number].middle;
        if (reach.includes(middle.polygon) || is_reached_where_body_fits(input, start_point->point, middle.point))
            continue;
        if (const std::optional<PartId> solid = solid_over(context, middle.point); solid && solid != solid_at_start) {
            findings.push_back(enclosed(context, middle.point, mesh.island_area(number), *solid));
        } else if (std::optional<Finding> finding = cut_off(context, islands[number], around)) {
            findings.push_back(std::move(*finding));
        }
    }
}

}  // namespace navscope
