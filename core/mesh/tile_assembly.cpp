#include "core/mesh/tile_assembly.h"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <numeric>
#include <optional>
#include <utility>

#include "core/base/hash.h"

namespace navscope {
namespace {

/// The new vertices of one old polygon, by where they are seen from above.
class VertexIndex {
public:
    void reset() {
        slots_.assign(64, {});
        count_ = 0;
    }

    /// `no_index` until it is set. The reference lasts until the next call.
    std::uint32_t& at(GridPoint point) {
        if (2 * ++count_ > slots_.size()) {
            for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(4 * slots_.size()))) {
                if (slot.vertex != no_index) slot_of(slot.point) = slot;
            }
        }
        Slot& slot = slot_of(point);
        count_ -= static_cast<std::size_t>(slot.vertex != no_index);
        slot.point = point;
        return slot.vertex;
    }

private:
    struct Slot {
        GridPoint point;
        std::uint32_t vertex = no_index;
    };

    Slot& slot_of(GridPoint point) {
        for (std::uint64_t place = scramble(std::bit_cast<std::uint64_t>(point));; ++place) {
            Slot& slot = slots_[place & (slots_.size() - 1)];
            if (slot.vertex == no_index || slot.point == point) return slot;
        }
    }

    std::vector<Slot> slots_;
    std::size_t count_ = 0;
};

struct PlanBounds {
    GridPoint low{std::numeric_limits<std::int32_t>::max(), std::numeric_limits<std::int32_t>::max()};
    GridPoint high{std::numeric_limits<std::int32_t>::min(), std::numeric_limits<std::int32_t>::min()};

    void include(GridPoint point) {
        low = {std::min(low.x, point.x), std::min(low.z, point.z)};
        high = {std::max(high.x, point.x), std::max(high.z, point.z)};
    }
    [[nodiscard]] bool shares_ground(const PlanBounds& other) const {
        return std::max(low.x, other.low.x) < std::min(high.x, other.high.x) &&
               std::max(low.z, other.low.z) < std::min(high.z, other.high.z);
    }
};

class TileAssembler {
public:
    TileAssembler(const BaseTile& old, const TileParts& parts)
        : old_(old), parts_(parts), first_part_(old.polygons.size() + 1), new_vertex_(old.vertices.size(), no_index) {
        for (const TileParts::Part& part : parts.parts) ++first_part_[part.source + 1];
        std::partial_sum(first_part_.begin(), first_part_.end(), first_part_.begin());
        tile_.key = old.key;
        tile_.polygons.reserve(parts.parts.size());
        tile_.corners.reserve(parts.corners.size());
        tile_.vertices.reserve(old.vertices.size() + parts.corners.size());
        tile_.triangles.reserve(old.triangles.size() + 2 * parts.corners.size());
    }

    BaseTile assemble() {
        for (std::uint32_t index = 0; index < parts_.parts.size(); ++index) {
            const TileParts::Part& part = parts_.parts[index];
            if (part.is_whole) {
                add_whole(part);
                continue;
            }
            if (index == first_part_[part.source]) begin_source(old_.polygons[part.source]);
            add_cut(part);
        }
        tile_.merge_split_portals();
        return std::move(tile_);
    }

private:
    using Ring = std::span<const TileParts::Corner>;

    /// The part across the edge that leaves `corner`.
    [[nodiscard]] std::uint32_t neighbour_at(const TileParts::Part& part, std::size_t corner) const {
        const Ring ring = parts_.ring_of(part);
        const std::uint32_t across = ring[corner].across;
        if (across >= BaseTile::seam) return across;
        const GridPoint end = ring[next_in_ring(corner, ring.size())].point;
        for (std::uint32_t index = first_part_[across]; index < first_part_[across + 1]; ++index) {
            if (parts_.parts[index].is_whole) return index;
            const Ring other = parts_.ring_of(parts_.parts[index]);
            for (std::size_t i = 0; i < other.size(); ++i) {
                if (other[i].point == end && other[next_in_ring(i, other.size())].point == ring[corner].point)
                    return index;
            }
        }
        return BaseTile::wall;
    }

    std::uint32_t kept_vertex(std::uint32_t old_vertex) {
        if (new_vertex_[old_vertex] == no_index) {
            new_vertex_[old_vertex] = count_of(tile_.vertices);
            tile_.vertices.push_back(old_.vertices[old_vertex]);
        }
        return new_vertex_[old_vertex];
    }

    void begin_polygon(const TileParts::Part& part) {
        tile_.polygons.push_back({count_of(tile_.corners), part.corner_count, count_of(tile_.triangles), 0, part.area});
    }

    void add_whole(const TileParts::Part& part) {
        begin_polygon(part);
        const BaseTile::Polygon& source = old_.polygons[part.source];
        for (std::uint32_t i = 0; i < source.corner_count; ++i)
            tile_.corners.push_back({kept_vertex(old_.corners[source.first_corner + i].vertex), neighbour_at(part, i)});
        for (const auto& [a, b, c] : old_.triangles_of(source))
            tile_.triangles.push_back({kept_vertex(a), kept_vertex(b), kept_vertex(c)});
        tile_.polygons.back().triangle_count = source.triangle_count;
    }

