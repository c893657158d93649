#pragma once

#include <cstdint>
#include <vector>

#include "core/bake/borders/outline_tracer.h"
#include "core/bake/borders/simplify.h"
#include "core/bake/polygons/heights.h"
#include "core/bake/polygons/pair_corners.h"
#include "core/bake/profile.h"
#include "core/bake/tile_survey.h"
#include "core/geometry/convex_merge.h"

namespace navscope {

struct BakedTile {
    BaseTile base;
    /// Of the tile's own cells, each floor counted.
    std::uint32_t floors = 0;
    /// In square metres, before small islands are left out.
    double traced_area = 0;
    /// An outline could not be triangulated, which is a bug of ours. The tile is then empty.
    bool failed = false;
};

/// Is shown a tile's stages as they end. What it is given lasts only for the call.
class TileObserver {
public:
    virtual ~TileObserver() = default;
    virtual void see_layers(const TileGround& ground) = 0;
    /// `simplified` is null for a layer that is too small to go further.
    virtual void see_outline(const TileGround& ground, std::uint32_t layer, const Outline& raw,
                             const Outline* simplified) = 0;
};

/// Makes the polygons of one tile after another, reusing their memory. Use one for each thread.
class TileBaker {
public:
    /// `survey` is of the tile's cells, and is finished.
    [[nodiscard]] BakedTile bake(TileKey key, const TileSurvey& survey, StageClock& clock,
                                 TileObserver* observer = nullptr);

private:
    /// A polygon's edge along a cut between layers.
    struct CutEdge {
        std::uint32_t run = 0;
        /// Where it starts along the run.
        std::int32_t x = 0;
        std::uint32_t polygon = 0;
        std::uint32_t corner = 0;
    };

    [[nodiscard]] bool triangulate();
    void add_polygons(const TileGround& ground, std::uint32_t layer, const ConvexPolygons& polygons);
    void join_cuts();

    LayerBuilder layer_builder_;
    Layers layers_;
    OutlineTracer tracer_;
    Outline raw_outline_;
    OutlineSimplifier simplifier_;
    Outline outline_;
    std::vector<GridPoint> points_;
    Triangulation triangulation_;
    CornerPairer pairer_;
    ConvexMerger merger_;
    HeightMap height_map_;
    HeightFitter fitter_;
    std::vector<CutEdge> cuts_;
    BaseTile tile_;
    /// By polygon.
    std::vector<std::uint32_t> layer_of_;
};

}  // namespace navscope
