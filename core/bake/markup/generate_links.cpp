#include "core/bake/markup/generate_links.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>

namespace navscope {
namespace {

/// A box that stands upright and points along `heading`, measured from `origin`: x along the heading, z across it.
struct UprightBox {
    Vec3 origin{0};
    Vec2 heading{0};
    Box extent;

    [[nodiscard]] Vec3 to_local(const Vec3& point) const {
        const Vec3 offset = point - origin;
        return {glm::dot(plan(offset), heading), offset.y, turn(heading, plan(offset))};
    }
    [[nodiscard]] Box bounds() const {
        Box box;
        for (const double along : {extent.min.x, extent.max.x}) {
            for (const double across : {extent.min.z, extent.max.z}) {
                const Vec2 offset = heading * along + Vec2{heading.y, -heading.x} * across;
                for (const double up : {extent.min.y, extent.max.y}) box.include(origin + Vec3{offset.x, up, offset.y});
            }
        }
        return box;
    }

    /// By separating axes: Akenine-Möller, "Fast 3D triangle-box overlap testing", 2001.
    [[nodiscard]] bool touches(const GridTriangle& triangle) const {
        std::array<Vec3, 3> corners{};
        for (std::size_t i = 0; i < 3; ++i) corners[i] = to_local(triangle.vertices[i].metres()) - extent.centre();
        const auto separates = [&](const Vec3& axis) {
            const auto [low, high] =
                std::minmax({glm::dot(axis, corners[0]), glm::dot(axis, corners[1]), glm::dot(axis, corners[2])});
            return std::max(low, -high) > glm::dot(glm::abs(axis), extent.size()) / 2;
        };
        for (const Vec3& axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
            if (separates(axis)) return false;
            for (std::size_t i = 0; i < 3; ++i) {
                if (separates(glm::cross(axis, corners[next_in_ring(i, 3)] - corners[i]))) return false;
            }
        }
        return !separates(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
    }
};

struct LinkCandidate {
    Vec3 from{0};
    Vec3 to{0};
    Link::Origin origin = Link::Origin::drop;
};

class LinkFinder {
public:
    LinkFinder(const NavMesh& mesh, const SolidSource& solids, const AgentType& agent, const BakeGrid& grid)
        : mesh_(mesh), solids_(solids), agent_(agent), grid_(grid), cell_(grid.cell * grid_unit) {}

    /// The nearest landing straight out from a point on a wall.
    [[nodiscard]] std::optional<LinkCandidate> find(const Vec3& from, Vec2 heading) const {
        // The mesh stops a radius short of both sides of a gap, and up to two cells more.
        const double nearest = 2 * agent_.radius;
        const double farthest = nearest + 4 * cell_ + agent_.jump_distance;
        const UprightBox reach{from,
                               heading,
                               {{nearest, -std::max(agent_.drop_height, agent_.step_height) - 0.01, 0},
                                {farthest, agent_.step_height + 0.01, 0}}};
        std::optional<Vec3> landing;
        double least = infinity;
        mesh_.for_each_polygon_in(reach.bounds(), [&](PolygonId polygon) {
            const std::optional<double> distance = entry(polygon, plan(from), heading, nearest, farthest);
            if (!distance) return;
            const Vec3 ground = mesh_.on_ground(polygon, plan(from) + heading * *distance);
            const double rise = ground.y - from.y;
            if (rise < reach.extent.min.y || rise > reach.extent.max.y) return;
            if (landing && std::pair(*distance, -ground.y) >= std::pair(least, -landing->y)) return;
            least = *distance;
            landing = ground;
        });
        if (!landing) return std::nullopt;

        const double rise = landing->y - from.y;
        const bool is_drop = rise < -agent_.step_height - 0.01 && least <= nearest + 4 * cell_;
        if ((!is_drop && agent_.jump_distance == 0) || !is_clear(from, heading, least, rise)) return std::nullopt;
        if (!is_drop && !is_over_gap(from, heading, least, rise)) return std::nullopt;
        return LinkCandidate{from, *landing, is_drop ? Link::Origin::drop : Link::Origin::jump};
    }

private:
    /// How far along the line it is first a little way inside the polygon.
    [[nodiscard]] std::optional<double> entry(PolygonId polygon, Vec2 origin, Vec2 heading, double enter,
                                              double leave) const {
        for (const Edge& edge : mesh_.edges(polygon)) {
            const double inside = side(edge.from.plan(), edge.to.plan(), origin);
            const double gain = turn(edge.to.plan() - edge.from.plan(), heading);
            if (gain > 0) enter = std::max(enter, -inside / gain);
            if (gain < 0) leave = std::min(leave, -inside / gain);
            if (gain == 0 && inside < 0) return std::nullopt;
        }
        return enter <= leave ? std::optional(std::min(enter + 0.01, leave)) : std::nullopt;
    }

