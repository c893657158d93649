// A shortest path turns only at corners of walls, and touches each of them along a tangent. These are the tangents of a
// mesh. They are followed through portals, so floors may stack.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/base/executor.h"
#include "core/mesh/nav_mesh.h"

namespace navscope {

struct Tangents {
    /// A vertex with more than half a turn of mesh around it, between two walls.
    struct Corner {
        GridVertex at;
        /// Its part of `fans`.
        std::uint32_t first_in_fan = 0;
        std::uint32_t fan_size = 0;
    };
    /// The part of a polygon that tangents of one corner pass through.
    struct Wedge {
        GridPoint apex;
        /// Directions from the apex.
        GridPoint right;
        GridPoint left;
        std::uint32_t corner = 0;
        /// The wedge before it, or `no_index` in a polygon of the corner's fan.
        std::uint32_t parent = no_index;
        PolygonId polygon;
    };
    /// A line that is a tangent of both its corners. The wedge is of the first, in a polygon of the second's fan.
    struct Bitangent {
        std::uint32_t from = 0;
        std::uint32_t to = 0;
        std::uint32_t wedge = 0;
    };

    std::vector<Corner> corners;
    /// The polygons around each corner, from one of its walls to the other.
    std::vector<PolygonId> fans;
    /// Sorted by polygon.
    std::vector<Wedge> wedges;
    /// By the polygon's number, and one more for the end.
    std::vector<std::uint32_t> first_wedge;
    std::vector<Bitangent> bitangents;

    [[nodiscard]] std::span<const PolygonId> fan_of(std::uint32_t corner) const {
        return std::span(fans).subspan(corners[corner].first_in_fan, corners[corner].fan_size);
    }
    [[nodiscard]] std::size_t bytes() const {
        return bytes_of(corners) + bytes_of(fans) + bytes_of(wedges) + bytes_of(first_wedge) + bytes_of(bitangents);
    }
};

/// Nothing when they would take more than `most_bytes`, or when it is cancelled.
[[nodiscard]] std::optional<Tangents> find_tangents(const NavMesh& mesh, std::size_t most_bytes,
                                                    const Progress* progress);

}  // namespace navscope
