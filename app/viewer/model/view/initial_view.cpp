#include "app/viewer/model/view/initial_view.h"

#include <algorithm>
#include <functional>
#include <queue>
#include <ranges>
#include <utility>
#include <vector>

namespace navscope::viewer {
namespace {

/// A polygon's centre, which is in sight for any cut between its own height and `covered_at`.
struct Sample {
    PolygonId polygon;
    Vec3 point{0};
    double area = 0;
    double covered_at = infinity;

    [[nodiscard]] bool in_sight(double cut) const { return point.y < cut && cut <= covered_at; }
};

double width_of(const Box& box) {
    return glm::length(plan(box.size()));
}

/// By island. Walls tell what matters better than area, which favours roofs and the floor of a box around the world.
std::vector<std::ptrdiff_t> count_walls(const NavMesh& mesh) {
    std::vector<std::ptrdiff_t> walls(mesh.island_count());
    mesh.for_each_polygon(
        [&](PolygonId id) { walls[mesh.island(id)] += std::ranges::count_if(mesh.edges(id), &Edge::is_wall); });
    return walls;
}

/// From the islands that matter. Open ground far from any wall is the least of what there is to see.
std::vector<Sample> sample_polygons(const Level& level, const NavMesh& mesh, const std::vector<std::ptrdiff_t>& walls,
                                    const AgentType& agent, const Vec3& forward) {
    constexpr std::size_t most_spots = 2000;
    const std::ptrdiff_t enough_walls = std::ranges::max(walls) / 5;
    std::vector<PolygonId> polygons;
    mesh.for_each_polygon([&](PolygonId id) {
        if (walls[mesh.island(id)] >= enough_walls && std::ranges::any_of(mesh.edges(id), &Edge::is_wall))
            polygons.push_back(id);
    });
    std::vector<Sample> samples;
    for (std::size_t i = 0; i < polygons.size(); i += 1 + polygons.size() / most_spots) {
        Sample sample{polygons[i], mesh.centre(polygons[i]), mesh.area(polygons[i])};
        const Ray to_camera{sample.point + Vec3{0, agent.height / 8, 0}, -forward};
        if (const auto hit = level.picker.pick(to_camera, {.sides = PickFilter::Sides::back})) {
            sample.covered_at = hit->point.y;
        }
        samples.push_back(sample);
    }
    return samples;
}

double best_cut(const NavMesh& mesh, const std::vector<Sample>& samples, std::span<const Storey> storeys) {
    const auto area_in_sight = [&](double cut) {
        double area = 0;
        for (const Sample& sample : samples) area += sample.in_sight(cut) ? sample.area : 0;
        return area;
    };
    double whole_area = 0;
    for (const Sample& sample : samples) whole_area += sample.area;

    // A cut hides part of the level, so it has to be clearly better than none, and a lower one than a higher.
    double best = infinity;
    double to_beat = area_in_sight(infinity) * 1.1;
    for (const Storey& storey : std::views::reverse(storeys)) {
        const double cut = storey.cut;
        const double area = area_in_sight(cut);
        if (area <= to_beat) continue;
        best = cut;
        to_beat = area * 1.03;
    }
    // A level that is mostly in sight as it is should not lose whole storeys.
    std::uint32_t lost = 0;
    mesh.for_each_polygon([&](PolygonId id) { lost += mesh.bounds(id).min.y > best ? 1 : 0; });
    const bool mostly_in_sight = area_in_sight(infinity) > 0.6 * whole_area;
    return mostly_in_sight && lost > mesh.polygon_count() / 5 ? infinity : best;
}

/// The box of the samples, or where most of them are if that is far smaller, as on a huge plane.
Box busy_box(std::vector<Sample> samples, const AgentType& agent) {
    Box whole;
    for (const Sample& sample : samples) whole.include(sample.point);
    Box busy = whole;
    for (const int axis : {0, 2}) {
        std::ranges::sort(samples, {}, [axis](const Sample& sample) { return sample.point[axis]; });
        const double low = samples[samples.size() * 3 / 10].point[axis];
        const double high = samples[samples.size() * 7 / 10].point[axis];
        busy.min[axis] = low - (high - low);
        busy.max[axis] = high + (high - low);
    }
    return width_of(busy) < width_of(whole) / 4 && width_of(busy) > 10 * agent.height ? busy : whole;
}

/// The whole level if it is little more than the samples, and otherwise the polygons of the samples.
std::vector<Vec3> home_points(const Level& level, const NavMesh& mesh, const std::vector<Sample>& samples, double cut) {
    constexpr std::size_t most_vertices = 4000;
    std::vector<Vec3> points;
    Box box;
    for (const Sample& sample : samples) {
        box.include(mesh.bounds(sample.polygon));
        for (const Edge& edge : mesh.edges(sample.polygon)) points.push_back(edge.from.metres());
    }
    if (glm::length(level.bounds.size()) < glm::length(box.size()) * 1.25) {
        const std::vector<SceneTriangle>& triangles = level.scene.triangles;
        for (std::size_t i = 0; i < triangles.size(); i += 1 + triangles.size() / most_vertices) {
            points.push_back(level.scene.corners(triangles[i])[i % 3]);
        }
    }
    for (Vec3& point : points) point.y = std::min(point.y, cut);
    return points;
}

/// The candidate that is the longest walk from `origin`, going from polygon centre to polygon centre.
const Sample& farthest(const NavMesh& mesh, PolygonId origin, const std::vector<Sample>& candidates) {
    // A path over stairs shows more of a level than one across a floor.
    constexpr double climb_weight = 4;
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
            const Vec3 step = mesh.bounds(polygon).centre() - mesh.bounds(edge.neighbour).centre();
            open.emplace(distance + glm::length(plan(step)) + climb_weight * std::abs(step.y), edge.neighbour);
        }
    }
    return *std::ranges::max_element(candidates, {},
                                     [&](const Sample& sample) { return walked[mesh.number(sample.polygon)]; });
}

