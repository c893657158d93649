#include "core/io/detour/detour_tile.h"

#include <algorithm>
#include <cmath>

#include "core/io/bytes.h"

namespace navscope {
namespace {

/// RecastDemo's flags. Its filter and Detour's default one pass both.
constexpr std::uint16_t walk_flag = 1;
constexpr std::uint16_t jump_flag = 8;

/// Each makes two triangles.
constexpr std::size_t most_inner_vertices = 120;

bool lies_on_rim(std::span<const GridVertex> ring, const GridVertex& from, const GridVertex& to) {
    return depth_within(ring, (from.point().units() + to.point().units()) / 2.0) <= edge_slack;
}

/// Appends the tree over some leaves, each branch before what is in it.
void append_nodes(std::span<detour::Node> leaves, std::vector<detour::Node>& nodes) {
    const std::size_t place = nodes.size();
    detour::Node all = leaves.front();
    nodes.push_back(all);
    if (leaves.size() == 1) return;
    for (const detour::Node& leaf : leaves) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            all.min[axis] = std::min(all.min[axis], leaf.min[axis]);
            all.max[axis] = std::max(all.max[axis], leaf.max[axis]);
        }
    }
    const std::size_t axis = std::ranges::max({0U, 1U, 2U}, {}, [&](unsigned i) { return all.max[i] - all.min[i]; });
    std::ranges::sort(leaves, {},
                      [&](const detour::Node& leaf) { return std::pair(leaf.min[axis] + leaf.max[axis], leaf.index); });
    append_nodes(leaves.first(leaves.size() / 2), nodes);
    append_nodes(leaves.subspan(leaves.size() / 2), nodes);
    all.index = -static_cast<std::int32_t>(nodes.size() - place);
    nodes[place] = all;
}

std::vector<detour::Node> nodes_over(std::span<const Box> boxes, const detour::TileHeader& header) {
    std::vector<detour::Node> leaves;
    for (const Box& box : boxes) {
        detour::Node leaf{.index = static_cast<std::int32_t>(leaves.size())};
        for (int axis = 0; axis < 3; ++axis) {
            const auto units = [&](double metres) { return (metres - header.min[axis]) * header.node_scale; };
            leaf.min[axis] = static_cast<std::uint16_t>(std::clamp(std::floor(units(box.min[axis])), 0.0, 65535.0));
            leaf.max[axis] = static_cast<std::uint16_t>(std::clamp(std::ceil(units(box.max[axis])), 0.0, 65535.0));
        }
        leaves.push_back(leaf);
    }
    std::vector<detour::Node> nodes;
    append_nodes(leaves, nodes);
    return nodes;
}

}  // namespace

bool DetourTile::add_polygon(std::span<const GridVertex> ring, std::span<const std::uint16_t> neighbours,
                             std::uint8_t area, std::span<const GroundTriangle> ground) {
    detour::Polygon polygon{
        .flags = walk_flag, .corners = static_cast<std::uint8_t>(ring.size()), .area_and_kind = area};
    if (area == no_flags) polygon = {.corners = polygon.corners};
    Box box;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const auto [entry, is_new] = numbers_.try_emplace(ring[i], static_cast<std::uint16_t>(vertices_.size()));
        if (is_new) vertices_.emplace_back(ring[i].metres());
        polygon.vertices[i] = entry->second;
        polygon.neighbours[i] = neighbours[i];
        // As many as Detour's own builder would leave, for a game that puts other tiles beside this one.
        link_slots_ += neighbours[i] >= detour::Polygon::border ? 3 : 1;
        box.include(ring[i].metres());
    }
    polygons_.push_back(polygon);

    const std::vector<GroundTriangle> within = ground_within(ring, ground);
    for (const GroundTriangle& triangle : within) {
        for (const GridVertex& vertex : triangle) box.include(vertex.metres());
    }
    boxes_.push_back(box);
    if (add_heights(ring, within)) return true;
    add_heights(ring, refill(ring, within, most_inner_vertices));
    return within.size() <= most_inner_vertices;
}

