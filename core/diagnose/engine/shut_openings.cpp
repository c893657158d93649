// Each polygon of the exact mesh is given the nearest place that the mesh under test has too. Wherever two such
// places meet, across a portal or within a polygon, the mesh under test should connect them as well.

#include "core/diagnose/engine/shut_openings.h"

#include <algorithm>
#include <map>
#include <queue>
#include <set>

#include "core/diagnose/measure/ground_overlap.h"
#include "core/geometry/disjoint_sets.h"
#include "core/mesh/locate.h"
#include "core/search/path.h"

namespace navscope {
namespace {

/// Ground that both meshes have.
struct SharedGround {
    /// Of the mesh under test.
    PolygonId polygon;
    PlanRing ring;

    [[nodiscard]] Vec2 nearest_to(Vec2 point) const {
        Vec2 best = ring.front();
        bool is_inside = true;
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const Vec2 next = ring[next_in_ring(i, ring.size())];
            const Vec2 place = nearest_on_segment(ring[i], next, point);
            if (distance_squared(place, point) < distance_squared(best, point)) best = place;
            is_inside = is_inside && side(ring[i], next, point) >= 0;
        }
        return is_inside ? point : best;
    }
};

Vec3 middle_of(const Edge& edge) {
    return (edge.from.metres() + edge.to.metres()) / 2.0;
}

class OpeningFinder {
public:
    OpeningFinder(const DiagnosisContext& tested, const DiagnosisContext& exact, double way_round)
        : mesh_(*tested.baked.mesh),
          exact_(*exact.baked.mesh),
          height_(tested.agent().height),
          way_round_(way_round),
          shared_(exact_.polygon_count()),
          entered_(exact_.polygon_count()) {
        const double reach = tested.height_tolerance();
        exact_.for_each_polygon([&](PolygonId polygon) {
            static_cast<void>(ground_not_in(exact_, polygon, mesh_, reach, [&](PolygonId over, const PlanRing& ring) {
                shared_[exact_.number(polygon)].push_back({over, ring});
            }));
        });
    }

    std::vector<ShutOpening> find() && {
        spread_over_lost_ground();
        exact_.for_each_polygon([&](PolygonId polygon) {
            find_within(polygon);
            for (const Edge& portal : exact_.edges(polygon)) {
                if (!portal.is_wall() && polygon < portal.neighbour) find_across(polygon, portal);
            }
        });
        std::ranges::stable_sort(found_, {}, [](const ShutOpening& opening) { return length_of(opening.way); });
        std::vector<ShutOpening> distinct;
        std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<Vec3>> places;
        for (ShutOpening& opening : found_) {
            std::vector<Vec3>& known =
                places[std::minmax(mesh_.island(opening.from.polygon), mesh_.island(opening.to.polygon))];
            if (std::ranges::any_of(known, [&](const Vec3& at) { return glm::distance(at, opening.at) < height_; }))
                continue;
            known.push_back(opening.at);
            distinct.push_back(std::move(opening));
        }
        return distinct;
    }

private:
    /// How a polygon with no shared ground is reached from the nearest that has some.
    struct Entrance {
        double distance = infinity;
        PolygonId before;
        const Edge* portal = nullptr;
    };

    [[nodiscard]] bool is_shared(PolygonId polygon) const { return !shared_[exact_.number(polygon)].empty(); }

    [[nodiscard]] MeshPoint nearest_shared(PolygonId polygon, Vec2 point) const {
        const auto nearest = std::ranges::min_element(
            shared_[exact_.number(polygon)], {},
            [&](const SharedGround& ground) { return distance_squared(ground.nearest_to(point), point); });
        return {nearest->polygon, exact_.on_ground(polygon, nearest->nearest_to(point))};
    }