    void begin_source(const BaseTile::Polygon& source) {
        index_.reset();
        triangle_bounds_.clear();
        level_ = old_.vertices[old_.corners[source.first_corner].vertex].y;
        for (const Triangle& triangle : old_.triangles_of(source)) {
            PlanBounds& bounds = triangle_bounds_.emplace_back();
            for (const std::uint32_t vertex : triangle) {
                bounds.include(old_.vertices[vertex].point());
                if (level_ != old_.vertices[vertex].y) level_.reset();
            }
        }
    }

    /// `height` is asked only for a point that is new to the polygon.
    template <class Height>
    std::uint32_t vertex_at(const BaseTile::Polygon& source, GridPoint point, Height height) {
        std::uint32_t& vertex = index_.at(point);
        if (vertex != no_index) return vertex;
        for (const BaseTile::Corner& corner : old_.corners_of(source)) {
            if (old_.vertices[corner.vertex].point() == point) return vertex = kept_vertex(corner.vertex);
        }
        tile_.vertices.push_back({point.x, height(), point.z});
        return vertex = count_of(tile_.vertices) - 1;
    }

    void add_cut(const TileParts::Part& part) {
        begin_polygon(part);
        const BaseTile::Polygon& source = old_.polygons[part.source];
        const Ring ring = parts_.ring_of(part);
        PlanBounds bounds;
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const GridPoint point = ring[i].point;
            const auto height = [&] {
                return level_ ? *level_ : to_grid(old_.height_at(source, point.units() * grid_unit));
            };
            tile_.corners.push_back({vertex_at(source, point, height), neighbour_at(part, i)});
            bounds.include(point);
        }
        for (std::uint32_t index = 0; !level_ && index < source.triangle_count; ++index) {
            if (triangle_bounds_[index].shares_ground(bounds) &&
                clip(old_.triangles[source.first_triangle + index], ring))
                add_clipped(source);
        }
        BaseTile::Polygon& polygon = tile_.polygons.back();
        polygon.triangle_count = count_of(tile_.triangles) - polygon.first_triangle;
        if (polygon.triangle_count == 0) tile_.add_fan();
    }

    /// Leaves in `clipped_` what of the triangle lies within the ring, heights included. False when nothing does.
    bool clip(const Triangle& triangle, Ring ring) {
        const std::array corners{old_.vertices[triangle[0]], old_.vertices[triangle[1]], old_.vertices[triangle[2]]};
        cutting_.clear();
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const auto off = [&](const GridVertex& corner) {
                return orientation(ring[i].point, ring[next_in_ring(i, ring.size())].point, corner.point());
            };
            const auto [least, most] = std::minmax({off(corners[0]), off(corners[1]), off(corners[2])});
            if (most <= 0) return false;
            if (least < 0) cutting_.push_back(i);
        }
        clipped_.clear();
        for (const GridVertex& corner : corners) clipped_.emplace_back(corner.x, corner.y, corner.z);
        for (const std::size_t i : cutting_) {
            const Vec2 from = ring[i].point.units();
            const Vec2 along = ring[next_in_ring(i, ring.size())].point.units() - from;
            unclipped_.swap(clipped_);
            clipped_.clear();
            Vec3 before = unclipped_.back();
            double was = turn(along, plan(before) - from);
            for (const Vec3& point : unclipped_) {
                const double is = turn(along, plan(point) - from);
                if (was * is < 0) clipped_.push_back(before + (point - before) * (was / (was - is)));
                if (is >= 0) clipped_.push_back(point);
                before = point;
                was = is;
            }
            if (clipped_.size() < 3) return false;
        }
        return true;
    }

    void add_clipped(const BaseTile::Polygon& source) {
        const auto point = [&](std::size_t i) {
            return GridPoint{round_to_int(clipped_[i].x), round_to_int(clipped_[i].z)};
        };
        const auto vertex = [&](std::size_t i) {
            return vertex_at(source, point(i), [&] { return round_to_int(clipped_[i].y); });
        };
        for (std::size_t i = 2; i < clipped_.size(); ++i) {
            if (orientation(point(0), point(i - 1), point(i)) > 0)
                tile_.triangles.push_back({vertex(0), vertex(i - 1), vertex(i)});
        }
    }

    const BaseTile& old_;
    const TileParts& parts_;
    /// By old polygon, and one more for the end.
    std::vector<std::uint32_t> first_part_;
    /// By old vertex.
    std::vector<std::uint32_t> new_vertex_;
    BaseTile tile_;

    /// Of the old polygon in hand: its one height if it is level, and the bounds of its triangles.
    std::optional<std::int32_t> level_;
    std::vector<PlanBounds> triangle_bounds_;
    VertexIndex index_;
    std::vector<std::size_t> cutting_;
    /// In grid units.
    std::vector<Vec3> clipped_;
    std::vector<Vec3> unclipped_;
};

}  // namespace

BaseTile assemble_parts(const BaseTile& old, const TileParts& parts) {
    return TileAssembler(old, parts).assemble();
}

}  // namespace navscope
