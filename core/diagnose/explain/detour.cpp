#include "core/diagnose/explain/detour.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "core/diagnose/engine/cell_causes.h"
#include "core/diagnose/explain/explain_point.h"
#include "core/diagnose/measure/feature_causes.h"
#include "core/diagnose/measure/local_ground.h"
#include "core/mesh/cell_grid.h"
#include "core/mesh/locate.h"
#include "core/project/derive.h"
#include "core/search/queries/surface_ray.h"

namespace navscope {
namespace {

constexpr double least_share_metres = 0.01;
constexpr int most_holes_compared = 16;

struct Way {
    double length = infinity;
    double cost = infinity;
    std::vector<Vec3> line;
    bool takes_links = false;
    /// Those on it that the mesh under test has shut.
    std::vector<ShutOpening> openings;
};

NavMesh with_plain_links(const NavMesh& mesh) {
    std::vector<Link> links;
    for (const PlacedLink& placed : mesh.links()) links.emplace_back(placed.link).cost = 1;
    return mesh.with_links(links);
}

/// Calls `visit(point)` every so often along a line.
template <class Visit>
void for_each_place_on(const std::vector<Vec3>& line, double spacing, Visit visit) {
    for (std::size_t i = 1; i < line.size(); ++i) {
        const double places = std::clamp(std::ceil(glm::distance(line[i - 1], line[i]) / spacing), 1.0, 4096.0);
        for (int place = 0; place < places; ++place) visit(glm::mix(line[i - 1], line[i], (place + 0.5) / places));
    }
}

class DetourExplainer {
public:
    DetourExplainer(const DiagnosisContext& context, const PathQuery& query, const CellGrid& cells,
                    const DiagnosisContext* exact)
        : context_(context),
          exact_(exact),
          query_(query),
          cells_(cells),
          bare_(with_plain_links(*context.baked.mesh)) {}

    /// Each path has one more constraint than the one before, so a later path also satisfies the earlier constraints.
    Detour explain() {
        const NavMesh& mesh = *context_.mesh;
        const Way taken = find(mesh, query_);
        if (taken.line.empty()) return {};
        PathQuery query = query_;
        query.search = {.algorithm = query_.search.algorithm, .diagonals = query_.search.diagonals};
        const Way careful = query.search == query_.search ? taken : find(mesh, query);
        const Way cheapest =
            std::min({best(mesh, query), careful, taken}, [](const Way& a, const Way& b) { return a.cost < b.cost; });

        const NavMesh plain = with_plain_links(mesh);
        query = {.start = taken.line.front(), .goal = taken.line.back(), .snap = query_.snap};
        const auto shortest = [&](const NavMesh& on, const Way& bound) {
            const Way way = best(on, query);
            return way.length < bound.length ? way : bound;
        };
        query.areas.excluded = query_.areas.excluded;
        const Way allowed = shortest(plain, cheapest);
        query.areas.excluded = 0;
        const Way carved = shortest(plain, allowed);
        const Way bare = shortest(bare_, carved);
        const Way direct{glm::distance(plan(query.start), plan(query.goal)), 0, {query.start, query.goal}};

        detour_ = {taken.length, direct.length};
        const Way open = through_shut_openings(query, bare);
        add(DetourShare::Kind::hole, direct, open, [&] { return worst_hole(query.start, query.goal); });
        add(DetourShare::Kind::shut_opening, open, bare,
            [&] { return why_shut(context_, open.openings.front()).front().cause; });
        if (!open.openings.empty()) detour_.shares.back().openings = open.openings;
        add(DetourShare::Kind::obstacle, bare, carved, [&] { return first_on(bare, Reason::obstacle); });
        add(DetourShare::Kind::excluded_area, carved, allowed, [&] { return first_on(carved, Reason::excluded_area); });
        add(DetourShare::Kind::area_cost, allowed, cheapest, [&] { return costs_between(allowed, cheapest); });
        add(DetourShare::Kind::search, cheapest, careful,
            [&] { return where_they_part(careful, cheapest, search_in_words()); });
        add(DetourShare::Kind::heuristic, careful, taken,
            [&] { return where_they_part(taken, careful, heuristic_in_words()); });
        std::ranges::stable_sort(detour_.shares, std::greater(), &DetourShare::metres);
        detour_.runs_through = wall_on(taken, query);
        return detour_;
    }

private:
    Way find(const NavMesh& mesh, const PathQuery& query) {
        const Path& path = *search_->find(mesh, query, &cells_);
        if (path.status != PathStatus::complete) return {};
        return {plan_length_of(path.corners), path.cost, surface_line(mesh, path), !path.links.empty()};
    }

