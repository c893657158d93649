#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/bake/ground/ground_line.h"
#include "core/bake/voxels/walkable_field.h"

namespace navscope {

/// Some floors of one slice.
struct FloorSet {
    std::uint32_t slice = 0;
    LaneSet lanes;
};

/// What the edges of the ground have left on the floors so far.
struct EdgeMarks {
    struct Note {
        FloorSet floors;
        std::uint32_t edge = 0;
    };

    /// A floor that is nearer to an edge than the root of this has no mesh in its cell.
    float least_kept = 0;
    /// By floor: the nearest edge, and the last one to come to it.
    ByFloor<std::uint32_t> nearest_edge;
    ByFloor<std::uint32_t> last_edge;
    /// The edges whose margins end near the cells of floors. In the order of the edges.
    std::vector<Note> notes;
};

/// Which floors an edge comes to, in grid units.
struct EdgeReach {
    /// Seen from above.
    double distance_squared = 0;
    /// A floor is the edge's own ground when their heights differ by less than this.
    double sure_height = 0;
    /// One that differs by more than this from all of the edge is left alone.
    double other_storey = 0;
};

/// Gives edge number `edge` to the floors within its reach that are surely its own ground, and lists the others.
void mark_floors_near(const GroundLine& line, std::uint32_t edge, const EdgeReach& reach, const WalkableField& field,
                      std::span<float> clearance_squared, EdgeMarks& marks, std::vector<FloorSet>& unsure);

/// Gives the bits of a `LaneSet` for each slice.
void find_floors_with_clearance(const WalkableField& field, std::span<const float> clearance_squared, float least,
                                std::span<std::uint8_t> found);

}  // namespace navscope
