#include "core/mesh/tile_assembly.h"

#include <numeric>
#include <utility>

#include "core/mesh/ground_cutter.h"

namespace navscope {
namespace {

void drop_unused_vertices(BaseTile& tile) {
    std::vector<std::uint32_t> numbers(tile.vertices.size());
    for (const BaseTile::Corner& corner : tile.corners) numbers[corner.vertex] = 1;
    for (const auto& [a, b, c] : tile.triangles) numbers[a] = numbers[b] = numbers[c] = 1;
    std::uint32_t count = 0;
    for (std::size_t vertex = 0; vertex < numbers.size(); ++vertex) {
        tile.vertices[count] = tile.vertices[vertex];
        count += std::exchange(numbers[vertex], count);
    }
    if (count == numbers.size()) return;
    tile.vertices.resize(count);
    for (BaseTile::Corner& corner : tile.corners) corner.vertex = numbers[corner.vertex];
    for (Triangle& triangle : tile.triangles)
        triangle = {numbers[triangle[0]], numbers[triangle[1]], numbers[triangle[2]]};
}

class TileAssembler {
public:
    TileAssembler(const BaseTile& old, const TileParts& parts)
        : old_(old), parts_(parts), first_part_(old.polygons.size() + 1), ground_(old, tile_) {
        for (const TileParts::Part& part : parts.parts) ++first_part_[part.source + 1];
        std::partial_sum(first_part_.begin(), first_part_.end(), first_part_.begin());
        tile_.key = old.key;
        tile_.polygons.reserve(parts.parts.size());
        tile_.corners.reserve(old.corners.size() + parts.corners.size());
        tile_.vertices.reserve(old.vertices.size() + 2 * parts.corners.size());
        tile_.vertices.assign(old.vertices.begin(), old.vertices.end());
        tile_.triangles.reserve(old.triangles.size() + 3 * parts.corners.size());
    }

    BaseTile assemble() {
        for (std::uint32_t index = 0; index < parts_.parts.size(); ++index) {
            const TileParts::Part& part = parts_.parts[index];
            tile_.polygons.push_back({count_of(tile_.corners), 0, count_of(tile_.triangles), 0, part.area});
            if (part.is_whole) {
                add_whole(old_.polygons[part.source]);
                continue;
            }
            if (index == first_part_[part.source]) ground_.begin(part.source);
            add_cut(parts_.ring_of(part));
        }
        tile_.merge_split_portals();
        drop_unused_vertices(tile_);
        return std::move(tile_);
    }

private:
    using Ring = std::span<const TileParts::Corner>;

    /// The part of the old polygon `across` that lies beyond an edge.
    [[nodiscard]] std::uint32_t part_beyond(std::uint32_t across, GridPoint from, GridPoint to) const {
        if (across >= BaseTile::seam) return across;
        for (std::uint32_t index = first_part_[across]; index < first_part_[across + 1]; ++index) {
            if (parts_.parts[index].is_whole) return index;
            const Ring other = parts_.ring_of(parts_.parts[index]);
            for (std::size_t i = 0; i < other.size(); ++i) {
                if (other[i].point == to && other[next_in_ring(i, other.size())].point == from) return index;
            }
        }
        return BaseTile::wall;
    }

    void add_whole(const BaseTile::Polygon& source) {
        const std::span<const BaseTile::Corner> ring = old_.corners_of(source);
        const auto point = [&](std::size_t i) { return old_.vertices[ring[i].vertex].point(); };
        for (std::size_t i = 0; i < ring.size(); ++i) {
            tile_.corners.push_back(
                {ring[i].vertex, part_beyond(ring[i].neighbour, point(i), point(next_in_ring(i, ring.size())))});
        }
        const std::span<const Triangle> triangles = old_.triangles_of(source);
        tile_.triangles.insert(tile_.triangles.end(), triangles.begin(), triangles.end());
        tile_.polygons.back().corner_count = source.corner_count;
        tile_.polygons.back().triangle_count = source.triangle_count;
    }

    void add_cut(Ring ring) {
        ground_.add_triangles(ring);
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const auto [point, across, is_cut] = ring[i];
            const GridPoint end = ring[next_in_ring(i, ring.size())].point;
            tile_.corners.push_back({ground_.vertex_at(point), is_cut ? across : part_beyond(across, point, end)});
        }
        BaseTile::Polygon& polygon = tile_.polygons.back();
        polygon.corner_count = count_of(ring);
        polygon.triangle_count = count_of(tile_.triangles) - polygon.first_triangle;
        if (polygon.triangle_count == 0) tile_.add_fan();
    }

    const BaseTile& old_;
    const TileParts& parts_;
    /// By old polygon, and one more for the end.
    std::vector<std::uint32_t> first_part_;
    BaseTile tile_;
    GroundCutter ground_;
};

}  // namespace

BaseTile assemble_parts(const BaseTile& old, const TileParts& parts) {
    return TileAssembler(old, parts).assemble();
}

}  // namespace navscope