    /// The exact search knows nothing of costs and links, so the usual one may do better.
    Way best(const NavMesh& mesh, PathQuery query) {
        query.search = {};
        const Way usual = find(mesh, query);
        query.search.algorithm = Algorithm::shortest;
        const Way exact = find(mesh, query);
        return exact.cost <= usual.cost ? exact : usual;
    }

    /// A simplified border may cut a corner, so a wall counts only when the body's own way is longer.
    [[nodiscard]] std::optional<std::string> wall_on(const Way& way, const PathQuery& query) const {
        if (exact_ == nullptr || way.takes_links) return std::nullopt;
        const AgentType& agent = context_.agent();
        const Vec3 knee{0, agent.step_height + agent.height / 8, 0};
        for (std::size_t i = 1; i < way.line.size(); ++i) {
            const std::optional<FaceHit> hit = context_.faces.between(way.line[i - 1] + knee, way.line[i] + knee);
            if (!hit || hit->face.slope_degrees() < 80) continue;
            const std::unique_ptr<PathSearch> search = exact_->backend().make_search();
            const Path& path = *search->find(*exact_->baked.mesh, query);
            if (path.status == PathStatus::complete && plan_length_of(path.corners) < way.length + agent.radius / 2)
                break;
            return context_.culprit(hit->face.part).name;
        }
        return std::nullopt;
    }

    /// The way where the body fits, if the mesh under test has shut openings on it. Else the way that is given.
    [[nodiscard]] Way through_shut_openings(const PathQuery& query, const Way& bare) const {
        if (exact_ == nullptr) return bare;
        const NavMesh mesh = with_plain_links(*exact_->baked.mesh);
        const std::unique_ptr<PathSearch> search = exact_->backend().make_search();
        const Path& path = *search->find(mesh, query);
        const double height = context_.agent().height;
        if (path.status != PathStatus::complete ||
            plan_length_of(path.corners) > bare.length - std::max(height, least_share_metres))
            return bare;
        Way way{plan_length_of(path.corners), path.cost, surface_line(mesh, path)};
        // The next door may be near, and going round by it is still the detour.
        for (const ShutOpening& opening : shut_openings(context_, *exact_, 0)) {
            bool is_on_the_way = false;
            for_each_place_on(way.line, height / 4, [&](const Vec3& point) {
                is_on_the_way = is_on_the_way || glm::distance(point, opening.at) < height;
            });
            if (is_on_the_way) way.openings.push_back(opening);
        }
        return way.openings.empty() ? bare : way;
    }

    template <class Blame>
    void add(DetourShare::Kind kind, const Way& without, const Way& with, Blame blame) {
        const double metres = with.length - without.length;
        if (std::abs(metres) >= least_share_metres) detour_.shares.push_back({kind, metres, blame(), without.line});
    }

    /// Where the straight line comes back onto the mesh after `exit`, as near to the line's own height as it can.
    [[nodiscard]] std::optional<MeshPoint> beyond_hole(const MeshPoint& exit, const MeshPoint& goal) const {
        const double apart = glm::distance(plan(exit.point), plan(goal.point));
        const double places = std::min(std::ceil(apart / context_.cell_size()), 4096.0);
        for (int i = 1; i < places; ++i) {
            const Vec3 point = glm::mix(exit.point, goal.point, i / places);
            const Vec3 rise{0, context_.agent().height, 0};
            std::optional<MeshPoint> found;
            bare_.for_each_polygon_in({point - rise, point + rise}, [&](PolygonId polygon) {
                const std::uint32_t island = bare_.island(polygon);
                const bool is_on_the_way = island == bare_.island(exit.polygon) || island == bare_.island(goal.polygon);
                if (is_on_the_way && bare_.contains(polygon, plan(point)))
                    found = {polygon, bare_.on_ground(polygon, plan(point))};
            });
            if (found) return found;
        }
        return std::nullopt;
    }

