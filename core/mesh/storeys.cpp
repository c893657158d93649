#include "core/mesh/storeys.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <set>

#include <glm/geometric.hpp>

namespace navscope {
namespace {

/// A floor has at least this share of the flat mesh of the busiest floor.
constexpr double least_floor_share = 0.06;
/// In heights of the agent: how far apart two floors are at least, and how much a floor's own height may vary.
constexpr double least_storey_gap = 1.1;
constexpr double floor_thickness = 0.12;
/// Ground that rises by less than this for a metre is flat. Other ground counts for little.
constexpr double flat_gradient = 0.06;
constexpr double weight_of_slopes = 0.02;

/// How much mesh there is at each height.
class HeightProfile {
public:
    struct Layer {
        double height = 0;
        double area = 0;
        double weight = 0;
        bool is_flat = false;
    };

    explicit HeightProfile(const NavMesh& mesh) {
        // Walls tell what matters better than area, which favours roofs and the floor of a box around the world.
        std::vector<double> borders(mesh.island_count());
        mesh.for_each_polygon([&](PolygonId id) {
            for (const Edge& edge : mesh.edges(id))
                borders[mesh.island(id)] += edge.is_wall() ? glm::distance(edge.from.plan(), edge.to.plan()) : 0;
        });
        mesh.for_each_polygon([&](PolygonId id) {
            constexpr double widest_room = 6;
            const std::uint32_t island = mesh.island(id);
            add(mesh, id, std::min(1.0, widest_room * borders[island] / mesh.island_area(island)));
        });
        std::ranges::sort(layers_, {}, &Layer::height);
        for (const Layer& layer : layers_) weight_below_.push_back(weight_below_.back() + layer.weight);
    }

    [[nodiscard]] const std::vector<Layer>& layers() const { return layers_; }

    [[nodiscard]] double weight_between(double low, double high) const {
        const auto below = [&](double height) {
            return weight_below_[std::ranges::lower_bound(layers_, height, {}, &Layer::height) - layers_.begin()];
        };
        return below(high) - below(low);
    }

private:
    void add(const NavMesh& mesh, PolygonId polygon, double importance) {
        const std::vector<GridVertex>& vertices = mesh.tile(polygon).base().vertices;
        for (const Triangle& triangle : mesh.triangles(polygon)) {
            const Vec3 a = vertices[triangle[0]].metres();
            const Vec3 b = vertices[triangle[1]].metres();
            const Vec3 c = vertices[triangle[2]].metres();
            const Vec3 normal = glm::cross(b - a, c - a);
            const double area = std::abs(normal.y) / 2;
            const bool is_flat = glm::length(plan(normal)) <= flat_gradient * std::abs(normal.y);
            layers_.push_back(
                {(a.y + b.y + c.y) / 3, area, area * importance * (is_flat ? 1 : weight_of_slopes), is_flat});
        }
    }

    std::vector<Layer> layers_;
    std::vector<double> weight_below_{0};
};

std::set<double> floor_heights(const HeightProfile& profile, double agent_height) {
    const double slack = floor_thickness * agent_height;
    using Layer = HeightProfile::Layer;
    const std::vector<Layer>& layers = profile.layers();
    if (layers.empty()) return {};
    // The weight near each flat layer, and its height.
    std::vector<std::array<double, 2>> peaks;
    for (const Layer& layer : layers) {
        if (layer.is_flat)
            peaks.push_back({profile.weight_between(layer.height - slack, layer.height + slack), layer.height});
    }
    if (peaks.empty()) return {layers.front().height};
    std::ranges::sort(peaks, std::greater());

    std::set<double> floors;
    for (const auto& [near, height] : peaks) {
        if (near < least_floor_share * peaks.front()[0]) break;
        const auto above = floors.lower_bound(height - least_storey_gap * agent_height);
        if (above != floors.end() && *above <= height + least_storey_gap * agent_height) continue;
        // A floor has the height of its main part.
        const auto low = std::ranges::lower_bound(layers, height - slack, {}, &Layer::height);
        const auto high = std::ranges::upper_bound(layers, height + slack, {}, &Layer::height);
        floors.insert(std::ranges::max_element(low, high, {}, &Layer::weight)->height);
    }
    return floors;
}

/// `next` is the floor above, or infinity.
double cut_over(const HeightProfile& profile, double floor, double next, double agent_height) {
    const double highest = std::min(next - 0.25 * agent_height, profile.layers().back().height + agent_height);
    const double own = profile.weight_between(floor - agent_height / 2, highest);
    // The lowest cut that shows nearly all of the storey, and does not graze a floor.
    double best = floor + 0.8 * agent_height;
    double least = infinity;
    for (int step = 0; step < 400; ++step) {
        const double cut = floor + (0.8 + 0.1 * step) * agent_height;
        if (cut > highest) break;
        const double grazed = profile.weight_between(cut - 0.2 * agent_height, cut + 0.1 * agent_height);
        const double hidden = profile.weight_between(cut, highest);
        const double cost = (4 * grazed + hidden) / own + 0.002 * step;
        if (cost < least) best = cut;
        least = std::min(least, cost);
    }
    return best;
}

}  // namespace

std::vector<Storey> find_storeys(const NavMesh& mesh, double agent_height) {
    const HeightProfile profile(mesh);
    std::vector<Storey> storeys;
    for (const double floor : floor_heights(profile, agent_height))
        storeys.push_back({.floor = floor, .bottom = storeys.empty() ? -infinity : floor - 0.25 * agent_height});
    for (std::size_t index = 0; index < storeys.size(); ++index) {
        const double next = index + 1 < storeys.size() ? storeys[index + 1].floor : infinity;
        storeys[index].cut = cut_over(profile, storeys[index].floor, next, agent_height);
    }
    for (const HeightProfile::Layer& layer : profile.layers())
        storeys[storey_at(storeys, layer.height)].area += layer.area;
    return storeys;
}

std::size_t storey_at(std::span<const Storey> storeys, double height) {
    return std::ranges::upper_bound(storeys.subspan(1), height, {}, &Storey::bottom) - storeys.begin() - 1;
}

}  // namespace navscope
