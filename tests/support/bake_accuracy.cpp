#include "tests/support/bake_accuracy.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>

#include <fmt/format.h>

#include "core/bake/engine_presets.h"
#include "core/base/random.h"

namespace navscope {
namespace {

using Corners3 = std::array<Vec3, 3>;

/// Draws items in proportion to their weights.
template <class Item>
class WeightedItems {
public:
    void add(const Item& item, double weight) {
        if (weight <= 0) return;
        items_.push_back(item);
        totals_.push_back(weight + (totals_.empty() ? 0 : totals_.back()));
    }
    [[nodiscard]] bool empty() const { return items_.empty(); }
    [[nodiscard]] const Item& draw(Random& random) const {
        return items_[std::ranges::lower_bound(totals_, random.between(0, totals_.back())) - totals_.begin()];
    }

private:
    std::vector<Item> items_;
    std::vector<double> totals_;
};

double area_from_above(const Corners3& corners) {
    return std::abs(side(plan(corners[0]), plan(corners[1]), plan(corners[2]))) / 2;
}

Vec3 random_point_in(const Corners3& corners, Random& random) {
    const double outward = std::sqrt(random.between(0, 1));
    return glm::mix(corners[0], glm::mix(corners[1], corners[2], random.between(0, 1)), outward);
}

/// The point of a triangle that is nearest seen from above.
Vec3 nearest_from_above(const Corners3& corners, Vec2 point) {
    const auto& [a, b, c] = corners;
    const Vec3 weights{side(plan(b), plan(c), point), side(plan(c), plan(a), point), side(plan(a), plan(b), point)};
    const auto [least, most] = std::minmax({weights.x, weights.y, weights.z});
    if (least > 0 || most < 0)
        return {point.x, glm::dot(weights, Vec3{a.y, b.y, c.y}) / (weights.x + weights.y + weights.z), point.y};
    Vec3 nearest = a;
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3& to = corners[(i + 1) % 3];
        const Vec3 on_edge = glm::mix(corners[i], to, nearest_fraction(plan(corners[i]), plan(to), point));
        if (distance_squared(plan(on_edge), point) < distance_squared(plan(nearest), point)) nearest = on_edge;
    }
    return nearest;
}

double share_of(std::size_t part, std::size_t whole) {
    return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

AccuracySample sample_at(const BodyOracle& oracle, const Vec3& point, double largest_offset) {
    const AgentType& agent = oracle.agent();
    const auto with_rays = [&](int rays) {
        return oracle.clearance(point, agent.radius + largest_offset, mesh_height_tolerance(agent), rays);
    };
    BodyClearance clearance = with_rays(48);
    // An edge that is seen nearly end on, such as the side of a ramp, may lie between two rays.
    if (clearance.distance > agent.radius + 0.015) clearance = with_rays(720);
    return {point, clearance, clearance.distance - agent.radius};
}

/// How many of the level's faces lie on each other at a point. Each of them may be drawn, so each counts for less.
int coincident_faces(const BodyOracle& oracle, const Vec3& point) {
    int count = 0;
    oracle.for_each_face_in(Box::around(point, 0.002), [&](const BodyOracle::Face& face) {
        const Vec3 nearest = nearest_from_above(face.corners, plan(point));
        if (face.may_be_ground() && plan(nearest) == plan(point) && std::abs(nearest.y - point.y) <= 0.002) ++count;
    });
    return std::max(count, 1);
}

void measure_ground(const BodyOracle& oracle, const std::vector<Corners3>& mesh, const AccuracySampling& sampling,
                    BakeAccuracy& accuracy) {
    std::vector<Box> boxes(mesh.size());
    for (std::size_t i = 0; i < mesh.size(); ++i) {
        for (const Vec3& corner : mesh[i]) boxes[i].include(corner);
    }
    const BoxTree tree(boxes);
    const auto mesh_covers = [&](const Vec3& point) {
        const Vec3 reach{1e-4, mesh_height_tolerance(oracle.agent()), 1e-4};
        bool found = false;
        tree.overlapping({point - reach, point + reach}, [&](std::uint32_t index) {
            const Vec3 offset = nearest_from_above(mesh[index], plan(point)) - point;
            found |= glm::length(plan(offset)) <= reach.x && std::abs(offset.y) <= reach.y;
        });
        return found;
    };
    WeightedItems<const Corners3*> faces;
    for (const BodyOracle::Face& face : oracle.faces()) {
        if (face.may_be_ground()) faces.add(&face.corners, area_from_above(face.corners));
    }
    Random random(sampling.seed);
    std::size_t fitting = 0;
    for (int i = 0; i < sampling.ground_samples && !faces.empty(); ++i) {
        const Vec3 point = random_point_in(*faces.draw(random), random);
        if (random.below(coincident_faces(oracle, point)) != 0 || !oracle.ground_near(point, 0.002)) continue;
        const bool covered = mesh_covers(point);
        const AccuracySample sample = sample_at(oracle, point, covered ? 0 : sampling.largest_offset);
        if (sample.offset < 0) continue;
        ++fitting;
        if (!covered) accuracy.missed.push_back(sample);
    }
    accuracy.found = 1 - share_of(accuracy.missed.size(), fitting);
    std::ranges::stable_sort(accuracy.missed, std::greater(), &AccuracySample::offset);
}

void measure_border(const BodyOracle& oracle, const std::vector<MeasuredPolygon>& mesh,
                    const AccuracySampling& sampling, BakeAccuracy& accuracy) {
    struct Wall {
        const MeasuredPolygon* polygon;
        std::array<Vec2, 2> ends;
    };
    WeightedItems<Wall> walls;
    for (const MeasuredPolygon& polygon : mesh) {
        for (const auto& ends : polygon.walls) walls.add({&polygon, ends}, glm::distance(ends[0], ends[1]));
    }
    Random random(sampling.seed + 1);
    std::vector<AccuracySample>& border = accuracy.border;
    for (int i = 0; i < sampling.border_samples && !walls.empty(); ++i) {
        const auto& [polygon, ends] = walls.draw(random);
        const Vec2 point = glm::mix(ends[0], ends[1], random.between(0, 1));
        const Corners3& under = *std::ranges::min_element(polygon->triangles, {}, [&](const Corners3& triangle) {
            return distance_squared(plan(nearest_from_above(triangle, point)), point);
        });
        border.push_back(
            sample_at(oracle, {point.x, nearest_from_above(under, point).y, point.y}, sampling.largest_offset));
    }
    if (border.empty()) return;
    std::ranges::stable_sort(border, {}, &AccuracySample::offset);
    const auto share_with = [&](auto&& test) {
        return share_of(std::ranges::count_if(border, test, &AccuracySample::offset), border.size());
    };
    accuracy.too_near = share_with([](double offset) { return offset < -0.01; });
    accuracy.too_far = share_with([](double offset) { return offset > 0.02; });
    accuracy.median_offset = border[border.size() / 2].offset;
}

void measure_mesh(const BodyOracle& oracle, const std::vector<Corners3>& mesh, const AccuracySampling& sampling,
                  BakeAccuracy& accuracy) {
    WeightedItems<const Corners3*> triangles;
    for (const Corners3& triangle : mesh) triangles.add(&triangle, area_from_above(triangle));
    Random random(sampling.seed + 2);
    for (int i = 0; i < sampling.mesh_samples && !triangles.empty(); ++i) {
        const AccuracySample sample = sample_at(oracle, random_point_in(*triangles.draw(random), random), 0);
        if (sample.offset < -0.01) accuracy.unfit_mesh.push_back(sample);
    }
    accuracy.unfit = share_of(accuracy.unfit_mesh.size(), sampling.mesh_samples);
    std::ranges::stable_sort(accuracy.unfit_mesh, {}, &AccuracySample::offset);
}

}  // namespace

std::vector<MeasuredPolygon> measured_polygons(const NavMesh& mesh) {
    std::vector<MeasuredPolygon> polygons;
    mesh.for_each_polygon([&](PolygonId id) {
        MeasuredPolygon& polygon = polygons.emplace_back();
        const auto& vertices = mesh.tile(id).base().vertices;
        for (const auto& [a, b, c] : mesh.triangles(id))
            polygon.triangles.push_back({vertices[a].metres(), vertices[b].metres(), vertices[c].metres()});
        for (const Edge& edge : mesh.edges(id)) {
            if (edge.is_wall()) polygon.walls.push_back({edge.from.plan(), edge.to.plan()});
        }
    });
    return polygons;
}

std::string describe(const AccuracySample& sample) {
    const auto& [point, clearance, offset] = sample;
    return fmt::format("{:+.1f} cm at {:.4f},{:.4f},{:.4f}: {}{} at {:.4f},{:.4f},{:.4f}", 100 * offset, point.x,
                       point.y, point.z, name_of(clearance.stop), clearance.straight ? " (straight)" : "",
                       clearance.at.x, clearance.at.y, clearance.at.z);
}

double mesh_height_tolerance(const AgentType& agent) {
    return agent.step_height + effective_settings({}, {}).height_error;
}

BakeAccuracy measure_accuracy(const BodyOracle& oracle, const std::vector<MeasuredPolygon>& mesh,
                              const AccuracySampling& sampling) {
    std::vector<Corners3> triangles;
    for (const MeasuredPolygon& polygon : mesh)
        triangles.insert(triangles.end(), polygon.triangles.begin(), polygon.triangles.end());
    BakeAccuracy accuracy;
    measure_ground(oracle, triangles, sampling, accuracy);
    measure_border(oracle, mesh, sampling, accuracy);
    measure_mesh(oracle, triangles, sampling, accuracy);
    return accuracy;
}

}  // namespace navscope
