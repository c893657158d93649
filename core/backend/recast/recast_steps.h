// Recast's steps for one tile, set up as an engine sets them up.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <Recast.h>

#include "core/bake/bake_request.h"
#include "core/bake/engine_presets.h"
#include "core/bake/profile.h"
#include "core/base/result.h"
#include "core/mesh/nav_mesh.h"

namespace navscope {

/// Owns one of Recast's or Detour's objects, each of which has its own function to free it.
template <class Object>
using RecastPointer = std::unique_ptr<Object, void (*)(Object*)>;

/// A request's triangles in the arrays that Recast takes.
struct RecastLevel {
    explicit RecastLevel(std::span<const MarkedScene> scenes);

    std::vector<glm::vec3> vertices;
    std::vector<std::array<int, 3>> triangles;
    /// By triangle.
    std::vector<Surface> surfaces;
    Box bounds;
};

/// Where Recast's cells and tiles lie, and its settings in cells.
struct RecastGrid {
    /// Refuses a level that has more cells than can be baked in one piece.
    [[nodiscard]] static Result<RecastGrid> over(const Box& level, const AgentType& agent, const BakeSettings& settings,
                                                 Vec2 cell_origin = Vec2{0});

    [[nodiscard]] rcConfig config_of(TileKey key) const;
    /// The world's point for a corner of the cells, which are counted from `origin`. Tiles agree on it to the bit.
    [[nodiscard]] Vec3 corner(std::int64_t x, int y, std::int64_t z) const;
    [[nodiscard]] TileLayout layout() const;

    EffectiveSettings settings;
    /// For any tile with its border, but for `bmin` and `bmax`.
    rcConfig config{};
    /// Of tile (0, 0).
    glm::vec3 origin{0};
    /// What is baked.
    Box bounds;
    /// Whether the level's triangles reach beyond `bounds`.
    bool is_cropped = false;
};

struct RecastBin {
    TileKey key;
    /// Those that reach into the tile or its border, in the level's order.
    std::vector<std::uint32_t> triangles;
};

/// Sorted by key. Refuses a level with too many tiles.
[[nodiscard]] Result<std::vector<RecastBin>> bin_for_recast(const RecastLevel& level, const RecastGrid& grid);

/// Recast's number for an area of ours. Where two floors merge, the higher number wins.
[[nodiscard]] std::uint8_t recast_area(AreaId area);
[[nodiscard]] AreaId area_from_recast(std::uint8_t area);

struct RecastCells {
    RecastPointer<rcCompactHeightfield> field{nullptr, rcFreeCompactHeightfield};
    /// Of the tile's own cells, before and after erosion.
    std::uint32_t with_headroom = 0;
    std::uint32_t clear_of_edges = 0;
};

/// Rasterises, filters, erodes and marks the volumes.
[[nodiscard]] Result<RecastCells> recast_cells(const RecastLevel& level, const RecastGrid& grid, const RecastBin& bin,
                                               std::span<const AreaVolume* const> volumes, StageClock& clock);

struct RecastPolygons {
    RecastPointer<rcPolyMesh> mesh{rcAllocPolyMesh(), rcFreePolyMesh};
    RecastPointer<rcPolyMeshDetail> detail{rcAllocPolyMeshDetail(), rcFreePolyMeshDetail};
};

/// Partitions the cells into regions, and makes polygons and their detail mesh of those.
[[nodiscard]] Result<RecastPolygons> recast_polygons(rcCompactHeightfield& cells, const RecastGrid& grid,
                                                     StageClock& clock);

}  // namespace navscope
