#include "core/geometry/triangulation.h"

#include <algorithm>
#include <cmath>

namespace navscope {
namespace {

/// Whether `d` is inside the circle through the counter-clockwise `a`, `b`, `c` by more than rounding could explain.
/// Never wrongly true, so flipping ends.
bool clearly_in_circle(GridPoint a, GridPoint b, GridPoint c, GridPoint d) {
    const Vec2 p = a.units() - d.units();
    const Vec2 q = b.units() - d.units();
    const Vec2 r = c.units() - d.units();
    const double pp = glm::dot(p, p);
    const double qq = glm::dot(q, q);
    const double rr = glm::dot(r, r);
    const double determinant = pp * turn(q, r) + qq * turn(r, p) + rr * turn(p, q);
    return determinant > 1e-14 * (pp * qq + qq * rr + rr * pp);
}

}  // namespace

void Triangulation::reset(std::span<const GridPoint> points) {
    GridPoint low = points.empty() ? GridPoint{} : points.front();
    GridPoint high = low;
    for (const GridPoint point : points) {
        low = {std::min(low.x, point.x), std::min(low.z, point.z)};
        high = {std::max(high.x, point.x), std::max(high.z, point.z)};
    }
    const std::int32_t margin = std::max(high.x - low.x, high.z - low.z) / 4 + 1;
    low = {low.x - margin, low.z - margin};
    high = {high.x + margin, high.z + margin};
    // Room for a few points more than these, so that a new triangulation does not grow in many small steps.
    const std::size_t vertices = frame_vertices + points.size() + 16;
    points_.reserve(vertices);
    leaving_.reserve(vertices);
    edges_.reserve(6 * vertices);
    inside_.reserve(2 * vertices);
    suspects_.reserve(32);
    points_.assign({low, {low.x, high.z}, high, {high.x, low.z}});
    leaving_.assign({0, 1, 2, 5});
    edges_.assign({{0, no_index}, {1, no_index}, {2, 3}, {0, 2}, {2, no_index}, {3, no_index}});
    inside_.assign(2, 0);
}

std::uint32_t Triangulation::add_triangle(std::uint8_t inside) {
    inside_.push_back(inside);
    edges_.resize(edges_.size() + 3);
    return count_of(edges_) - 3;
}

void Triangulation::place(std::uint32_t slot, HalfEdge edge) {
    edges_[slot] = edge;
    leaving_[edge.from] = slot;
    if (edge.twin != no_index) edges_[edge.twin].twin = slot;
}

std::uint32_t Triangulation::locate(GridPoint point, std::uint32_t triangle) const {
    // A walk that always tries the edges in one order can circle for ever beside a border.
    std::uint32_t shuffle = 1;
    for (bool moved = true; moved;) {
        moved = false;
        shuffle = shuffle * 1664525 + 1013904223;
        std::uint32_t edge = 3 * triangle + (shuffle >> 16) % 3;
        for (int tried = 0; tried < 3 && !moved; ++tried, edge = next(edge)) {
            moved = orientation(points_[from(edge)], points_[to(edge)], point) < 0;
            if (moved) triangle = twin(edge) / 3;
        }
    }
    return triangle;
}

std::uint32_t Triangulation::add_point(GridPoint point, std::uint32_t hint) {
    const std::uint32_t home = locate(point, hint == no_index ? leaving_.back() / 3 : hint);
    std::uint32_t edge_under = no_index;
    for (std::uint32_t edge = 3 * home; edge < 3 * home + 3; ++edge) {
        if (points_[from(edge)] == point) return from(edge);
        if (orientation(points_[from(edge)], points_[to(edge)], point) == 0) edge_under = edge;
    }
    const std::uint32_t vertex = count_of(points_);
    points_.push_back(point);
    leaving_.push_back(no_index);
    if (edge_under == no_index) {
        split_triangle(home, vertex);
    } else {
        split_edge(edge_under, vertex);
    }
    // Only edges that face the new vertex can have stopped being Delaunay.
    while (!suspects_.empty()) {
        const std::uint32_t edge = suspects_.back();
        suspects_.pop_back();
        const std::uint32_t other = twin(edge);
        if (other == no_index || is_border(edge)) continue;
        if (!clearly_in_circle(points_[from(edge)], points_[to(edge)], point, points_[apex(other)])) continue;
        flip(edge);
        suspects_.push_back(previous(edge));
        suspects_.push_back(next(other));
    }
    return vertex;
}

void Triangulation::split_triangle(std::uint32_t triangle, std::uint32_t vertex) {
    const std::array<std::uint32_t, 3> fan{3 * triangle, add_triangle(inside_[triangle]),
                                           add_triangle(inside_[triangle])};
    const std::array<HalfEdge, 3> outer{edges_[fan[0]], edges_[fan[0] + 1], edges_[fan[0] + 2]};
    for (std::size_t i = 0; i < 3; ++i) {
        const std::size_t following = next_in_ring(i, 3);
        place(fan[i], outer[i]);
        place(fan[i] + 1, {outer[following].from, fan[following] + 2});
        place(fan[following] + 2, {vertex, fan[i] + 1});
        suspects_.push_back(fan[i]);
    }
}

void Triangulation::split_edge(std::uint32_t edge, std::uint32_t vertex) {
    const std::array<std::uint32_t, 2> halves{edge, twin(edge)};
    const std::array<std::uint32_t, 2> added{add_triangle(inside_[halves[0] / 3]),
                                             add_triangle(inside_[halves[1] / 3])};
    for (std::size_t i = 0; i < 2; ++i) {
        // The old triangle keeps the first half of the edge, and the new one takes the second.
        const std::uint32_t old = halves[i];
        const std::uint32_t tip = apex(old);
        place(added[i], {vertex, halves[1 - i], edges_[old].fixed, edges_[old].inside_on_left});
        place(added[i] + 1, edges_[next(old)]);
        place(next(old), {vertex, added[i] + 2});
        place(added[i] + 2, {tip, next(old)});
        leaving_[from(old)] = old;
        suspects_.push_back(added[i] + 1);
        suspects_.push_back(previous(old));
    }
}

/// The edge from a to b, with apexes c and d, becomes the edge from d to c. It is followed by c to a and a to d, and
/// its twin by d to b and b to c.
void Triangulation::flip(std::uint32_t edge) {
    const std::uint32_t other = twin(edge);
    const HalfEdge b_to_c = edges_[next(edge)];
    const HalfEdge c_to_a = edges_[previous(edge)];
    const HalfEdge a_to_d = edges_[next(other)];
    const HalfEdge d_to_b = edges_[previous(other)];
    edges_[edge].from = d_to_b.from;
    edges_[other].from = c_to_a.from;
    place(next(edge), c_to_a);
    place(previous(edge), a_to_d);
    place(next(other), d_to_b);
    place(previous(other), b_to_c);
}

std::uint32_t Triangulation::find_edge(VertexPair ends) const {
    // A frame corner has no full ring of edges to turn through.
    const bool reversed = ends.first < frame_vertices;
    if (reversed) std::swap(ends.first, ends.second);
    std::uint32_t edge = leaving_[ends.first];
    while (to(edge) != ends.second) edge = twin(previous(edge));
    return reversed ? twin(edge) : edge;
}

/// Lists the edges that the line crosses on its way to the first vertex on it, and returns that vertex; `no_index`
/// when one of them is a border.
std::uint32_t Triangulation::collect_crossings(std::uint32_t from_vertex, std::uint32_t to_vertex) {
    crossings_.clear();
    const Vec2 origin = points_[from_vertex].units();
    const Vec2 heading = points_[to_vertex].units() - origin;
    std::uint32_t edge = leaving_[from_vertex];
    for (;; edge = twin(previous(edge))) {
        const std::int64_t right = orient(from_vertex, to_vertex, to(edge));
        if (right == 0 && glm::dot(points_[to(edge)].units() - origin, heading) > 0) return to(edge);
        if (right < 0 && orient(from_vertex, to_vertex, apex(edge)) > 0) break;
    }
    for (edge = next(edge); !is_border(edge);) {
        crossings_.emplace_back(from(edge), to(edge));
        edge = twin(edge);
        const std::int64_t ahead = orient(from_vertex, to_vertex, apex(edge));
        if (ahead == 0) return apex(edge);
        edge = ahead > 0 ? next(edge) : previous(edge);
    }
    return no_index;
}

void Triangulation::flip_crossings(std::uint32_t from_vertex, std::uint32_t to_vertex) {
    made_.clear();
    for (std::size_t i = 0; i < crossings_.size(); ++i) {
        const VertexPair ends = crossings_[i];
        const std::uint32_t edge = find_edge(ends);
        const std::uint32_t c = apex(edge);
        const std::uint32_t d = apex(twin(edge));
        if (orient(d, c, ends.first) <= 0 || orient(c, d, ends.second) <= 0) {
            crossings_.push_back(ends);  // Not convex yet; some other flip will make it so.
            continue;
        }
        flip(edge);
        const std::int64_t side_of_c = orient(from_vertex, to_vertex, c);
        const std::int64_t side_of_d = orient(from_vertex, to_vertex, d);
        const bool still_crosses = (side_of_c < 0 && side_of_d > 0) || (side_of_c > 0 && side_of_d < 0);
        (still_crosses ? crossings_ : made_).emplace_back(c, d);
    }
}

void Triangulation::restore_delaunay() {
    while (!suspects_.empty()) {
        const std::uint32_t edge = suspects_.back();
        suspects_.pop_back();
        const std::uint32_t other = twin(edge);
        if (other == no_index || is_border(edge)) continue;
        if (!clearly_in_circle(points_[from(edge)], points_[to(edge)], points_[apex(edge)], points_[apex(other)])) {
            continue;
        }
        flip(edge);
        suspects_.insert(suspects_.end(), {next(edge), previous(edge), next(other), previous(other)});
    }
}

bool Triangulation::fix_edges(std::uint32_t from_vertex, std::uint32_t to_vertex, bool inside_on_left) {
    while (from_vertex != to_vertex) {
        const std::uint32_t reached = collect_crossings(from_vertex, to_vertex);
        if (reached == no_index) return false;
        flip_crossings(from_vertex, reached);
        const std::uint32_t edge = find_edge({from_vertex, reached});
        edges_[edge].fixed = edges_[twin(edge)].fixed = true;
        edges_[edge].inside_on_left |= inside_on_left;
        for (const VertexPair& ends : made_) {
            if (std::max(ends.first, ends.second) < frame_vertices) continue;
            const std::uint32_t made = find_edge(ends);
            for (const std::uint32_t half : {made, twin(made)}) {
                suspects_.insert(suspects_.end(), {half, next(half), previous(half)});
            }
        }
        restore_delaunay();
        from_vertex = reached;
    }
    return true;
}

bool Triangulation::fill_ring(std::span<const GridPoint> ring) {
    reset(ring);
    for (const GridPoint point : ring) add_point(point);
    if (points_.size() != frame_vertices + ring.size()) return false;
    for (std::uint32_t vertex = frame_vertices; vertex < points_.size(); ++vertex) {
        if (!add_border(vertex, vertex + 1 < points_.size() ? vertex + 1 : frame_vertices)) return false;
    }
    return fill_inside();
}

bool Triangulation::fill_inside() {
    const auto reach = [&](std::uint32_t triangle) {
        if (inside_[triangle] == 0) suspects_.push_back(triangle);
        inside_[triangle] = 1;
    };
    for (std::uint32_t edge = 0; edge < edges_.size(); ++edge) {
        if (edges_[edge].inside_on_left) reach(edge / 3);
    }
    bool enclosed = true;
    while (!suspects_.empty()) {
        const std::uint32_t first = 3 * suspects_.back();
        suspects_.pop_back();
        for (std::uint32_t edge = first; edge < first + 3; ++edge) {
            if (twin(edge) == no_index) {
                enclosed = false;
            } else if (!is_border(edge)) {
                reach(twin(edge) / 3);
            }
        }
    }
    return enclosed;
}

}  // namespace navscope
