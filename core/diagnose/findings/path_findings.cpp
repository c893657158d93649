// The project's routes and its agents' tasks: those that have no path, and those that take a detour.
#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "core/diagnose/explain_agent.h"
#include "core/diagnose/findings/checks.h"
#include "core/mesh/locate.h"
#include "core/mesh/reachable_islands.h"
#include "core/mesh/snap.h"
#include "core/project/derive.h"
#include "core/project/routes.h"

namespace navscope {
namespace {

/// A path is a detour when it is this many times as long as it could be, and longer by this many agents' heights.
constexpr double detour_ratio = 1.5;
constexpr double least_detour = 2;
/// Agents' legs beyond this many are not tried for detours; a crowd mostly repeats itself.
constexpr std::size_t most_legs_for_detours = 200;

struct Leg {
    ItemId owner = 0;
    PathQuery query;
};

std::vector<Leg> legs_of_agents(const CheckInput& input) {
    const Project& project = input.context.project;
    const std::vector<std::string> areas = area_names(project);
    std::vector<Leg> legs;
    for (const NamedAgent& agent : project.agents) {
        if (!agent.is_of_type(input.context.type_name())) continue;
        const Task& task = agent.task;
        std::vector<Vec3> stops = task.patrol;
        if (stops.size() > 1) stops.push_back(stops.front());
        if (task.chase) stops = {project.crowd.marker.value_or(agent.position)};
        if (stops.empty()) stops = {task.target.value_or(agent.position)};
        PathQuery query{.goal = agent.position, .snap = input.snap, .areas = input.context.costs};
        query.areas.excluded |= area_mask(areas, agent.excluded_areas);
        for (const Vec3& stop : stops) {
            query.start = std::exchange(query.goal, stop);
            legs.push_back({agent.id, query});
        }
    }
    return legs;
}

std::vector<Fix> moving_onto_the_mesh(const DiagnosisContext& context, const Vec3& place, const Vec3& other_end) {
    const NavMesh& mesh = *context.mesh;
    const std::optional<MeshPoint> other = nearest_point(mesh, other_end, infinity);
    const std::optional<MeshPoint> nearest = nearest_point(mesh, place, infinity, [&](PolygonId polygon) {
        return other && mesh.island(polygon) == mesh.island(other->polygon) &&
               context.costs.allows(mesh.area_id(polygon));
    });
    if (!nearest) return {};
    return {{{MovePlace{place, point_inside_mesh(context, *nearest)}}}};
}

void check_tasks(const CheckInput& input, Findings& findings) {
    const DiagnosisContext& context = input.context;
    const NavMesh& mesh = *context.mesh;
    std::vector<ObstaclePose> obstacles;
    obstacles.reserve(context.project.obstacles.size());
    for (const NamedObstacle& item : context.project.obstacles)
        obstacles.push_back({.id = item.id, .obstacle = item.obstacle, .has_hole = item.obstacle.carve});
    const std::unique_ptr<PathSearch> search = context.backend().make_search();
    std::set<ItemId> failed;
    // Agents that go from one island to one place share an answer.
    std::map<std::tuple<std::uint32_t, double, double, double>, AgentAnswer> known;
    for (const auto& [owner, query] : legs_of_agents(input)) {
        if (input.is_cancelled() || failed.contains(owner)) continue;
        const std::optional<MeshPoint> start = snap_point(mesh, query.start, query.snap);
        const auto key =
            std::tuple(start ? mesh.island(start->polygon) : no_index, query.goal.x, query.goal.y, query.goal.z);
        const bool may_share = start && query.areas.excluded == 0;
        AgentAnswer answer;
        if (const auto found = known.find(key); may_share && found != known.end()) {
            answer = found->second;
        } else if (search->find(mesh, query)->status != PathStatus::complete) {
            answer = explain_missing_path(context, mesh, obstacles, query);
        }
        if (may_share) known.try_emplace(key, answer);
        if (answer.fault == AgentAnswer::Fault::none) continue;
        failed.insert(owner);
        const Culprit agent = context.culprit(owner);
        Finding finding{"agent_no_path",
                        Severity::warning,
                        fmt::format("{} has no path. {}", capitalised(agent.name), answer.message),
                        answer.at,
                        answer.culprit.name.empty() ? agent : answer.culprit,
                        answer.measured,
                        answer.limit};
        if (answer.stray) {
            finding.proposals =
                moving_onto_the_mesh(context, *answer.stray, answer.stray == query.start ? query.goal : query.start);
        } else if (query.areas == context.costs) {
            finding.blocked = answer.blocked;
        }
        findings.push_back(std::move(finding));
    }
}

void check_spawns(const DiagnosisContext& context, Findings& findings) {
    const double reach = spawn_reach(context.agent().radius);
    for (const Spawn& spawn : context.project.spawns) {
        const std::optional<MeshPoint> nearest = nearest_point(*context.mesh, spawn.position, infinity);
        if (!nearest || snap_point(*context.mesh, spawn.position, reach)) continue;
        const double gap = glm::distance(nearest->point, spawn.position);
        const Culprit culprit = context.culprit(spawn.id);
        findings.push_back({.kind = "start_off_mesh",
                            .severity = Severity::warning,
                            .message = fmt::format("{} is {} from the mesh, but {}.", capitalised(culprit.name),
                                                   in_metres(gap), why_not_snapped(gap, reach, in_metres(reach))),
                            .at = spawn.position,
                            .culprit = culprit,
                            .measured = gap,
                            .limit = reach,
                            .proposals = {{{MovePlace{spawn.position, point_inside_mesh(context, *nearest)}}}}});
    }
}

struct LongLeg {
    Leg leg;
    std::vector<Vec3> line;
    double length = 0;
};

class DetourFinder {
public:
    explicit DetourFinder(const CheckInput& input) : input_(input), context_(input.context) {}