    [[nodiscard]] Cause cause_of_hole(const Vec3& exit, const Vec3& entry) const {
        if (!context_.has_scene()) return {Reason::gap, "The straight line leaves the mesh.", exit};
        const double apart = glm::distance(plan(exit), plan(entry));
        const double length = std::min(apart, 8 * context_.agent().height);
        const Vec2 heading = apart > 0 ? plan(entry - exit) / apart : Vec2{1, 0};
        Box way{exit, exit};
        way.include(exit + Vec3{heading.x, 0, heading.y} * length);
        const std::optional<Feature> stop = LocalGround(context_.faces, way, context_.cell_size(), context_.agent())
                                                .first_edge(context_.feet_at(exit), heading, length);
        // With nothing on the line itself, it passes too near to something.
        Cause cause = stop ? cause_of(context_, *stop)
                           : explain_point(context_, (exit + entry) / 2.0, context_.agent().height).cause;
        if (cause.reason == Reason::walkable) cause = {Reason::gap, "There is no mesh here.", exit};
        cause.message = "The straight line is blocked. " + cause.message;
        return cause;
    }

    /// Of the holes along the straight line, the one that takes longest to go around.
    Cause worst_hole(const Vec3& start, const Vec3& end) {
        const std::optional<MeshPoint> goal = nearest_point(bare_, end, infinity);
        std::optional<MeshPoint> from = nearest_point(bare_, start, infinity);
        RayCaster rays;
        std::array<Vec3, 2> worst{};
        double most = -infinity;
        int holes = 0;
        for (; goal && from && holes < most_holes_compared; ++holes) {
            const SurfaceRay& ray = rays.cast(bare_, *from, plan(end));
            if (ray.clear) break;
            from = beyond_hole(ray.end, *goal);
            const Vec3 entry = from ? from->point : end;
            const double round = best(bare_, {ray.end.point, entry}).length;
            const double extra = std::isfinite(round) ? round - glm::distance(plan(ray.end.point), plan(entry)) : 0;
            if (extra > most) worst = {ray.end.point, entry};
            most = std::max(most, extra);
        }
        if (holes == 0) return {Reason::connected, "The straight line leads to a floor above or below the goal.", end};
        Cause cause = cause_of_hole(worst[0], worst[1]);
        if (holes > 1)
            cause.message += fmt::format(" Of {}{} holes on the straight line, this one causes the longest detour.",
                                         holes == most_holes_compared ? "the first " : "the ", holes);
        return cause;
    }

    /// The first obstacle or excluded area that a way runs into.
    [[nodiscard]] Cause first_on(const Way& way, Reason reason) const {
        std::optional<Cause> first;
        for_each_place_on(way.line, context_.cell_size(), [&](const Vec3& point) {
            if (first) return;
            const std::optional<MeshPoint> place = context_.polygon_at(*context_.mesh, point);
            if (place && context_.costs.allows(context_.mesh->area_id(place->polygon))) return;
            if (const Cause cause = explain_point(context_, point).cause; cause.reason == reason) first = cause;
        });
        const Cause cause = first.value_or(Cause{.at = way.line[way.line.size() / 2]});
        return {reason,
                reason == Reason::obstacle
                    ? fmt::format("The shorter path is blocked by {}, which carves the mesh.",
                                  cause.culprit.name_or("an obstacle"))
                    : fmt::format("The shorter path crosses an area that is excluded for this agent{}.",
                                  cause.culprit.name.empty() ? "" : ": " + cause.culprit.name),
                cause.at, cause.culprit};
    }