    void spread_over_lost_ground() {
        using Entry = std::pair<double, PolygonId>;
        std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
        const auto leave = [&](PolygonId polygon) {
            const Entrance here = entered_[exact_.number(polygon)];
            for (const Edge& portal : exact_.edges(polygon)) {
                if (portal.is_wall() || is_shared(portal.neighbour)) continue;
                const Vec3 middle = middle_of(portal);
                const double distance = here.portal != nullptr
                                            ? here.distance + glm::distance(middle_of(*here.portal), middle)
                                            : glm::distance(nearest_shared(polygon, plan(middle)).point, middle);
                Entrance& there = entered_[exact_.number(portal.neighbour)];
                if (distance >= there.distance) continue;
                there = {distance, polygon, &portal};
                open.emplace(distance, portal.neighbour);
            }
        };
        exact_.for_each_polygon([&](PolygonId polygon) {
            if (is_shared(polygon)) leave(polygon);
        });
        while (!open.empty()) {
            const auto [distance, polygon] = open.top();
            open.pop();
            if (distance == entered_[exact_.number(polygon)].distance) leave(polygon);
        }
    }

    /// Appends the way from a portal of the polygon back to shared ground.
    MeshPoint walk_back(PolygonId polygon, const Edge* portal, ShutOpening& opening) const {
        for (;;) {
            opening.way.push_back(middle_of(*portal));
            if (const double width = glm::distance(portal->from.plan(), portal->to.plan());
                width < opening.mesh_width) {
                opening.mesh_width = width;
                opening.at = opening.way.back();
            }
            if (is_shared(polygon)) break;
            const Entrance& entrance = entered_[exact_.number(polygon)];
            polygon = entrance.before;
            portal = entrance.portal;
        }
        const MeshPoint end = nearest_shared(polygon, plan(opening.way.back()));
        opening.way.push_back(end.point);
        return end;
    }

    void find_across(PolygonId polygon, const Edge& portal) {
        const Entrance& here = entered_[exact_.number(polygon)];
        const Entrance& there = entered_[exact_.number(portal.neighbour)];
        const bool is_reached = is_shared(polygon) || here.portal != nullptr;
        if (!is_reached || here.before == portal.neighbour || there.before == polygon) return;
        ShutOpening opening;
        opening.from = walk_back(polygon, &portal, opening);
        std::ranges::reverse(opening.way);
        opening.way.pop_back();
        opening.to = walk_back(portal.neighbour, &portal, opening);
        keep_if_shut(std::move(opening));
    }

    /// Joins the polygon's pieces of shared ground into one, by the shortest ways.
    void find_within(PolygonId polygon) {
        const std::vector<SharedGround>& pieces = shared_[exact_.number(polygon)];
        DisjointSets groups(pieces.size());
        std::multimap<PolygonId, std::uint32_t> by_polygon;
        for (std::uint32_t i = 0; i < pieces.size(); ++i) by_polygon.emplace(pieces[i].polygon, i);
        for (std::uint32_t i = 0; i < pieces.size(); ++i) {
            groups.join(i, by_polygon.find(pieces[i].polygon)->second);
            for (const Edge& edge : mesh_.edges(pieces[i].polygon)) {
                if (const auto next = by_polygon.find(edge.neighbour); next != by_polygon.end())
                    groups.join(i, next->second);
            }
        }
        std::vector<std::tuple<double, std::uint32_t, std::uint32_t>> pairs;
        const auto ends_of = [&](std::uint32_t first, std::uint32_t second) {
            const Vec2 near = pieces[first].nearest_to(pieces[second].nearest_to(ring_middle(pieces[first].ring)));
            return std::pair(near, pieces[second].nearest_to(near));
        };
        for (std::uint32_t i = 0; i < pieces.size(); ++i) {
            for (std::uint32_t j = 0; j < i; ++j) {
                if (groups.find(i) == groups.find(j)) continue;
                const auto [from, to] = ends_of(i, j);
                pairs.emplace_back(distance_squared(from, to), i, j);
            }
        }
        std::ranges::sort(pairs);
        for (const auto& [distance, i, j] : pairs) {
            if (groups.find(i) == groups.find(j)) continue;
            groups.join(i, j);
            const auto [from, to] = ends_of(i, j);
            const std::vector way{exact_.on_ground(polygon, from), exact_.on_ground(polygon, to)};
            keep_if_shut({{pieces[i].polygon, way[0]},
                          {pieces[j].polygon, way[1]},
                          way,
                          exact_.on_ground(polygon, (from + to) / 2.0)});
        }
    }