    /// Nothing unless the path is long beside the straight line.
    std::optional<LongLeg> long_leg(const Leg& leg) {
        LongLeg found{leg, line_on(*context_.mesh, leg.query)};
        found.length = plan_length_of(found.line);
        if (!is_detour(found.length, glm::distance(plan(leg.query.start), plan(leg.query.goal)))) return std::nullopt;
        return found;
    }

    std::optional<Finding> by_cost(const LongLeg& leg) {
        const std::vector<std::string> names = area_names(context_.project);
        for (std::size_t area = 1; area < std::min(names.size(), area_count); ++area) {
            const double cost = context_.costs.costs[area];
            if (cost <= 1 || ((context_.mesh->areas_used() >> area) & 1U) == 0) continue;
            PathQuery query = leg.leg.query;
            query.areas.costs[area] = 1;
            const std::vector<Vec3> line = line_on(*context_.mesh, query);
            if (!is_detour(leg.length, plan_length_of(line))) continue;
            Finding finding =
                detour(leg, line, fmt::format("avoids the area {}, which has a cost of {:g}", names[area], cost));
            finding.culprit = Culprit{names[area]};
            finding.at = first_point_where(line, [&](const Vec3& point) {
                const std::optional<MeshPoint> place = context_.polygon_at(*context_.mesh, point);
                return place && context_.mesh->area_id(place->polygon) == area;
            });
            // The highest cost at which the short way wins keeps the most of what the designer meant.
            double lower = cost;
            do {
                lower = std::max(lower > 3 ? std::floor(lower * 0.7) : std::floor(lower * 7) / 10, 1.0);
                query.areas.costs[area] = lower;
            } while (lower > 1 && is_detour(plan_length_of(line_on(*context_.mesh, query)), plan_length_of(line)));
            finding.proposals = {{{SetAreaCost{names[area], lower}}}, {{SetAreaCost{names[area], 1}}}};
            return finding;
        }
        return std::nullopt;
    }

    std::optional<Finding> by_clutter(const LongLeg& leg) {
        if (!clutter_) bake_without_clutter();
        if (!without_clutter_ || !clutter_) return std::nullopt;
        const std::vector<Vec3> line = line_on(*without_clutter_->mesh, leg.leg.query);
        if (!is_detour(leg.length, plan_length_of(line))) return std::nullopt;
        std::map<std::string, Culprit> in_the_way;
        std::optional<Vec3> at;
        const Vec3 reach{context_.agent().radius + 3 * context_.cell_size()};
        for (const Vec3& point : points_along(line)) {
            if (context_.polygon_at(*context_.mesh, point)) continue;
            for (const LevelFace& face : context_.faces.within({point - reach, point + reach})) {
                const Culprit culprit = context_.culprit(face.part);
                if (!culprit.part || !std::ranges::binary_search(*clutter_, culprit.name)) continue;
                in_the_way.try_emplace(culprit.name, culprit);
                at = at.value_or(point);
            }
        }
        if (!at) return std::nullopt;
        const Culprit& first = in_the_way.begin()->second;
        Finding finding = detour(
            leg, line,
            fmt::format("goes around a hole in the mesh. The hole is made by low geometry that could be left out of "
                        "the bake: {}{}",
                        first.name, in_the_way.size() > 1 ? fmt::format(" and {} more", in_the_way.size() - 1) : ""));
        finding.culprit = first;
        finding.at = *at;
        Fix& fix = finding.proposals.emplace_back();
        for (const auto& [name, culprit] : in_the_way) fix.changes.emplace_back(ignore_rule(name));
        return finding;
    }

private:
    [[nodiscard]] bool is_detour(double length, double shorter) const {
        return shorter > 0 && length > detour_ratio * shorter &&
               length > shorter + least_detour * context_.agent().height;
    }