bool DetourTile::add_heights(std::span<const GridVertex> ring, std::span<const GroundTriangle> ground) {
    if (ground.size() > detour::most_detail) return false;
    std::vector<GridVertex> vertices(ring.begin(), ring.end());
    std::vector<detour::DetailTriangle> triangles;
    for (const GroundTriangle& corners : ground) {
        detour::DetailTriangle& triangle = triangles.emplace_back();
        for (std::size_t i = 0; i < 3; ++i) {
            const auto place = std::ranges::find(vertices, corners[i]) - vertices.begin();
            if (place == std::ssize(vertices)) vertices.push_back(corners[i]);
            triangle.vertices[i] = static_cast<std::uint8_t>(place);
            if (lies_on_rim(ring, corners[i], corners[next_in_ring(i, 3)]))
                triangle.rim_edges |= static_cast<std::uint8_t>(1U << (2 * i));
        }
    }
    // Detour reads a null pointer when it looks for the nearest point of a rim that has no edges.
    const bool has_rim = std::ranges::any_of(triangles, [](const auto& triangle) { return triangle.rim_edges != 0; });
    if (!has_rim || vertices.size() > detour::most_detail) return false;

    details_.push_back({count_of(detail_vertices_), count_of(detail_triangles_),
                        static_cast<std::uint8_t>(vertices.size() - ring.size()),
                        static_cast<std::uint8_t>(triangles.size())});
    for (const GridVertex& vertex : std::span(vertices).subspan(ring.size()))
        detail_vertices_.emplace_back(vertex.metres());
    detail_triangles_.insert(detail_triangles_.end(), triangles.begin(), triangles.end());
    return true;
}

void DetourTile::add_connection(detour::Connection connection, std::uint8_t area) {
    const auto first = static_cast<std::uint16_t>(vertices_.size());
    connection.polygon = static_cast<std::uint16_t>(polygons_.size());
    connections_.push_back(connection);
    vertices_.insert(vertices_.end(), {connection.from, connection.to});
    polygons_.push_back({.vertices = {first, static_cast<std::uint16_t>(first + 1)},
                         .flags = walk_flag | jump_flag,
                         .corners = 2,
                         .area_and_kind = static_cast<std::uint8_t>(area | detour::Polygon::connection)});
    link_slots_ += 4;
}

bool DetourTile::fits() const {
    return vertices_.size() < 0xffff && polygons_.size() < detour::Polygon::border;
}

std::string DetourTile::bytes(detour::TileHeader header, const AgentType& agent, std::size_t link_size) const {
    Box all;
    for (const Box& box : boxes_) all.include(box);
    header.min.y = static_cast<float>(all.min.y - agent.step_height);
    header.max.y = static_cast<float>(all.max.y + agent.step_height);
    const glm::vec3 size = header.max - header.min;
    header.node_scale = std::min(header.node_scale, 65000 / std::max({size.x, size.y, size.z}));
    const std::vector<detour::Node> nodes = nodes_over(boxes_, header);

    header.polygons = count_of(polygons_);
    header.vertices = count_of(vertices_);
    header.link_slots = link_slots_;
    header.details = header.ground_polygons = count_of(details_);
    header.detail_vertices = count_of(detail_vertices_);
    header.detail_triangles = count_of(detail_triangles_);
    header.nodes = count_of(nodes);
    header.connections = count_of(connections_);
    header.agent_height = static_cast<float>(agent.height);
    header.agent_radius = static_cast<float>(agent.radius);
    header.agent_climb = static_cast<float>(agent.step_height);

    std::string bytes;
    append_values(bytes, header);
    append_list(bytes, vertices_);
    append_list(bytes, polygons_);
    bytes.append(link_slots_ * link_size, '\0');
    append_list(bytes, details_);
    append_list(bytes, detail_vertices_);
    append_list(bytes, detail_triangles_);
    append_list(bytes, nodes);
    append_list(bytes, connections_);
    return bytes;
}

}  // namespace navscope
