#include "core/mesh/face_outlines.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <tuple>

#include "core/geometry/box_tree.h"
#include "core/geometry/indexes.h"

namespace navscope {
namespace {

/// In grid units. With the rounding to the grid, no vertex moves by more than a millimetre.
constexpr std::int32_t weld_reach = 3;

/// In metres. Covers the welding and rounding of both the vertex and the edge that it should lie on.
constexpr double junction_reach = 0.001;

/// The scene's vertices on the grid. Each goes to the lowest point within reach that stays where it is, so the order
/// of the vertices cannot matter.
std::vector<GridVertex> welded(const Scene& scene) {
    std::vector<GridVertex> vertices(scene.vertices.size());
    std::vector<GridPoint> points;
    for (const SceneTriangle& triangle : scene.triangles) {
        for (const std::uint32_t index : triangle.vertices) {
            vertices[index] = to_grid(scene.vertices[index]);
            points.push_back(vertices[index].point());
        }
    }
    std::ranges::sort(points);
    points.erase(std::ranges::unique(points).begin(), points.end());

    std::vector<GridPoint> anchors;
    const auto anchor_of = [&](GridPoint point) {
        for (std::int32_t x = point.x - weld_reach; x <= point.x; ++x) {
            auto anchor = std::ranges::lower_bound(anchors, GridPoint{x, point.z - weld_reach});
            for (; anchor != anchors.end() && *anchor <= GridPoint{x, point.z + weld_reach}; ++anchor) {
                if (distance_squared(anchor->units(), point.units()) <= weld_reach * weld_reach) return *anchor;
            }
        }
        return point;
    };
    for (const GridPoint point : points) {
        if (anchor_of(point) == point) anchors.push_back(point);
    }
    for (GridVertex& vertex : vertices) {
        const GridPoint anchor = anchor_of(vertex.point());
        vertex = {anchor.x, vertex.y, anchor.z};
    }
    return vertices;
}

std::pair<GridPoint, GridPoint> ends_of(const FaceEdge& edge) {
    return {edge.from.point(), edge.to.point()};
}

std::pair<GridPoint, GridPoint> ends_reversed(const FaceEdge& edge) {
    return {edge.to.point(), edge.from.point()};
}

/// Appends those of one face's edges that no other of them runs against.
void append_unpaired(std::span<FaceEdge> own, std::vector<FaceEdge>& edges) {
    std::ranges::sort(own, {}, ends_of);
    for (auto edge = own.begin(); edge != own.end(); ++edge) {
        const auto along = std::ranges::equal_range(own, ends_of(*edge), {}, ends_of);
        const auto against = std::ranges::equal_range(own, ends_reversed(*edge), {}, ends_of);
        if (edge - along.begin() >= std::ssize(against)) edges.push_back(*edge);
    }
}

/// Appends the edges of one face's triangles that no other of them shares.
void append_outline(std::span<const SceneTriangle> face, std::span<const GridVertex> vertices, std::uint32_t number,
                    std::vector<FaceEdge>& edges) {
    double area = 0;
    std::vector<FaceEdge> own;
    for (const SceneTriangle& triangle : face) {
        const auto corner = [&](std::size_t i) { return vertices[triangle.vertices[i % 3]]; };
        area += static_cast<double>(orientation(corner(0).point(), corner(1).point(), corner(2).point()));
        for (std::size_t i = 0; i < 3; ++i) own.push_back({number, corner(i), corner(i + 1)});
    }
    if (area == 0) return;
    if (area < 0) {
        for (FaceEdge& edge : own) std::swap(edge.from, edge.to);
    }
    append_unpaired(own, edges);
}

/// Marks the edges that have no twin within a step of them.
std::vector<bool> find_open_edges(std::span<const FaceEdge> by_ends, std::int32_t step) {
    std::vector<bool> open;
    for (const FaceEdge& edge : by_ends) {
        const auto twins = std::ranges::equal_range(by_ends, ends_reversed(edge), {}, ends_of);
        open.push_back(std::ranges::none_of(twins, [&](const FaceEdge& twin) {
            return std::abs(twin.to.y - edge.from.y) <= step && std::abs(twin.from.y - edge.to.y) <= step;
        }));
    }
    return open;
}

std::vector<FaceEdge> split_at_junctions(std::vector<FaceEdge> edges, double step_height) {
    std::ranges::sort(edges, {}, ends_of);
    const std::vector<bool> open = find_open_edges(edges, to_grid(step_height + junction_reach));
    std::vector<Box> loose_ends(2 * edges.size());
    for (std::size_t i = 0; i < edges.size(); ++i) {
        if (!open[i]) continue;
        loose_ends[2 * i].include(edges[i].from.metres());
        loose_ends[2 * i + 1].include(edges[i].to.metres());
    }
    const BoxTree tree(loose_ends);

    std::vector<FaceEdge> split;
    std::vector<std::pair<double, GridVertex>> junctions;
    for (std::size_t i = 0; i < edges.size(); ++i) {
        FaceEdge edge = edges[i];
        const Vec3 from = edge.from.metres();
        const Vec3 to = edge.to.metres();
        const Vec3 reach{junction_reach, step_height + junction_reach, junction_reach};
        junctions.clear();
        const auto consider = [&](std::uint32_t item) {
            const Vec3 end = loose_ends[item].min;
            const double fraction = nearest_fraction(plan(from), plan(to), plan(end));
            const Vec3 on_edge = from + (to - from) * fraction;
            if (edges[item / 2].face == edge.face || fraction == 0 || fraction == 1) return;
            if (glm::distance(plan(on_edge), plan(end)) > reach.x || std::abs(on_edge.y - end.y) > reach.y) return;
            junctions.emplace_back(fraction, to_grid(Vec3{end.x, on_edge.y, end.z}));
        };
        if (open[i]) tree.overlapping({glm::min(from, to) - reach, glm::max(from, to) + reach}, consider);
        std::ranges::sort(junctions);
        for (const auto& [fraction, vertex] : junctions) {
            if (vertex == edge.from) continue;
            split.push_back({edge.face, edge.from, vertex});
            edge.from = vertex;
        }
        split.push_back(edge);
    }
    std::ranges::sort(split);
    return split;
}

/// Both sides of a sharp corner can pass through one junction, which leaves the corner as an edge there and back.
std::vector<FaceEdge> without_spikes(std::span<const FaceEdge> by_face) {
    std::vector<FaceEdge> kept;
    std::vector<FaceEdge> own;
    for (auto first = by_face.begin(); first != by_face.end(); first += std::ssize(own)) {
        own.assign(first, std::ranges::upper_bound(first, by_face.end(), first->face, {}, &FaceEdge::face));
        append_unpaired(own, kept);
    }
    std::ranges::sort(kept);
    return kept;
}

}  // namespace

std::vector<FaceEdge> face_outlines(const Scene& scene, double step_height) {
    const std::vector<GridVertex> vertices = welded(scene);
    const std::span<const SceneTriangle> triangles = scene.triangles;
    std::vector<FaceEdge> edges;
    for (std::uint32_t first = 0, end = 0; first < triangles.size(); first = end) {
        while (end < triangles.size() && triangles[end].face == triangles[first].face) ++end;
        append_outline(triangles.subspan(first, end - first), vertices, first, edges);
    }
    return without_spikes(split_at_junctions(std::move(edges), step_height));
}

}  // namespace navscope
