#include "core/mesh/tile.h"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <utility>

#include "core/base/hash.h"
#include "core/geometry/disjoint_sets.h"

namespace navscope {
namespace {

/// The polygon is on the left of its edges, so an edge's direction says which border it lies on.
TileSide side_of(const GridVertex& from, const GridVertex& to) {
    if (from.x == to.x) return to.z > from.z ? TileSide::low_x : TileSide::high_x;
    return to.x > from.x ? TileSide::high_z : TileSide::low_z;
}

std::uint64_t hash_of(const BaseTile& base) {
    Hasher hasher;
    hasher.add(base.key.x, base.key.z);
    for (const GridVertex& vertex : base.vertices) hasher.add(vertex.x, vertex.y, vertex.z);
    for (const BaseTile::Polygon& polygon : base.polygons)
        hasher.add(polygon.corner_count, polygon.triangle_count, polygon.area);
    for (const BaseTile::Corner& corner : base.corners) hasher.add(corner.vertex, corner.neighbour);
    for (const auto& [a, b, c] : base.triangles) hasher.add(a, b, c);
    return hasher.value();
}

std::vector<TileShape::DeadEndPlace> find_dead_ends(const BaseTile& base) {
    struct TreeNode {
        /// A seam counts twice, so that its polygon is never pruned.
        std::uint32_t ways = 0;
        /// Of all its neighbours that are left, by exclusive or: when one is left, that one.
        std::uint32_t neighbours = 0;
        std::uint32_t size = 1;
        std::uint32_t next_number = 0;
    };
    std::vector<TreeNode> nodes(base.polygons.size());
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        for (const BaseTile::Corner& corner : base.corners_of(base.polygons[index])) {
            if (corner.neighbour == BaseTile::wall) continue;
            nodes[index].ways += corner.has_neighbour() ? 1 : 2;
            nodes[index].neighbours ^= corner.neighbour;
        }
    }
    std::vector<std::uint32_t> pruned;
    pruned.reserve(nodes.size());
    for (std::uint32_t leaf = 0; leaf < nodes.size(); ++leaf) {
        for (std::uint32_t index = leaf; nodes[index].ways == 1; index = nodes[index].neighbours) {
            TreeNode& inner = nodes[nodes[index].neighbours];
            nodes[index].ways = 0;
            --inner.ways;
            inner.neighbours ^= index;
            inner.size += nodes[index].size;
            pruned.push_back(index);
        }
    }
    std::vector<TileShape::DeadEndPlace> dead_ends(nodes.size());
    std::uint32_t next_number = 1;
    for (const std::uint32_t index : std::views::reverse(pruned)) {
        const std::uint32_t inner = nodes[index].neighbours;
        std::uint32_t& number = dead_ends[inner].number == 0 ? next_number : nodes[inner].next_number;
        dead_ends[index] = {number, number + nodes[index].size};
        nodes[index].next_number = number + 1;
        number += nodes[index].size;
    }
    return dead_ends;
}

}  // namespace

TileShape::TileShape(BaseTile polygons) : base(std::move(polygons)) {
    DisjointSets pieces(base.polygons.size());
    boxes.reserve(base.polygons.size());
    seam_edges.reserve(std::ranges::count(base.corners, BaseTile::seam, &BaseTile::Corner::neighbour));
    for (std::uint32_t index = 0; index < base.polygons.size(); ++index) {
        const BaseTile::Polygon& polygon = base.polygons[index];
        boxes.push_back(base.bounds_of(polygon));
        areas_used |= std::uint64_t{1} << polygon.area;
        const std::span<const BaseTile::Corner> ring = base.corners_of(polygon);
        for (std::uint32_t i = 0; i < ring.size(); ++i) {
            if (ring[i].has_neighbour()) pieces.join(index, ring[i].neighbour);
            if (ring[i].neighbour != BaseTile::seam) continue;
            const GridVertex& from = base.vertices[ring[i].vertex];
            const GridVertex& to = base.vertices[ring[next_in_ring(i, ring.size())].vertex];
            seam_edges.push_back({side_of(from, to), index, polygon.first_corner + i, from, to});
            ++first_seam_edge[static_cast<std::size_t>(seam_edges.back().side) + 1];
        }
    }
    std::ranges::sort(seam_edges, {}, [](const SeamEdge& edge) { return std::pair(edge.side, edge.corner); });
    std::partial_sum(first_seam_edge.begin(), first_seam_edge.end(), first_seam_edge.begin());
    // A tile is built anew for every carve, and large leaves halve that cost.
    tree = BoxTree(boxes, 12);
    dead_ends = find_dead_ends(base);
    piece_areas.assign(pieces.number_sets(piece_of), 0);
    for (std::size_t i = 0; i < base.polygons.size(); ++i) piece_areas[piece_of[i]] += base.area_of(base.polygons[i]);
}

std::uint64_t TileShape::hash() const {
    if (hash_.load(std::memory_order_relaxed) == 0) hash_.store(hash_of(base), std::memory_order_relaxed);
    return hash_.load(std::memory_order_relaxed);
}

}  // namespace navscope