    [[nodiscard]] bool is_empty(const UprightBox& box) const {
        return !solids_.any_triangle_near(box.bounds(), grid_,
                                          [&](const GridTriangle& triangle) { return box.touches(triangle); });
    }

    /// Straight across at the height of the higher end, then straight down. The box is the square within the agent's
    /// circle, and starts a step above the ground.
    [[nodiscard]] bool is_clear(const Vec3& from, Vec2 heading, double distance, double rise) const {
        const double half = std::max(agent_.radius - cell_ / 2, 0.0) * 0.7;
        const double feet = std::max(agent_.step_height, half * 1.5) + 0.01;
        const double head = std::max(agent_.height - 0.01, feet);
        const double level = std::max(rise, 0.0);
        return is_empty({from, heading, {{0, level + feet, -half}, {distance, level + head, half}}}) &&
               is_empty(
                   {from, heading, {{distance - half, rise + feet, -half}, {distance + half, level + head, half}}});
    }

    /// Whether there is a gap on the way, and none wider than the jump distance, measured on the triangles.
    [[nodiscard]] bool is_over_gap(const Vec3& from, Vec2 heading, double distance, double rise) const {
        const auto is_open = [&](double start, double width) {
            return is_empty({from,
                             heading,
                             {{start, std::min(rise, 0.0) - agent_.step_height, 0},
                              {start + width, std::max(rise, 0.0) + agent_.step_height, 0}}});
        };
        const double stride = cell_ / 4;
        bool has_gap = false;
        bool is_in_gap = false;
        for (int step = 0; step * stride < distance; ++step) {
            const bool was_in_gap = std::exchange(is_in_gap, is_open(step * stride, 0));
            if (!is_in_gap || was_in_gap) continue;
            double start = step * stride;
            for (int halvings = 1; halvings <= 5; ++halvings) {
                if (is_open(start - std::ldexp(stride, -halvings), 0)) start -= std::ldexp(stride, -halvings);
            }
            if (is_open(start, agent_.jump_distance + 0.005)) return false;
            has_gap = true;
        }
        return has_gap;
    }

    const NavMesh& mesh_;
    const SolidSource& solids_;
    const AgentType& agent_;
    const BakeGrid& grid_;
    double cell_;
};

/// Tries places along the wall, and makes one link of each run of like jumps.
void add_links_from(const NavMesh& mesh, PolygonId polygon, const Edge& wall, const LinkFinder& finder, double spacing,
                    std::vector<Link>& links) {
    const Vec2 along = wall.to.plan() - wall.from.plan();
    const Vec2 outward = glm::normalize(Vec2{-along.y, along.x});
    const int places = static_cast<int>(std::ceil(glm::length(along) / spacing));
    std::optional<LinkCandidate> first;
    LinkCandidate last;
    for (int place = 0; place <= places; ++place) {
        std::optional<LinkCandidate> jump;
        if (place < places)
            jump = finder.find(mesh.on_ground(polygon, wall.from.plan() + along * ((place + 0.5) / places)), outward);
        const bool is_like = first && jump && jump->origin == first->origin &&
                             glm::distance(jump->to - jump->from, first->to - first->from) < 0.2 &&
                             std::abs(jump->from.y - first->from.y) < 0.2;
        if (first && !is_like) {
            links.push_back({(first->from + last.from) * 0.5, (first->to + last.to) * 0.5, false,
                             glm::distance(plan(first->from), plan(last.from)), 1, first->origin});
        }
        if (!is_like) first = jump;
        if (jump) last = *jump;
    }
}

}  // namespace

std::vector<Link> generate_links(const NavMesh& mesh, const SolidSource& solids, const AgentType& agent,
                                 const BakeGrid& grid) {
    std::vector<Link> links;
    if (agent.drop_height == 0 && agent.jump_distance == 0) return links;
    const LinkFinder finder(mesh, solids, agent, grid);
    const double spacing = std::max({agent.radius, grid.cell * grid_unit, 0.2});
    mesh.for_each_polygon([&](PolygonId polygon) {
        for (const Edge& edge : mesh.edges(polygon)) {
            if (edge.is_wall()) add_links_from(mesh, polygon, edge, finder, spacing, links);
        }
    });
    // The order of a mesh's tiles depends on the edits that led to it.
    std::ranges::sort(links, {}, [](const Link& link) {
        return std::tuple(link.from.x, link.from.z, link.from.y, link.to.x, link.to.z);
    });
    return links;
}

}  // namespace navscope
