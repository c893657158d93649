#include "app/viewer/model/first_look.h"

#include <algorithm>
#include <functional>
#include <queue>
#include <utility>
#include <vector>

namespace navscope::viewer {
namespace {

/// A polygon's centre, which is in sight for any cut between its own height and `covered_at`.
struct Spot {
    PolygonId polygon;
    Vec3 point{0};
    double area = 0;
    double covered_at = infinity;

    [[nodiscard]] bool in_sight(double cut) const { return point.y < cut && cut <= covered_at; }
};

/// The island with the most walls. Area would favour roofs, and the floor of a box around the world.
std::uint32_t main_island(const NavMesh& mesh) {
    std::vector<std::ptrdiff_t> walls(mesh.island_count());
    mesh.for_each_polygon(
        [&](PolygonId id) { walls[mesh.island(id)] += std::ranges::count_if(mesh.edges(id), &Edge::is_wall); });
    return static_cast<std::uint32_t>(std::ranges::max_element(walls) - walls.begin());
}

std::vector<Spot> sample_island(const Level& level, const NavMesh& mesh, std::uint32_t island, const AgentType& agent,
                                const Vec3& forward) {
    constexpr std::size_t most_spots = 2000;
    std::vector<PolygonId> polygons;
    mesh.for_each_polygon([&](PolygonId id) {
        // Open ground far from any wall is the least of what there is to see.
        if (mesh.island(id) == island && std::ranges::any_of(mesh.edges(id), &Edge::is_wall)) polygons.push_back(id);
    });
    std::vector<Spot> spots;
    for (std::size_t i = 0; i < polygons.size(); i += 1 + polygons.size() / most_spots) {
        Spot spot{polygons[i], mesh.centre(polygons[i]), mesh.area(polygons[i])};
        const Ray to_camera{spot.point + Vec3{0, agent.height / 8, 0}, -forward};
        if (const auto hit = level.picker.pick(to_camera, {.sides = PickFilter::Sides::back})) {
            spot.covered_at = hit->point.y;
        }
        spots.push_back(spot);
    }
    return spots;
}

double best_cut(const std::vector<Spot>& spots, const AgentType& agent) {
    const auto area_in_sight = [&](double cut) {
        double area = 0;
        for (const Spot& spot : spots) area += spot.in_sight(cut) ? spot.area : 0;
        return area;
    };
    Box range;
    for (const Spot& spot : spots) range.include(spot.point);
    // A cut hides part of the level, so it has to be clearly better than none, and a lower one than a higher.
    double best = infinity;
    double to_beat = area_in_sight(infinity) * 1.2;
    constexpr int tries = 64;
    for (int i = tries; i >= 0; --i) {
        const double cut = range.min.y + range.size().y * i / tries + agent.height * 0.9;
        const double area = area_in_sight(cut);
        if (area <= to_beat) continue;
        best = cut;
        to_beat = area * 1.03;
    }
    return best;
}

Box home_box(const Level& level, const NavMesh& mesh, const std::vector<Spot>& spots, const AgentType& agent) {
    Box whole;
    for (const Spot& spot : spots) whole.include(mesh.bounds(spot.polygon));
    whole.max.y += agent.height;
    const auto width = [](const Box& box) { return glm::length(plan(box.size())); };

    // Where most walls are, which on a huge plane is far less than the plane.
    std::vector<Vec3> walls;
    for (const Spot& spot : spots) {
        for (const Edge& edge : mesh.edges(spot.polygon)) {
            if (edge.is_wall()) walls.push_back(edge.from.metres());
        }
    }
    Box busy;
    for (int axis = 0; axis < 3; ++axis) {
        std::ranges::sort(walls, {}, [axis](const Vec3& point) { return point[axis]; });
        const double low = walls[walls.size() / 5][axis];
        const double high = walls[walls.size() * 4 / 5][axis];
        busy.min[axis] = std::max(low - (high - low) / 2, whole.min[axis]);
        busy.max[axis] = std::min(high + (high - low) / 2, whole.max[axis]);
    }
    if (width(busy) < width(whole) / 4 && width(busy) > 10 * agent.height) return busy;

    if (width(level.bounds) < width(whole) * 1.25) {
        whole.include(Vec3{level.bounds.min.x, whole.min.y, level.bounds.min.z});
        whole.include(Vec3{level.bounds.max.x, whole.min.y, level.bounds.max.z});
    }
    return whole;
}

/// The candidate that is the longest walk from `origin`, going from polygon centre to polygon centre.
const Spot& farthest(const NavMesh& mesh, PolygonId origin, const std::vector<Spot>& candidates) {
    std::vector<double> walked(mesh.polygon_count(), infinity);
    using Entry = std::pair<double, PolygonId>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    open.emplace(0, origin);
    while (!open.empty()) {
        const auto [distance, polygon] = open.top();
        open.pop();
        if (walked[mesh.number(polygon)] != infinity) continue;
        walked[mesh.number(polygon)] = distance;
        for (const Edge& edge : mesh.edges(polygon)) {
            if (edge.is_wall() || walked[mesh.number(edge.neighbour)] != infinity) continue;
            const double step = glm::distance(mesh.bounds(polygon).centre(), mesh.bounds(edge.neighbour).centre());
            open.emplace(distance + step, edge.neighbour);
        }
    }
    return *std::ranges::max_element(candidates, {},
                                     [&](const Spot& spot) { return walked[mesh.number(spot.polygon)]; });
}

/// Narrows the spots to those that pass, unless fewer than two would be left.
void prefer(std::vector<Spot>& spots, const std::function<bool(const Spot&)>& passes) {
    if (std::ranges::count_if(spots, passes) >= 2) std::erase_if(spots, std::not_fn(passes));
}

}  // namespace

FirstLook first_look(const Level& level, const NavMesh& mesh, const AgentType& agent, const Vec3& forward) {
    if (mesh.polygon_count() == 0) return {.home = level.bounds};
    std::vector<Spot> spots = sample_island(level, mesh, main_island(mesh), agent, forward);
    if (spots.empty()) return {.home = level.bounds};

    FirstLook look{.home = home_box(level, mesh, spots, agent)};
    prefer(spots, [&](const Spot& spot) { return look.home.distance_squared(spot.point) == 0; });
    look.cut_height = best_cut(spots, agent);
    look.home.max.y = std::min(look.home.max.y, look.cut_height);

    prefer(spots, [&](const Spot& spot) { return spot.in_sight(look.cut_height); });
    prefer(spots, [&](const Spot& spot) { return spot.area > agent.height * agent.height; });
    const Spot& one_end = farthest(mesh, spots.front().polygon, spots);
    const Spot& other_end = farthest(mesh, one_end.polygon, spots);
    look.start = one_end.point;
    look.goal = other_end.point;
    if (one_end.polygon == other_end.polygon) {
        const Vec3 corner = mesh.edges(one_end.polygon).front().from.metres();
        look.start = mesh.on_ground(one_end.polygon, plan(glm::mix(one_end.point, corner, 0.7)));
    }
    // Left to right, as one reads.
    if (look.start->x > look.goal->x) std::swap(look.start, look.goal);
    return look;
}

}  // namespace navscope::viewer