    /// The area whose cost does most to turn the path from the shorter way.
    [[nodiscard]] Cause costs_between(const Way& shorter, const Way& cheaper) const {
        std::array<double, area_count> saved{};
        std::array<Vec3, area_count> places{};
        for (const Way* way : {&cheaper, &shorter}) {
            Vec3 last = way->line.front();
            for_each_place_on(way->line, context_.cell_size(), [&](const Vec3& point) {
                const double length = glm::distance(std::exchange(last, point), point);
                // A way often runs along the very edge of an area that is excluded.
                const std::optional<MeshPoint> place = nearest_point(
                    *context_.mesh, point, context_.cell_size(),
                    [&](PolygonId polygon) { return context_.costs.allows(context_.mesh->area_id(polygon)); });
                const AreaId area = place ? context_.mesh->area_id(place->polygon) : 0;
                const double gain = (context_.costs.costs[area] - 1) * (way == &shorter ? length : -length);
                if (gain > 0 && places[area] == Vec3{0}) places[area] = point;
                saved[area] += gain;
            });
        }
        const auto area = static_cast<std::size_t>(std::ranges::max_element(saved) - saved.begin());
        if (saved[area] < least_share_metres)
            return where_they_part(shorter, cheaper,
                                   "The longer path has a lower cost, because of the costs of links.");
        const std::string name = area_names(context_.project)[area];
        const double cost = context_.costs.costs[area];
        return {Reason::connected,
                fmt::format("The path {} the area {}, which has a cost of {:g}.", cost > 1 ? "avoids" : "prefers", name,
                            cost),
                places[area],
                {name}};
    }

    [[nodiscard]] static Cause where_they_part(const Way& way, const Way& other, std::string message) {
        const auto apart = std::ranges::mismatch(way.line, other.line).in1;
        return {Reason::connected, std::move(message), apart == way.line.end() ? way.line.back() : *apart};
    }

    [[nodiscard]] std::string search_in_words() const {
        const bool is_detours =
            context_.backend().searches_with_detour() && query_.search.algorithm == Algorithm::astar;
        switch (is_detours ? Algorithm::midpoint : query_.search.algorithm) {
            case Algorithm::midpoint:
                return "This search measures distances between the midpoints of polygon edges, so it chose a worse "
                       "corridor.";
            case Algorithm::grid:
                return "The grid search can only move from cell to cell, so its path is not straight.";
            case Algorithm::shortest:
                return "The shortest-path search ignores area costs and links.";
            case Algorithm::astar:
                break;
        }
        return "A* tries only a few points on each area border and link, so it chose a worse corridor.";
    }

    [[nodiscard]] std::string heuristic_in_words() const {
        const SearchOptions& search = query_.search;
        return fmt::format("The {} heuristic with a weight of {:g} made the search choose a different corridor.",
                           heuristic_names[static_cast<std::size_t>(search.heuristic)], search.weight);
    }

    const DiagnosisContext& context_;
    /// Null unless the mesh is judged against its level.
    const DiagnosisContext* exact_;
    PathQuery query_;
    const CellGrid& cells_;
    /// With no obstacles, and links that cost their length.
    NavMesh bare_;
    std::unique_ptr<PathSearch> search_ = context_.backend().make_search();
    Detour detour_;
};

}  // namespace

std::string_view name_of(DetourShare::Kind kind) {
    constexpr std::array<std::string_view, 7> names{"hole",      "shut_opening", "obstacle", "excluded_area",
                                                    "area_cost", "search",       "heuristic"};
    return names[static_cast<std::size_t>(kind)];
}

std::string describe(const Detour& detour) {
    const std::string wall = detour.runs_through
                                 ? fmt::format(" But it runs through {}, so the mesh does not match the level.",
                                               Culprit{*detour.runs_through}.name_or("a wall"))
                                 : "";
    if (detour.shares.empty())
        return fmt::format("The path is a straight line, {} long.{}", in_metres(detour.length), wall);
    return fmt::format("Seen from above, the path is {} long. That is {} longer than a straight line.{}",
                       in_metres(detour.length), in_metres(std::max(detour.length - detour.direct, 0.0)), wall);
}

Detour explain_detour(const DiagnosisContext& context, const PathQuery& query, Executor& executor, Progress* progress) {
    PathQuery asked = query;
    const Result<CellGrid> cells = query.search.algorithm == Algorithm::grid
                                       ? context.backend().walkable_cells(context.request, executor, progress)
                                       : CellGrid{};
    if (!cells) asked.search.algorithm = Algorithm::astar;
    const CellGrid none;
    return DetourExplainer(context, asked, cells ? *cells : none, context.exact(executor, progress)).explain();
}

}  // namespace navscope