    [[nodiscard]] bool has_way_round(const ShutOpening& opening) const {
        if (mesh_.island(opening.from.polygon) != mesh_.island(opening.to.polygon)) return false;
        const double reach = length_of(opening.way) + way_round_ * height_;
        std::set<PolygonId> met{opening.from.polygon};
        std::vector<PolygonId> waiting{opening.from.polygon};
        for (std::size_t i = 0; i < waiting.size() && !met.contains(opening.to.polygon); ++i) {
            for (const Edge& edge : mesh_.edges(waiting[i])) {
                if (edge.is_wall() || !is_near_segment(edge.from.plan(), edge.to.plan(), plan(opening.at), reach))
                    continue;
                if (met.insert(edge.neighbour).second) waiting.push_back(edge.neighbour);
            }
        }
        return met.contains(opening.to.polygon);
    }

    void keep_if_shut(ShutOpening opening) {
        if (!has_way_round(opening)) found_.push_back(std::move(opening));
    }

    const NavMesh& mesh_;
    const NavMesh& exact_;
    double height_;
    double way_round_;
    // By polygon of the exact mesh.
    std::vector<std::vector<SharedGround>> shared_;
    std::vector<Entrance> entered_;
    std::vector<ShutOpening> found_;
};

}  // namespace

std::vector<ShutOpening> shut_openings(const DiagnosisContext& tested, const DiagnosisContext& exact,
                                       double way_round) {
    return OpeningFinder(tested, exact, way_round).find();
}

std::vector<ShutOpening> openings_on_route(const DiagnosisContext& tested, const DiagnosisContext& exact,
                                           const Vec3& start, const Vec3& goal) {
    const NavMesh& mesh = *tested.baked.mesh;
    const std::optional<MeshPoint> from = nearest_point(mesh, start, infinity);
    const std::optional<MeshPoint> to = nearest_point(mesh, goal, infinity);
    if (!from || !to) return {};

    // Dijkstra's search over the islands. A link is an opening with no way, and costs nothing.
    std::vector<std::vector<ShutOpening>> exits(mesh.island_count());
    for (const Lane& lane : mesh.link_table().lanes) exits[mesh.island(lane.from)].push_back({{lane.from}, {lane.to}});
    for (ShutOpening opening : shut_openings(tested, exact)) {
        exits[mesh.island(opening.from.polygon)].push_back(opening);
        std::swap(opening.from, opening.to);
        std::ranges::reverse(opening.way);
        exits[mesh.island(opening.from.polygon)].push_back(std::move(opening));
    }
    const AgentType& agent = tested.agent();
    std::vector<std::pair<double, const ShutOpening*>> best(exits.size(), {infinity, nullptr});
    std::set<std::pair<double, std::uint32_t>> open{{0, mesh.island(from->polygon)}};
    best[mesh.island(from->polygon)].first = 0;
    while (!open.empty()) {
        const auto [cost, island] = open.extract(open.begin()).value();
        for (const ShutOpening& exit : exits[island]) {
            const double tightness = tested.cell_size() / (exit.mesh_width + 0.01);
            const double more = exit.way.empty() ? 0 : 1 + tightness + 0.1 * length_of(exit.way) / agent.height;
            const std::uint32_t next = mesh.island(exit.to.polygon);
            if (cost + more >= best[next].first) continue;
            open.erase({best[next].first, next});
            best[next] = {cost + more, &exit};
            open.emplace(cost + more, next);
        }
    }
    std::vector<ShutOpening> chain;
    for (const ShutOpening* last = best[mesh.island(to->polygon)].second; last != nullptr;
         last = best[mesh.island(last->from.polygon)].second) {
        if (!last->way.empty()) chain.insert(chain.begin(), *last);
    }
    return chain;
}

}  // namespace navscope
