#pragma once

#include <memory>
#include <utility>
#include <vector>

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include "core/backend/recast/recast_steps.h"
#include "core/mesh/nav_mesh.h"

namespace navscope {

/// One of our meshes, loaded into Detour. The polygons that Recast made stay as they are; one that carving has given
/// more than six corners is split.
class DetourMesh {
public:
    explicit DetourMesh(const NavMesh& mesh);

    /// Whether it was made from the same tiles and links.
    [[nodiscard]] bool is_of(const NavMesh& mesh) const;
    /// Null when the mesh is empty, or too large for Detour's 32-bit references.
    [[nodiscard]] const dtNavMesh* get() const { return detour_.get(); }
    [[nodiscard]] dtNavMesh* get() { return detour_.get(); }

    /// Sets the polygons' flags for the excluded areas, and returns the filter that goes with them.
    [[nodiscard]] dtQueryFilter filter_for(const AreaCosts& areas);
    /// The same for up to 16 sets of excluded areas at once, each of which takes one of the flags.
    [[nodiscard]] std::vector<dtQueryFilter> filters_for(const AreaCosts& areas,
                                                         const std::vector<std::uint64_t>& excluded);

    /// Detour's polygons for one of ours.
    [[nodiscard]] std::vector<dtPolyRef> pieces_of(PolygonId polygon) const;
    /// Not valid for an off-mesh connection.
    [[nodiscard]] PolygonId source_of(dtPolyRef piece) const;
    /// The number of the link that an off-mesh connection stands for; `no_index` for a polygon.
    [[nodiscard]] std::uint32_t link_of(dtPolyRef piece) const;

private:
    void give_areas(const NavMesh& mesh, dtPolyRef first, std::uint32_t count);

    std::shared_ptr<const NavMesh> mesh_;
    RecastPointer<dtNavMesh> detour_{nullptr, dtFreeNavMesh};
    /// By Detour's tile and polygon.
    std::vector<std::vector<PolygonId>> sources_;
    /// Sorted.
    std::vector<std::pair<PolygonId, dtPolyRef>> pieces_;
    /// Detour costs a link by its area, so each cost takes an area that no polygon has.
    std::vector<std::pair<double, AreaId>> link_areas_;
    std::uint64_t areas_taken_ = 0;
    std::vector<std::uint64_t> excluded_{0};
};

}  // namespace navscope
