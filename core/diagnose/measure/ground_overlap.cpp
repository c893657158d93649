#include "core/diagnose/measure/ground_overlap.h"

#include <cmath>
#include <span>

#include "core/geometry/clip.h"

namespace navscope {
namespace {

/// A piece that is on average thinner than this many metres comes of rounding to the grid.
constexpr double thinnest_piece = 0.001;

/// Returns the part of the ring within the polygon, and puts the rest in `outside`.
PlanRing split_by(PlanRing ring, std::span<const Edge> edges, std::vector<PlanRing>& outside) {
    PlanRing part;
    for (const Edge& edge : edges) {
        clip_to_left(ring, edge.to.plan(), edge.from.plan(), part);
        if (is_substantial(part)) outside.push_back(part);
        clip_to_left(ring, edge.from.plan(), edge.to.plan(), part);
        std::swap(ring, part);
    }
    return ring;
}

}  // namespace

double ring_area(const PlanRing& ring) {
    double doubled = 0;
    for (std::size_t i = 2; i < ring.size(); ++i) doubled += side(ring[0], ring[i - 1], ring[i]);
    return doubled / 2;
}

bool is_substantial(const PlanRing& ring) {
    double perimeter = 0;
    for (std::size_t i = 0; i < ring.size(); ++i)
        perimeter += glm::distance(ring[i], ring[next_in_ring(i, ring.size())]);
    return 2 * ring_area(ring) > thinnest_piece * perimeter;
}

Vec2 ring_middle(const PlanRing& ring) {
    Vec2 sum{0};
    for (const Vec2 point : ring) sum += point - ring.front();
    return ring.front() + sum / static_cast<double>(ring.size());
}

PlanRing ring_of(const NavMesh& mesh, PolygonId polygon) {
    PlanRing ring;
    for (const Edge& edge : mesh.edges(polygon)) ring.push_back(edge.from.plan());
    return ring;
}

std::vector<PlanRing> ground_not_in(const NavMesh& own, PolygonId polygon, const NavMesh& other, double reach,
                                    const std::function<void(PolygonId, const PlanRing&)>& shared) {
    std::vector<PlanRing> left{ring_of(own, polygon)};
    const Vec3 rise{0, reach, 0};
    other.for_each_polygon_in({own.bounds(polygon).min - rise, own.bounds(polygon).max + rise}, [&](PolygonId over) {
        const auto gap = [&](Vec2 point) {
            return std::abs(own.on_ground(polygon, point).y - other.on_ground(over, point).y);
        };
        std::vector<PlanRing> rest;
        for (PlanRing& ring : left) {
            const std::size_t known = rest.size();
            const PlanRing both = split_by(ring, other.edges(over), rest);
            if (ring_area(both) <= 1e-9 || gap(ring_middle(both)) > reach) {
                rest.resize(known);
                rest.push_back(std::move(ring));
            } else if (is_substantial(both)) {
                shared(over, both);
            }
        }
        left = std::move(rest);
    });
    return left;
}

}  // namespace navscope
