#include "core/mesh/ground_cutter.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/mesh/ground_height.h"

namespace navscope {
namespace {

/// Whether a cut meets an edge of the polygon at a shallow angle, or at a piece of it too short to tell. Rounding may
/// then leave a long sliver of the triangles within the cut's line, but outside the ring.
bool has_shallow_cut(std::span<const TileParts::Corner> ring) {
    constexpr double least_sine = 0.2;
    constexpr double shortest_side = 64;
    for (std::size_t before = ring.size() - 1, i = 0; i < ring.size(); before = i++) {
        if (ring[before].is_cut == ring[i].is_cut) continue;
        const Vec2 in = ring[i].point.units() - ring[before].point.units();
        const Vec2 out = ring[next_in_ring(i, ring.size())].point.units() - ring[i].point.units();
        const double in_squared = glm::dot(in, in);
        const double out_squared = glm::dot(out, out);
        if (std::min(in_squared, out_squared) < shortest_side * shortest_side ||
            turn(in, out) * turn(in, out) < least_sine * least_sine * in_squared * out_squared)
            return true;
    }
    return false;
}

}  // namespace

GroundCutter::GroundCutter(const BaseTile& old, BaseTile& tile) : old_(old), tile_(tile) {}

GroundCutter::KnownPoint& GroundCutter::place_of(GridPoint point) {
    for (std::uint64_t place = std::bit_cast<std::uint64_t>(point) * 0x9e3779b97f4a7c15U >> 40U;; ++place) {
        KnownPoint& known = known_[place & (known_.size() - 1)];
        if (known.vertex == no_index || known.point == point) return known;
    }
}

std::uint32_t& GroundCutter::known_vertex(GridPoint point) {
    if (2 * ++known_count_ > known_.size()) {
        for (const KnownPoint& known : std::exchange(known_, std::vector<KnownPoint>(4 * known_.size()))) {
            if (known.vertex != no_index) place_of(known.point) = known;
        }
    }
    KnownPoint& known = place_of(point);
    known_count_ -= static_cast<std::size_t>(known.vertex != no_index);
    known.point = point;
    return known.vertex;
}

void GroundCutter::begin(std::uint32_t source) {
    source_ = source;
    const BaseTile::Polygon& polygon = old_.polygons[source];
    const std::span<const Triangle> triangles = old_.triangles_of(polygon);
    level_ = old_.vertices[old_.corners[polygon.first_corner].vertex].y;
    const auto is_level = [&](const Triangle& triangle) {
        return std::ranges::all_of(triangle, [&](std::uint32_t vertex) { return old_.vertices[vertex].y == *level_; });
    };
    if (!std::ranges::all_of(triangles, is_level)) level_.reset();
    known_.assign(level_ ? 64 : std::bit_ceil(64 + 4 * triangles.size()), {});
    known_count_ = 0;
    for (const BaseTile::Corner& corner : old_.corners_of(polygon))
        known_vertex(old_.vertices[corner.vertex].point()) = corner.vertex;
    if (level_) return;

    place_of_vertex_.resize(old_.vertices.size());
    points_.resize(3 * triangles.size());
    triangles_.resize(triangles.size());
    std::uint32_t count = 0;
    for (std::size_t index = 0; index < triangles.size(); ++index) {
        for (std::size_t i = 0; i < 3; ++i) {
            std::uint32_t& place = place_of_vertex_[triangles[index][i]];
            const bool is_new = place <= earlier_points_;
            points_[count] = old_.vertices[triangles[index][i]].point().units();
            count += static_cast<std::uint32_t>(is_new);
            place = is_new ? earlier_points_ + count : place;
            triangles_[index][i] = place - earlier_points_ - 1;
        }
    }
    points_.resize(count);
    earlier_points_ += count;
    candidates_.resize(triangles.size());
    reaching_.reserve(triangles.size());
    cuts_.reserve(8);
}

void GroundCutter::find_sides() {
    sides_.assign(points_.size(), 0);
    for (std::size_t number = 0; number < cuts_.size(); ++number) {
        const auto [from, along] = cuts_[number];
        for (std::size_t i = 0; i < points_.size(); ++i) {
            // These are whole numbers, so the sign bit of a half less tells whether one is positive.
            const double off = turn(along, points_[i] - from);
            const std::uint64_t within = std::bit_cast<std::uint64_t>(0.5 - off) >> 63U;
            const std::uint64_t beyond = std::bit_cast<std::uint64_t>(0.5 + off) >> 63U;
            sides_[i] |= (within | beyond << 32U) << (number % 32);
        }
    }
}

void GroundCutter::add_triangles(std::span<const TileParts::Corner> ring) {
    if (level_) return;
    cuts_.clear();
    const bool needs_every_side = has_shallow_cut(ring);
    for (std::size_t i = 0; i < ring.size(); ++i) {
        // The triangles end at the polygon's own edges already.
        if (!ring[i].is_cut && !needs_every_side) continue;
        const Vec2 from = ring[i].point.units();
        cuts_.push_back({from, ring[next_in_ring(i, ring.size())].point.units() - from});
    }
    find_sides();

    const auto every_cut =
        static_cast<std::uint32_t>((std::uint64_t{1} << std::min<std::size_t>(cuts_.size(), 32)) - 1);
    std::size_t count = 0;
    for (std::size_t index = 0; index < triangles_.size(); ++index) {
        const auto [a, b, c] = triangles_[index];
        const std::uint64_t sides = sides_[a] | sides_[b] | sides_[c];
        candidates_[count] = (sides >> 32U << 32U) | index;
        count += static_cast<std::size_t>(static_cast<std::uint32_t>(sides) == every_cut);
    }
    const std::span<const Triangle> triangles = old_.triangles_of(old_.polygons[source_]);
    reaching_.clear();
    for (const std::uint64_t candidate : std::span(candidates_).first(count)) {
        const Triangle& triangle = reaching_.emplace_back(triangles[static_cast<std::uint32_t>(candidate)]);
        if (const auto cutting = static_cast<std::uint32_t>(candidate >> 32U); cutting != 0) {
            add_clipped(triangle, cutting);
        } else {
            tile_.triangles.push_back(triangle);
        }
    }
}

/// Sutherland and Hodgman's clipping, by the cuts whose bits are set.
void GroundCutter::add_clipped(const Triangle& triangle, std::uint32_t cutting) {
    // A cut adds one corner to a convex ring. Rounding can make the ring a little concave, so there is room for two.
    const std::size_t room = 3 + 2 * cuts_.size();
    if (clipped_.size() < 2 * room) clipped_.resize(2 * room);
    ClippedCorner* ring = clipped_.data();
    ClippedCorner* next = ring + room;
    std::size_t size = 3;
    for (std::size_t i = 0; i < 3; ++i) {
        const GridVertex& corner = old_.vertices[triangle[i]];
        ring[i] = {{corner.x, corner.y, corner.z}, triangle[i]};
    }
    for (; cutting != 0; cutting &= cutting - 1) {
        for (std::size_t number = std::countr_zero(cutting); number < cuts_.size(); number += 32) {
            const auto [from, along] = cuts_[number];
            std::size_t count = 0;
            Vec3 before = ring[size - 1].point;
            double was = turn(along, plan(before) - from);
            for (std::size_t i = 0; i < size && count + 2 <= room; ++i) {
                const Vec3 point = ring[i].point;
                const double is = turn(along, plan(point) - from);
                // Each is written whether or not it is kept, which is quicker than a branch that cannot be foreseen.
                next[count] = {before + (point - before) * (was / (was == is ? 1 : was - is))};
                count += static_cast<std::size_t>(was * is < 0);
                next[count] = ring[i];
                count += static_cast<std::size_t>(is >= 0);
                before = point;
                was = is;
            }
            if (count < 3) return;
            std::swap(ring, next);
            size = count;
        }
    }
    for (ClippedCorner& corner : std::span(ring, size)) {
        if (corner.vertex != no_index) continue;
        const GridVertex made{round_to_int(corner.point.x), round_to_int(corner.point.y), round_to_int(corner.point.z)};
        std::uint32_t& vertex = known_vertex(made.point());
        if (vertex == no_index) {
            vertex = count_of(tile_.vertices);
            tile_.vertices.push_back(made);
        }
        corner.vertex = vertex;
    }
    const auto point = [&](std::size_t i) { return tile_.vertices[ring[i].vertex].point(); };
    for (std::size_t i = 2; i < size; ++i) {
        if (orientation(point(0), point(i - 1), point(i)) > 0)
            tile_.triangles.push_back({ring[0].vertex, ring[i - 1].vertex, ring[i].vertex});
    }
}

std::uint32_t GroundCutter::vertex_at(GridPoint point) {
    std::uint32_t& vertex = known_vertex(point);
    if (vertex != no_index) return vertex;
    const std::span<const Triangle> ground = reaching_.empty() ? old_.triangles_of(old_.polygons[source_]) : reaching_;
    tile_.vertices.push_back(
        {point.x, level_ ? *level_ : to_grid(height_among(old_, ground, point.units() * grid_unit)), point.z});
    return vertex = count_of(tile_.vertices) - 1;
}

}  // namespace navscope