/// Narrows the samples to those that pass, unless fewer than two would be left.
void prefer(std::vector<Sample>& samples, const std::function<bool(const Sample&)>& passes) {
    if (std::ranges::count_if(samples, passes) >= 2) std::erase_if(samples, std::not_fn(passes));
}

}  // namespace

InitialView initial_view(const Level& level, const NavMesh& mesh, std::span<const Storey> storeys,
                         const AgentType& agent, const Vec3& forward) {
    const std::vector<std::ptrdiff_t> walls = count_walls(mesh);
    std::vector<Sample> samples = sample_polygons(level, mesh, walls, agent, forward);
    prefer(samples, [busy = busy_box(samples, agent)](const Sample& sample) {
        return busy.distance_squared(sample.point) == 0;
    });
    InitialView look{.cut_height = best_cut(mesh, samples, storeys)};
    look.home = home_points(level, mesh, samples, look.cut_height);

    const auto island_of = [&](const Sample& sample) { return mesh.island(sample.polygon); };
    prefer(samples, [&](const Sample& sample) { return sample.in_sight(look.cut_height); });
    const std::uint32_t island =
        island_of(std::ranges::max(samples, {}, [&](const Sample& sample) { return walls[island_of(sample)]; }));
    std::erase_if(samples, [&](const Sample& sample) { return island_of(sample) != island; });
    prefer(samples, [&](const Sample& sample) { return sample.area > agent.height * agent.height; });
    const Sample& one_end = farthest(mesh, samples.front().polygon, samples);
    const Sample& other_end = farthest(mesh, one_end.polygon, samples);
    look.start = one_end.point;
    look.goal = other_end.point;
    if (one_end.polygon == other_end.polygon) {
        const Vec3 corner = mesh.edges(one_end.polygon).front().from.metres();
        look.start = mesh.on_ground(one_end.polygon, plan(glm::mix(one_end.point, corner, 0.7)));
    }
    // Left to right, as one reads.
    if (look.start.x > look.goal.x) std::swap(look.start, look.goal);
    return look;
}

}  // namespace navscope::viewer
