#include "core/scene/closed_shells.h"

#include <array>
#include <bit>
#include <utility>

#include "core/base/hash.h"
#include "core/geometry/disjoint_sets.h"
#include "core/geometry/grid.h"
#include "core/geometry/indexes.h"

namespace navscope {
namespace {

/// Which triangles meet on each edge. Side `3 t + i` runs from corner `i` of triangle `t` to the next.
class EdgeTable {
public:
    EdgeTable(const Scene& scene, const std::vector<bool>& left_out)
        : is_closed(scene.triangles.size()), sides_(3 * scene.triangles.size()) {
        std::vector<std::uint64_t> places;
        places.reserve(scene.vertices.size());
        for (const Vec3& vertex : scene.vertices) {
            const GridVertex place = to_grid(glm::clamp(vertex, -world_limit, world_limit));
            const auto flat = static_cast<std::uint64_t>(place.x) << 32U | static_cast<std::uint32_t>(place.z);
            places.push_back(scramble(scramble(flat) + static_cast<std::uint32_t>(place.y)));
        }
        slots_.assign(std::bit_ceil(sides_.size() + sides_.size() / 4 + 1), no_index);
        edges_.reserve(2 * scene.triangles.size());
        for (std::uint32_t index = 0; index < scene.triangles.size(); ++index) {
            const SceneTriangle& triangle = scene.triangles[index];
            const auto [a, b, c] = triangle.vertices;
            const std::array corners{places[a], places[b], places[c]};
            const Vec3 normal =
                glm::cross(scene.vertices[b] - scene.vertices[a], scene.vertices[c] - scene.vertices[a]);
            if (left_out[triangle.part] || glm::length(normal) == 0) continue;
            if (places[a] == places[b] || places[b] == places[c] || places[c] == places[a]) continue;
            is_closed[index] = 1;
            for (std::uint32_t i = 0; i < 3; ++i) add_side(3 * index + i, corners[i], corners[next_in_ring(i, 3)]);
        }
    }

    /// Takes away the triangles on a boundary, and those that this puts on one, until there is no boundary.
    void remove_open_surfaces() {
        std::vector<std::uint32_t> boundary_edges;
        for (std::uint32_t edge = 0; edge < edges_.size(); ++edge) {
            if (edges_[edge].runs[0] == 0 || edges_[edge].runs[1] == 0) boundary_edges.push_back(edge);
        }
        while (!boundary_edges.empty()) {
            const std::uint32_t first = std::exchange(edges_[boundary_edges.back()].first_side, no_index);
            boundary_edges.pop_back();
            for (std::uint32_t side = first; side != no_index; side = sides_[side].next) {
                if (std::exchange(is_closed[side / 3], 0) == 0) continue;
                for (std::uint32_t own = side / 3 * 3; own < side / 3 * 3 + 3; ++own) {
                    const std::uint32_t edge = sides_[own].edge_and_way / 2;
                    if (--edges_[edge].runs[sides_[own].edge_and_way % 2] == 0) boundary_edges.push_back(edge);
                }
            }
        }
    }

    void join_neighbours(DisjointSets& triangles) const {
        for (const SharedEdge& edge : edges_) {
            std::uint32_t last = no_index;
            for (std::uint32_t side = edge.first_side; side != no_index; side = sides_[side].next) {
                if (is_closed[side / 3] == 0) continue;
                if (last != no_index) triangles.join(last, side / 3);
                last = side / 3;
            }
        }
    }

    /// By triangle.
    std::vector<std::uint8_t> is_closed;

private:
    struct SharedEdge {
        std::uint64_t key = 0;
        /// How many sides run each way along it.
        std::array<std::uint32_t, 2> runs{};
        std::uint32_t first_side = no_index;
    };
    struct Side {
        std::uint32_t edge_and_way = 0;
        std::uint32_t next = no_index;
    };

    void add_side(std::uint32_t side, std::uint64_t from, std::uint64_t to) {
        const std::uint64_t key = from + to;
        std::size_t slot = key & (slots_.size() - 1);
        while (slots_[slot] != no_index && edges_[slots_[slot]].key != key) slot = (slot + 1) & (slots_.size() - 1);
        if (slots_[slot] == no_index) {
            slots_[slot] = count_of(edges_);
            edges_.push_back({key});
        }
        SharedEdge& edge = edges_[slots_[slot]];
        const std::uint32_t way = from < to ? 0 : 1;
        ++edge.runs[way];
        sides_[side] = {2 * slots_[slot] + way, std::exchange(edge.first_side, side)};
    }

    std::vector<Side> sides_;
    std::vector<SharedEdge> edges_;
    std::vector<std::uint32_t> slots_;
};

}  // namespace

ClosedShells find_closed_shells(const Scene& scene, const std::vector<bool>& left_out) {
    EdgeTable table(scene, left_out);
    table.remove_open_surfaces();
    DisjointSets sets(scene.triangles.size());
    table.join_neighbours(sets);

    ClosedShells shells{.shell_of = std::vector(scene.triangles.size(), no_index)};
    for (std::uint32_t index = 0; index < scene.triangles.size(); ++index) {
        if (table.is_closed[index] == 0) continue;
        const std::uint32_t first = sets.find(index);
        if (first == index) shells.bounds.emplace_back();
        shells.shell_of[index] = first == index ? count_of(shells.bounds) - 1 : shells.shell_of[first];
        for (const Vec3& corner : scene.corners(scene.triangles[index]))
            shells.bounds[shells.shell_of[index]].include(corner);
    }
    return shells;
}

}  // namespace navscope
