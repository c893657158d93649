// Constrained Delaunay triangulation: points by Lawson's flips ("Software for C1 surface interpolation", 1977),
// borders by Sloan's ("A fast algorithm for generating constrained Delaunay triangulations", 1993).
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/geometry/grid.h"
#include "core/geometry/indexes.h"

namespace navscope {

/// Triangle `t` owns the half-edges `3t` to `3t + 2`, counter-clockwise. Reusable: `reset` keeps the memory.
class Triangulation {
public:
    /// The first vertices are the corners of a frame around everything else.
    static constexpr std::uint32_t frame_vertices = 4;

    /// Starts again, with room for any point within the bounds of `points`. Adds none of them.
    void reset(std::span<const GridPoint> points);

    /// Returns the new vertex, or the one already there. Looking starts from triangle `hint` when it is given.
    std::uint32_t add_point(GridPoint point, std::uint32_t hint = no_index);

    /// Makes an edge that has the inside on its left, by way of any vertices on it. False when it would cross another.
    [[nodiscard]] bool add_border(std::uint32_t from_vertex, std::uint32_t to_vertex) {
        return fix_edges(from_vertex, to_vertex, true);
    }

    /// Makes an edge that flips will not undo, without saying where the inside is. Stops at one that it would cross,
    /// and is then false.
    bool add_divider(std::uint32_t from_vertex, std::uint32_t to_vertex) {
        return fix_edges(from_vertex, to_vertex, false);
    }

    /// Starts again with one counter-clockwise ring, whose points become the vertices after the frame's, and fills it.
    /// False when it repeats a point or crosses itself.
    [[nodiscard]] bool fill_ring(std::span<const GridPoint> ring);

    /// Spreads the inside from the borders. False when they do not enclose it. Points may still be added afterwards.
    [[nodiscard]] bool fill_inside();

    [[nodiscard]] std::span<const GridPoint> points() const { return points_; }
    [[nodiscard]] std::uint32_t triangle_count() const { return count_of(inside_); }
    [[nodiscard]] bool is_inside(std::uint32_t triangle) const { return inside_[triangle] != 0; }
    [[nodiscard]] Triangle triangle(std::uint32_t index) const {
        const std::size_t first = std::size_t{3} * index;
        return {edges_[first].from, edges_[first + 1].from, edges_[first + 2].from};
    }

    [[nodiscard]] std::uint32_t from(std::uint32_t edge) const { return edges_[edge].from; }
    [[nodiscard]] std::uint32_t to(std::uint32_t edge) const { return edges_[next(edge)].from; }
    [[nodiscard]] std::uint32_t twin(std::uint32_t edge) const { return edges_[edge].twin; }
    [[nodiscard]] bool is_border(std::uint32_t edge) const { return edges_[edge].fixed; }
    [[nodiscard]] static std::uint32_t next(std::uint32_t edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }
    [[nodiscard]] static std::uint32_t previous(std::uint32_t edge) { return edge % 3 == 0 ? edge + 2 : edge - 1; }

private:
    struct HalfEdge {
        std::uint32_t from = 0;
        std::uint32_t twin = no_index;
        bool fixed = false;
        bool inside_on_left = false;
    };
    using VertexPair = std::pair<std::uint32_t, std::uint32_t>;

    [[nodiscard]] std::int64_t orient(std::uint32_t a, std::uint32_t b, std::uint32_t c) const {
        return orientation(points_[a], points_[b], points_[c]);
    }
    [[nodiscard]] std::uint32_t apex(std::uint32_t edge) const { return edges_[previous(edge)].from; }
    [[nodiscard]] std::uint32_t locate(GridPoint point, std::uint32_t triangle) const;
    [[nodiscard]] std::uint32_t find_edge(VertexPair ends) const;
    [[nodiscard]] std::uint32_t collect_crossings(std::uint32_t from_vertex, std::uint32_t to_vertex);

    std::uint32_t add_triangle(std::uint8_t inside);
    void place(std::uint32_t slot, HalfEdge edge);
    void split_triangle(std::uint32_t triangle, std::uint32_t vertex);
    void split_edge(std::uint32_t edge, std::uint32_t vertex);
    void flip(std::uint32_t edge);
    void flip_crossings(std::uint32_t from_vertex, std::uint32_t to_vertex);
    void restore_delaunay();
    [[nodiscard]] bool fix_edges(std::uint32_t from_vertex, std::uint32_t to_vertex, bool inside_on_left);

    std::vector<GridPoint> points_;
    /// By vertex: some half-edge that leaves it.
    std::vector<std::uint32_t> leaving_;
    std::vector<HalfEdge> edges_;
    std::vector<std::uint8_t> inside_;
    std::vector<std::uint32_t> suspects_;
    std::vector<VertexPair> crossings_;
    std::vector<VertexPair> made_;
};

}  // namespace navscope
