#include <algorithm>
#include <cmath>
#include <iterator>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/diagnose/blockages/jumps.h"
#include "core/diagnose/explain/explain_point.h"
#include "core/diagnose/findings/checks.h"
#include "core/diagnose/findings/roofs.h"
#include "core/mesh/locate.h"
#include "core/mesh/reachable_islands.h"
#include "core/mesh/snap.h"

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
    const DiagnosisContext* exact = input.context.exact(input.executor, input.progress);
    if (exact == nullptr) return false;
    const NavMesh& mesh = *exact->baked.mesh;
    const std::optional<MeshPoint> from = input.context.polygon_at(mesh, start);
    const std::optional<MeshPoint> to = input.context.polygon_at(mesh, place);
    return from && to && mesh.island(from->polygon) == mesh.island(to->polygon);
}

/// Tells for which agent types the spawns lead to a place.
class ReachOfTypes {
public:
    explicit ReachOfTypes(const CheckInput& input) {
        const DiagnosisContext& own = input.context;
        for (const std::size_t type : types_in_use(own)) {
            const Result<const DiagnosisContext*> other = own.of_type(type, input.executor, input.progress);
            if (type != own.agent_type && other)
                types_.emplace_back(*other, islands_reached(*(*other)->mesh, starts_of(**other)));
        }
    }

    /// The names of the other types that reach it.
    [[nodiscard]] std::vector<std::string> reaching(const Vec3& place) const {
        std::vector<std::string> names;
        for (const auto& [other, is_reached] : types_) {
            const std::optional<MeshPoint> there = other->polygon_at(*other->mesh, place);
            if (there && is_reached[other->mesh->island(there->polygon)]) names.push_back(other->type_name());
        }
        return names;
    }

private:
    std::vector<std::pair<const DiagnosisContext*, std::vector<bool>>> types_;
};

/// Reports the islands that the spawns do not lead to.
class IslandJudge {
public:
    IslandJudge(const CheckInput& input, std::vector<MeshPoint> starts)
        : context_(input.context),
          mesh_(*context_.mesh),
          has_spawns_(!context_.project.spawns.empty()),
          starts_(std::move(starts)),
          is_reached_(islands_reached(mesh_, starts_)),
          others_(input) {
        for (std::uint32_t island = 0; island < is_reached_.size(); ++island)
            reached_area_ += is_reached_[island] ? mesh_.island_area(island) : 0;
    }

    [[nodiscard]] bool is_reached(PolygonId polygon) const { return is_reached_[mesh_.island(polygon)]; }

    /// Nobody expects to reach the top of a wall or a crate.
    [[nodiscard]] std::optional<Finding> cut_off(const IslandFacts& island) const {
        const double area = mesh_.island_area(mesh_.island(island.middle.polygon));
        const AgentType& agent = context_.agent();
        const double room = agent.height * agent.height;
        const std::vector<std::string> others = others_.reaching(island.middle.point);
        const bool is_played_on = !others.empty() && area >= room;
        const bool is_large =
            area >= (has_spawns_ ? std::max(reached_area_ / 50, 2 * room) : std::max(reached_area_ / 2, 50.0));
        const bool must_be_beside = context_.has_scene() && !is_large && !is_played_on;

        const double beside = 2 * agent.radius + agent.height;
        const std::optional<Jump> jump =
            shortest_jump(mesh_, island.boundary, on_reached_, must_be_beside ? beside : infinity);
        if (!jump) return std::nullopt;
        const double rise = jump->from.point.y - jump->to.point.y;
        if (must_be_beside && std::abs(rise) >= agent.height * 0.4) return std::nullopt;

        Finding finding{.kind = "island_cut_off", .at = jump->from.point, .measured = jump->length(), .weight = area};
        if (context_.has_scene() && others.empty() && rise > 0.75 * agent.height &&
            is_roof(context_, island.boundary, island.middle.point))
            return as_roof(std::move(finding), island, rise);

        const bool matters = context_.has_scene() ? has_spawns_ && (area >= reached_area_ / 20 || is_played_on)
                                                  : jump->length() < crack || has_spawns_;
        finding.severity = matters ? Severity::warning : Severity::note;
        finding.area_lost = area;
        finding.message = fmt::format(
            "An island of {:.1f} m² cannot be reached from {}{}. It {}.", area,
            has_spawns_ ? "any spawn" : "the main island",
            others.empty() ? "" : fmt::format(", although {} can get there", fmt::join(others, " and ")),
            jump->length() < 0.0005 ? "touches reachable mesh, but they share no edge"
                                    : fmt::format("is {} from the nearest reachable mesh", in_metres(jump->length())));
        finding.blocked = {start_towards(jump->to), point_inside_mesh(context_, jump->from)};
        return finding;
    }

private:
    [[nodiscard]] Finding as_roof(Finding finding, const IslandFacts& island, double rise) const {
        finding.variety = roof_variety;
        finding.at = island.middle.point;
        finding.message = fmt::format(
            "An island of {:.1f} m² looks like a roof: it is {} above the nearest reachable mesh, and nothing leads up "
            "to it. A goal that snaps to it cannot be reached.",
            finding.weight, in_metres(rise));
        finding.proposals = {{{RemoveIsland{hole_around(context_, island.boundary)}}}};
        return finding;
    }

