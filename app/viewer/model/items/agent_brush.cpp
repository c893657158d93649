#include "app/viewer/model/items/agent_brush.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "app/viewer/model/items/item_shapes.h"
#include "core/base/random.h"
#include "core/mesh/locate.h"

namespace navscope::viewer {
namespace {

/// A row and a column.
using Site = std::pair<int, int>;

class Lattice {
public:
    explicit Lattice(double agent_radius) : spacing_(std::max(3 * agent_radius, 0.6)) {}

    [[nodiscard]] double spacing() const { return spacing_; }
    [[nodiscard]] Site site_near(Vec2 point) const {
        return {static_cast<int>(std::lround(point.y / spacing_)), static_cast<int>(std::lround(point.x / spacing_))};
    }
    /// Out of line by less than would let two agents touch.
    [[nodiscard]] Vec2 place_of(Site site) const {
        Random random(static_cast<std::uint64_t>(site.first) * 1'000'003 + static_cast<std::uint64_t>(site.second));
        const Vec2 stray{random.between(-0.15, 0.15), random.between(-0.15, 0.15)};
        return (Vec2{site.second + (site.first % 2 == 0 ? -0.25 : 0.25), site.first} + stray) * spacing_;
    }

private:
    double spacing_;
};

template <class Visit>
void for_each_site(Site middle, int reach, Visit visit) {
    for (int row = -reach; row <= reach; ++row) {
        for (int column = -reach; column <= reach; ++column) visit(Site{middle.first + row, middle.second + column});
    }
}

}  // namespace

std::vector<Vec3> places_under_brush(const NavMesh& mesh, const AgentType& agent, const MeshPoint& centre,
                                     double radius, std::span<const NamedAgent> present) {
    const Lattice lattice(agent.radius);
    const double storey = agent.height * 0.9;
    std::set<Site> taken;
    for (const NamedAgent& other : present) {
        const Vec3 offset = other.position - centre.point;
        if (std::abs(offset.y) > storey + 0.01 || glm::length(plan(offset)) > radius + lattice.spacing()) continue;
        for_each_site(lattice.site_near(plan(other.position)), 1, [&](Site site) {
            const bool crowded = glm::distance(lattice.place_of(site), plan(other.position)) < lattice.spacing() * 0.68;
            if (crowded) taken.insert(site);
        });
    }

    std::vector<Vec3> places;
    const std::uint32_t island = mesh.island(centre.polygon);
    for_each_site(
        lattice.site_near(plan(centre.point)), static_cast<int>(radius / lattice.spacing()) + 1, [&](Site site) {
            const Vec2 place = lattice.place_of(site);
            if (glm::distance(place, plan(centre.point)) > radius || taken.contains(site)) return;
            const std::optional<MeshPoint> ground = nearest_point(
                mesh, {place.x, centre.point.y, place.y}, storey,
                [&](PolygonId polygon) { return mesh.island(polygon) == island && mesh.contains(polygon, place); });
            if (ground) places.push_back(rounded(ground->point));
        });
    return places;
}

}  // namespace navscope::viewer
