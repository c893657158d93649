#include "tests/support/cost_oracle.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/mesh/locate.h"
#include "core/search/path_finder.h"
#include "tests/support/level_builder.h"
#include "tests/support/search_accuracy.h"

namespace navscope {

CostOracle::CostOracle(const NavMesh& mesh, const AreaCosts& costs, double spacing)
    : mesh_(mesh), costs_(costs), points_around_(mesh.polygon_count()) {
    mesh.for_each_polygon([&](PolygonId polygon) {
        for (const Edge& edge : mesh.edges(polygon)) {
            if (edge.is_wall() || edge.neighbour < polygon) continue;
            const double steps = std::ceil(glm::distance(edge.from.plan(), edge.to.plan()) / spacing);
            for (int step = 0; step <= steps; ++step) {
                for (const PolygonId side : {polygon, edge.neighbour})
                    points_around_[mesh.number(side)].push_back(count_of(points_));
                points_.push_back(
                    {glm::mix(edge.from.plan(), edge.to.plan(), step / steps), {polygon, edge.neighbour}});
            }
        }
    });
    for (const Lane& lane : mesh.link_table().lanes) {
        const double steps = std::max(std::ceil(glm::distance(lane.take_off[0], lane.take_off[1]) / spacing), 1.0);
        for (int step = 0; step <= steps; ++step) {
            const double share = step / steps;
            points_around_[mesh.number(lane.from)].push_back(count_of(points_));
            points_.push_back(
                {plan(lane.take_off_at(share)), {lane.to, lane.to}, plan(lane.landing_at(share)), lane.cost_at(share)});
        }
    }
}

double CostOracle::cheapest(const MeshPoint& from, const MeshPoint& to) const {
    std::vector<double> least(points_.size(), infinity);
    std::set<std::pair<double, std::uint32_t>> open;
    double best = infinity;
    const auto cross = [&](PolygonId polygon, Vec2 place, double so_far) {
        if (!costs_.allows(mesh_.area_id(polygon))) return;
        const double cost = costs_.costs[mesh_.area_id(polygon)];
        if (polygon == to.polygon) best = std::min(best, so_far + cost * glm::distance(place, plan(to.point)));
        for (const std::uint32_t next : points_around_[mesh_.number(polygon)]) {
            const double total = so_far + cost * glm::distance(place, points_[next].place);
            if (total >= least[next]) continue;
            open.erase({least[next], next});
            open.emplace(least[next] = total, next);
        }
    };
    cross(from.polygon, plan(from.point), 0);
    while (!open.empty() && open.begin()->first < best) {
        const auto [so_far, number] = open.extract(open.begin()).value();
        const Point& point = points_[number];
        for (const PolygonId polygon : point.polygons) cross(polygon, point.onward, so_far + point.link_cost);
    }
    return best;
}

std::vector<double> excess_with_area_costs(int seed) {
    Random random(seed);
    LevelBuilder level({random.between(0, 90)});
    level.floor({0, 0}, {30, 30});
    AreaCosts costs;
    for (AreaId area = 1; area <= 6; ++area) {
        const Vec2 low{random.between(0, 24), random.between(0, 24)};
        level.volume(area, low, low + Vec2{random.between(2, 12), random.between(2, 12)});
        costs.costs[area] = 0.5 * std::pow(16, random.between(0, 1));
        const Vec3 wall{random.between(2, 24), 0, random.between(2, 28)};
        level.box(wall, wall + Vec3{random.between(1, 6), 3, 0.5}, random.between(0, 180));
    }
    const SearchWorkload workload = random_workload(level.baked(), 10);
    const NavMesh& mesh = *workload.mesh;
    const CostOracle oracle(mesh, costs, 0.25);
    PathFinder finder;
    std::vector<double> percents;
    for (PathQuery query : workload.queries) {
        query.areas = costs;
        const double least =
            oracle.cheapest(nearest_point(mesh, query.start, 1).value(), nearest_point(mesh, query.goal, 1).value());
        percents.push_back(100 * (finder.find(mesh, query).cost / least - 1));
    }
    return percents;
}

}  // namespace navscope
