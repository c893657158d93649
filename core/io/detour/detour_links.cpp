#include "core/io/detour/detour_links.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "core/geometry/indexes.h"

namespace navscope {
namespace {

/// Detour compares no more polygons than this.
constexpr std::size_t most_link_candidates = 128;

/// The polygon's detail triangles, or a fan when it has none.
std::vector<std::array<Vec3, 3>> detail_triangles_of(const detour::TileRecords& tile, std::uint32_t index) {
    const detour::Polygon& polygon = tile.polygons[index];
    const detour::Detail detail = index < tile.details.size() ? tile.details[index] : detour::Detail{};
    const auto vertex = [&](std::size_t number) -> Vec3 {
        return number < polygon.corners ? tile.vertices[polygon.vertices[number]]
                                        : tile.detail_vertices[detail.first_vertex + number - polygon.corners];
    };
    std::vector<std::array<Vec3, 3>> triangles;
    for (const auto& triangle : std::span(tile.detail_triangles).subspan(detail.first_triangle, detail.triangles))
        triangles.push_back({vertex(triangle.vertices[0]), vertex(triangle.vertices[1]), vertex(triangle.vertices[2])});
    for (std::size_t i = 2; detail.triangles == 0 && i < polygon.corners; ++i)
        triangles.push_back({vertex(0), vertex(i - 1), vertex(i)});
    return triangles;
}

struct Foothold {
    Vec3 point{0};
    /// Seen from above; 0 when the end is over the polygon.
    double sideways = infinity;
};

/// Straight above or below the end, or else on the rim at the nearest place seen from above.
Foothold foothold_on(const detour::TileRecords& tile, std::uint32_t polygon, const Vec3& end) {
    Foothold nearest;
    const Vec2 point = plan(end);
    for (const std::array<Vec3, 3>& corners : detail_triangles_of(tile, polygon)) {
        const auto& [a, b, c] = corners;
        Vec3 weights{side(plan(b), plan(c), point), side(plan(c), plan(a), point), side(plan(a), plan(b), point)};
        weights /= weights.x + weights.y + weights.z;
        if (glm::all(glm::greaterThanEqual(weights, Vec3{0})))
            return {{end.x, glm::dot(weights, Vec3{a.y, b.y, c.y}), end.z}, 0};
        for (std::size_t i = 0; i < 3; ++i) {
            const Vec3& from = corners[i];
            const Vec3& to = corners[next_in_ring(i, 3)];
            const Vec3 place = from + (to - from) * nearest_fraction(plan(from), plan(to), point);
            const double sideways = glm::distance(plan(place), point);
            if (sideways < nearest.sideways) nearest = {place, sideways};
        }
    }
    return nearest;
}

/// Detour clamps the box to the tile's bounds and rounds it outward to pairs of cells, so it finds more than it is
/// asked for.
std::vector<std::uint32_t> polygons_by_nodes(const detour::TileRecords& tile, glm::vec3 low, glm::vec3 high) {
    const detour::TileHeader& header = tile.header;
    const auto units = [&](glm::vec3 point, int axis, float extra) {
        const float within = std::min(std::max(point[axis], header.min[axis]), header.max[axis]) - header.min[axis];
        const float value = header.node_scale * within + extra;
        return value > 0 ? static_cast<unsigned>(std::min(value, 65535.0F)) : 0U;
    };
    const glm::uvec3 first = glm::uvec3(units(low, 0, 0), units(low, 1, 0), units(low, 2, 0)) & 0xfffeU;
    const glm::uvec3 last = glm::uvec3(units(high, 0, 1), units(high, 1, 1), units(high, 2, 1)) | 1U;
    std::vector<std::uint32_t> found;
    for (std::size_t place = 0; place < tile.nodes.size() && found.size() < most_link_candidates;) {
        const detour::Node& node = tile.nodes[place];
        bool overlaps = true;
        for (int axis = 0; axis < 3; ++axis) overlaps &= first[axis] <= node.max[axis] && last[axis] >= node.min[axis];
        if (overlaps && static_cast<std::uint32_t>(node.index) < header.ground_polygons) found.push_back(node.index);
        place += overlaps || node.index >= 0 ? 1 : -std::int64_t{node.index};
    }
    return found;
}

std::vector<std::uint32_t> polygons_near(const detour::TileRecords& tile, glm::vec3 end, glm::vec3 reach) {
    if (!tile.nodes.empty()) return polygons_by_nodes(tile, end - reach, end + reach);
    std::vector<std::uint32_t> found;
    for (std::uint32_t index = 0; index < tile.header.ground_polygons && found.size() < most_link_candidates; ++index) {
        const detour::Polygon& polygon = tile.polygons[index];
        Box box;
        for (const std::uint16_t vertex : std::span(polygon.vertices).first(polygon.corners))
            box.include(Vec3(tile.vertices[vertex]));
        if (box.overlaps({end - reach, end + reach})) found.push_back(index);
    }
    return found;
}

/// Detour picks the nearest candidate, where one that is straight below and within the climb counts as touching.
/// Only then does it test the radius.
std::optional<Foothold> chosen_foothold(const detour::TileRecords& tile, glm::vec3 end, glm::vec3 reach) {
    std::optional<Foothold> best;
    double least = infinity;
    for (const std::uint32_t polygon : polygons_near(tile, end, reach)) {
        const Foothold foothold = foothold_on(tile, polygon, end);
        const double direct = glm::distance(foothold.point, Vec3(end));
        const double distance = foothold.sideways == 0 ? std::max(direct - tile.header.agent_climb, 0.0) : direct;
        if (distance >= least) continue;
        least = distance;
        best = foothold;
    }
    return best;
}

/// Moves `end` onto one of the layers, or says why it attaches to none. `reach` has the radius and the climb.
LinkRejection attach_to_layers(std::span<const detour::TileRecords* const> layers, glm::vec3 reach, Vec3& end) {
    std::optional<Foothold> nearest;
    const auto consider = [&](const Foothold& foothold) {
        if (!nearest || glm::distance(foothold.point, end) < glm::distance(nearest->point, end)) nearest = foothold;
    };
    for (const detour::TileRecords* layer : layers) {
        const std::optional<Foothold> foothold = chosen_foothold(*layer, end, reach);
        if (foothold && static_cast<float>(foothold->sideways) <= reach.x) consider(*foothold);
    }
    if (nearest) {
        end = nearest->point;
        return {};
    }
    for (const detour::TileRecords* layer : layers) {
        for (std::uint32_t polygon = 0; polygon < layer->header.ground_polygons; ++polygon)
            consider(foothold_on(*layer, polygon, end));
    }
    using Cause = LinkRejection::Cause;
    if (!nearest) return {Cause::empty_tile};
    if (nearest->sideways > reach.x) return {Cause::beyond_radius, false, nearest->sideways, reach.x};
    return {Cause::beyond_climb, false, std::abs(nearest->point.y - end.y), reach.y};
}

}  // namespace

DetourLinker::DetourLinker(std::span<const detour::TileRecords> tiles) {
    for (const detour::TileRecords& tile : tiles) places_[{tile.header.x, tile.header.z}].push_back(&tile);
}

Link DetourLinker::attach(const detour::TileRecords& tile, const detour::Connection& connection) const {
    const detour::TileHeader& header = tile.header;
    const glm::vec3 reach{connection.radius, header.agent_climb, connection.radius};
    Link link{connection.from, connection.to, (connection.two_way & 1U) != 0};
    link.rejection = attach_to_layers(std::array{&tile}, reach, link.from);
    link.rejection.at_start = static_cast<bool>(link.rejection);
    if (link.rejection) return link;

    // By side, from +X towards +Z.
    constexpr std::array<int, 8> x_steps{1, 1, 0, -1, -1, -1, 0, 1};
    constexpr std::array<int, 8> z_steps{0, 1, 1, 1, 0, -1, -1, -1};
    std::pair<std::int64_t, std::int64_t> place{header.x, header.z};
    if (connection.side < x_steps.size()) {
        place.first += x_steps[connection.side];
        place.second += z_steps[connection.side];
    }
    const auto layers = places_.find(place);
    link.rejection = layers != places_.end() ? attach_to_layers(layers->second, reach, link.to)
                                             : LinkRejection{LinkRejection::Cause::empty_tile};
    const Vec2 size = plan(header.max) - plan(header.min);
    const Vec2 tiles_away = glm::abs(glm::floor((plan(link.to) - plan(header.min)) / size));
    if (const double most = std::max(tiles_away.x, tiles_away.y); link.rejection && most > 1 && most < infinity)
        link.rejection = {LinkRejection::Cause::beyond_next_tile, false, most, 1};
    return link;
}

}  // namespace navscope