    /// One that leads to the place.
    [[nodiscard]] Vec3 start_towards(const MeshPoint& place) const {
        const auto leads_there = [&](const MeshPoint& start) {
            return starts_.size() == 1 || islands_reached(mesh_, {&start, 1})[mesh_.island(place.polygon)];
        };
        return std::ranges::find_if(starts_, leads_there)->point;
    }

    const DiagnosisContext& context_;
    const NavMesh& mesh_;
    bool has_spawns_;
    std::vector<MeshPoint> starts_;
    std::vector<bool> is_reached_;
    ReachOfTypes others_;
    FindLanding on_reached_ = landings_on(mesh_, [this](PolygonId polygon) { return is_reached(polygon); });
    double reached_area_ = 0;
};

}  // namespace

std::vector<MeshPoint> starts_of(const DiagnosisContext& context) {
    const NavMesh& mesh = *context.mesh;
    if (mesh.polygon_count() == 0) return {};
    const std::vector<Spawn>& spawns = context.project.spawns;
    std::vector<MeshPoint> starts;
    for (const Spawn& spawn : spawns) {
        if (const auto place = snap_point(mesh, spawn.position, spawn_reach(context.agent().radius)))
            starts.push_back(*place);
    }
    if (!starts.empty()) return starts;
    if (const auto nearest = spawns.empty() ? std::nullopt : nearest_point(mesh, spawns.front().position, infinity))
        return {*nearest};
    // The roof of a box around the level may be the largest island, but it has few walls.
    const std::vector<IslandFacts> islands = facts_of_islands(mesh);
    return {std::ranges::max_element(islands, {}, &IslandFacts::walls)->middle};
}

std::vector<bool> islands_reached(const NavMesh& mesh, std::span<const MeshPoint> starts) {
    std::vector<PolygonId> polygons(starts.size());
    std::ranges::transform(starts, polygons.begin(), &MeshPoint::polygon);
    return islands_reached(mesh, polygons);
}

std::vector<std::size_t> types_in_use(const DiagnosisContext& context) {
    const Project& project = context.project;
    std::vector<std::size_t> types;
    for (std::size_t type = 0; type < project.agent_types.size(); ++type) {
        const std::string& name = project.agent_types[type].name;
        const FinishedMeshes& meshes = context.game_meshes.finished_by_type;
        const bool is_named = std::ranges::count(project.agents, name, &NamedAgent::agent_type) > 0 ||
                              std::ranges::count(project.routes, name, &NamedRoute::agent_type) > 0;
        if (type == context.agent_type || meshes.empty() || meshes.contains(name) || is_named) types.push_back(type);
    }
    return types;
}

Vec3 point_inside_mesh(const DiagnosisContext& context, const MeshPoint& nearest) {
    return glm::round(moved_inward(*context.mesh, nearest, std::max(context.agent().radius / 4, 0.01)) * 1000.0) /
           1000.0;
}

void check_islands(const CheckInput& input, Findings& findings) {
    const DiagnosisContext& context = input.context;
    if (context.baked.unpruned) {
        // Pruning removes what nobody misses, but it must not hide a floor that is cut off.
        Findings found;
        check_islands(input.on(context.without_pruning()), found);
        std::ranges::copy_if(found, std::back_inserter(findings),
                             [](const Finding& it) { return it.area_lost > 0 && it.severity != Severity::note; });
        return;
    }
    const std::vector<MeshPoint> starts = starts_of(context);
    if (starts.empty()) return;
    check_enclosing_box(context, findings);

    const IslandJudge judge(input, starts);
    const Vec3& start = starts.front().point;
    const std::optional<PartId> solid_at_start = solid_over(context, start);
    for (const IslandFacts& island : facts_of_islands(*context.mesh)) {
        const auto& [polygon, middle] = island.middle;
        if (input.is_cancelled() || judge.is_reached(polygon) || is_reached_where_body_fits(input, start, middle))
            continue;
        if (const std::optional<PartId> solid = solid_over(context, middle); solid && solid != solid_at_start) {
            findings.push_back(
                enclosed(context, middle, context.mesh->island_area(context.mesh->island(polygon)), *solid));
        } else if (std::optional<Finding> finding = judge.cut_off(island)) {
            findings.push_back(std::move(*finding));
        }
    }
}

}  // namespace navscope