    /// Empty unless the path is complete.
    std::vector<Vec3> line_on(const NavMesh& mesh, const PathQuery& query) {
        const Path& path = *search_->find(mesh, query);
        return path.status == PathStatus::complete ? surface_line(mesh, path) : std::vector<Vec3>();
    }

    [[nodiscard]] std::vector<Vec3> points_along(const std::vector<Vec3>& line) const {
        std::vector<Vec3> points;
        for (std::size_t i = 1; i < line.size(); ++i) {
            const auto count =
                static_cast<int>(std::min(std::ceil(glm::distance(line[i - 1], line[i]) / context_.cell_size()), 1e4));
            for (int step = 0; step < count; ++step)
                points.push_back(glm::mix(line[i - 1], line[i], static_cast<double>(step) / count));
        }
        return points;
    }

    template <class Test>
    [[nodiscard]] Vec3 first_point_where(const std::vector<Vec3>& line, Test test) const {
        const std::vector<Vec3> points = points_along(line);
        const auto found = std::ranges::find_if(points, test);
        return found != points.end() ? *found : line.front();
    }

    [[nodiscard]] Finding detour(const LongLeg& leg, const std::vector<Vec3>& short_way, const std::string& why) const {
        const double shorter = plan_length_of(short_way);
        return {.kind = "detour",
                .severity = Severity::warning,
                .message = fmt::format("The path of {} is {:.1f} m long instead of {:.1f} m, because it {}.",
                                       item_label(context_.project, leg.leg.owner), leg.length, shorter, why),
                .measured = leg.length,
                .limit = detour_ratio * shorter,
                .weight = leg.length - shorter};
    }

    void bake_without_clutter() {
        clutter_ = context_.is_baked() ? clutter_in(context_) : std::vector<std::string>();
        Fix fix;
        for (const std::string& name : *clutter_) fix.changes.emplace_back(ignore_rule(name));
        if (fix.changes.empty()) return;
        if (Result<DiagnosisContext> trial = input_.trial(fix)) without_clutter_ = std::move(*trial);
    }

    const CheckInput& input_;
    const DiagnosisContext& context_;
    std::unique_ptr<PathSearch> search_ = context_.backend().make_search();
    std::optional<std::vector<std::string>> clutter_;
    /// The context with all its clutter ignored.
    std::optional<DiagnosisContext> without_clutter_;
};

}  // namespace

void check_paths(const CheckInput& input, Findings& findings) {
    const DiagnosisContext& context = input.context;
    for (const RouteVerdict& verdict : check_routes(context.project, context.agent_type, context.backend(),
                                                    *context.mesh, {.snap = input.snap, .areas = context.costs})) {
        if (verdict.passes) continue;
        const NamedRoute& route = verdict.route;
        const Culprit culprit = context.culprit(route.id);
        const std::string name =
            route.name.empty() ? capitalised(culprit.name) : fmt::format(R"(The route "{}")", route.name);
        Finding finding{"route_failed", Severity::error, fmt::format("{} fails. {}", name, verdict.message), verdict.at,
                        culprit};
        if (route.max_length && verdict.length > *route.max_length) {
            finding.measured = verdict.length;
            finding.limit = route.max_length;
        }
        if (route.expect == NamedRoute::Expect::complete) finding.blocked = {route.from, route.to};
        findings.push_back(std::move(finding));
    }
    if (context.mesh->polygon_count() == 0) return;
    check_tasks(input, findings);
    check_spawns(context, findings);
}

void check_detours(const CheckInput& input, Findings& findings) {
    const Project& project = input.context.project;
    std::vector<Leg> legs = legs_of_agents(input);
    legs.resize(std::min(legs.size(), most_legs_for_detours));
    for (const NamedRoute& route : project.routes) {
        if (route.is_of_type(input.context.type_name()) && route.expect == NamedRoute::Expect::complete)
            legs.push_back(
                {route.id, {.start = route.from, .goal = route.to, .snap = input.snap, .areas = input.context.costs}});
    }
    DetourFinder search(input);
    std::set<std::string> blamed;
    for (const Leg& leg : legs) {
        const std::optional<LongLeg> long_leg = input.is_cancelled() ? std::nullopt : search.long_leg(leg);
        if (!long_leg) continue;
        for (std::optional<Finding> finding : {search.by_cost(*long_leg), search.by_clutter(*long_leg)}) {
            if (finding && blamed.insert(finding->culprit.name).second) findings.push_back(std::move(*finding));
        }
    }
}

}  // namespace navscope
