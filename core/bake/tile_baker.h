#pragma once

#include <cstdint>
#include <vector>

#include "core/bake/heights.h"
#include "core/bake/simplify.h"
#include "core/geometry/convex_merge.h"

namespace navscope {

struct BakedTile {
    BaseTile base;
    /// Of the tile's own cells, each storey counted.
    std::uint32_t floors = 0;
    std::uint32_t kept_floors = 0;
};

/// Runs the stages for one tile after another, reusing their memory. Use one for each thread.
class TileBaker {
public:
    [[nodiscard]] BakedTile bake(const TileBins& bins, std::size_t tile, const BakeGrid& grid);

private:
    /// A polygon's edge along a cut between layers.
    struct CutEdge {
        std::uint32_t run = 0;
        std::uint32_t polygon = 0;
        std::uint32_t corner = 0;
    };

    void triangulate();
    void add_polygons(const TileGround& ground, std::uint32_t layer);
    void join_cuts();

    Rasteriser rasteriser_;
    SolidField solid_;
    WalkableField walkable_;
    ErodedField eroded_;
    Layerer layerer_;
    Layers layers_;
    OutlineTracer tracer_;
    Outline raw_outline_;
    OutlineSimplifier simplifier_;
    Outline outline_;
    std::vector<GridPoint> points_;
    Triangulation triangulation_;
    ConvexMerger merger_;
    HeightMap height_map_;
    HeightFitter fitter_;
    std::vector<CutEdge> cuts_;
    BaseTile tile_;
};

}  // namespace navscope
