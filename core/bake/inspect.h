#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/bake/bake.h"
#include "core/bake/voxels/solid_source.h"

namespace navscope {

/// Why the ground in a cell is on the mesh or is not: the first test that it failed.
enum class CellStatus : std::uint8_t {
    walkable,
    faces_down,
    not_walkable,
    slope,
    headroom,
    near_edge,
    out_of_bounds,
    small_region,
    inside_solid,
    in_hole,
};

/// A surface at the centre of a cell, and what the stages made of it. Lengths are in metres.
struct InspectedSpan {
    /// The column, in cells from the world's origin.
    std::int32_t x = 0;
    std::int32_t z = 0;
    float top = 0;
    /// Up to the next span; infinity under the open sky.
    float headroom = 0;
    /// From the cell's centre to the nearest edge of the ground, where there is room to stand; otherwise negative.
    float clearance = -1;
    /// Within its tile; `no_index` for a cell that erosion did not keep.
    std::uint32_t layer = no_index;
    CellStatus status = CellStatus::walkable;
};

struct InspectedOutline {
    enum class Across : std::uint8_t { wall, seam, layer };

    /// A corner of a closed ring, and what lies across the edge to the next.
    struct Corner {
        Vec3 point{0};
        Across across = Across::wall;
    };
    using Ring = std::vector<Corner>;

    std::vector<Ring> raw;
    /// None for a layer that is too small to go further.
    std::vector<Ring> simplified;
};

struct InspectedTile {
    /// Row by row, and from the bottom up in each column.
    std::vector<InspectedSpan> spans;
    /// Where the ground ends for the agent. Some reach into the tiles around.
    std::vector<std::array<Vec3, 2>> edges;
    /// By layer.
    std::vector<InspectedOutline> outlines;
    /// Before volumes are painted on it and islands are left out.
    BaseTile polygons;
};

struct Inspection {
    /// In metres.
    double cell_size = 0;
    std::int32_t tile_cells = 1;
    /// Distances to an edge are measured no further than this.
    double most_clearance = 0;
    /// Nearest to the focus first.
    std::vector<InspectedTile> tiles;
    std::size_t tiles_in_level = 0;

    /// Null where no tile was inspected.
    [[nodiscard]] const InspectedTile* tile_at(Vec2 point) const;
    /// The span of the point's column that is nearest to it in height, or null.
    [[nodiscard]] const InspectedSpan* span_at(const Vec3& point) const;
};

/// Runs tiles of a finished bake again, and keeps what each stage made. The triangles stay sorted into tiles from one
/// call to the next.
class StageInspector {
public:
    /// Takes the tiles nearest to `focus` for as long as their spans number at most `most_spans`, and always one.
    /// `baked` is what the request gave.
    [[nodiscard]] Result<Inspection> inspect(const BakeRequest& request, const Baked& baked, Vec2 focus,
                                             std::size_t most_spans, Progress* progress = nullptr);

private:
    SolidSource solids_;
};

}  // namespace navscope
