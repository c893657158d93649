#include "core/backend/recast/detour_mesh.h"

#include <algorithm>
#include <bit>

#include <DetourAlloc.h>

#include "core/io/detour/detour.h"

namespace navscope {

DetourMesh::DetourMesh(const NavMesh& mesh)
    : mesh_(std::make_shared<const NavMesh>(mesh)), areas_taken_(mesh.areas_used()) {
    if (mesh.polygon_count() == 0) return;
    // Detour takes twice the step height for the most that two border edges may differ in height.
    const AgentType agent{.step_height = std::max(mesh.layout().seam_tolerance / 2, AgentType{}.step_height)};
    const Result<DetourTileSet> set = detour_tile_set({.mesh = mesh_, .agent = agent});
    if (!set || set->has_wide_references) return;
    const detour::SetHeader& header = set->header;
    const dtNavMeshParams layout{{header.origin.x, header.origin.y, header.origin.z},
                                 header.tile_width,
                                 header.tile_depth,
                                 static_cast<int>(header.most_tiles),
                                 static_cast<int>(header.most_polygons)};
    RecastPointer<dtNavMesh> loaded(dtAllocNavMesh(), dtFreeNavMesh);
    if (dtStatusFailed(loaded->init(&layout))) return;
    std::vector<dtTileRef> added(set->tiles.size());
    for (std::size_t i = 0; i < added.size(); ++i) {
        const std::string& bytes = set->tiles[i].bytes;
        auto* data = static_cast<unsigned char*>(dtAlloc(bytes.size(), DT_ALLOC_PERM));
        if (data == nullptr) return;
        std::ranges::copy(bytes, data);
        if (dtStatusFailed(loaded->addTile(data, static_cast<int>(bytes.size()), DT_TILE_FREE_DATA, 0, &added[i]))) {
            dtFree(data);
            return;
        }
    }
    detour_ = std::move(loaded);
    sources_.resize(header.most_tiles);
    for (std::size_t i = 0; i < added.size(); ++i) {
        sources_[detour_->decodePolyIdTile(added[i])] = set->tiles[i].sources;
        give_areas(mesh, added[i], detour_->getTileByRef(added[i])->header->polyCount);
    }
    std::ranges::sort(pieces_);
}

void DetourMesh::give_areas(const NavMesh& mesh, dtPolyRef first, std::uint32_t count) {
    for (dtPolyRef piece = first; piece < first + count; ++piece) {
        if (const PolygonId source = source_of(piece); source.valid()) {
            pieces_.emplace_back(source, piece);
            detour_->setPolyArea(piece, mesh.area_id(source));
            continue;
        }
        detour_->setPolyFlags(piece, 0xffff);
        const double cost = mesh.links()[link_of(piece)].link.cost;
        if (std::ranges::count(link_areas_, cost, &std::pair<double, AreaId>::first) == 0 && ~areas_taken_ != 0) {
            link_areas_.emplace_back(cost, std::countr_one(areas_taken_));
            areas_taken_ |= areas_taken_ + 1;
        }
        // When the areas have run out, the nearest cost is taken.
        const auto nearest =
            std::ranges::min_element(link_areas_, {}, [&](const auto& entry) { return std::abs(entry.first - cost); });
        detour_->setPolyArea(piece, nearest != link_areas_.end() ? nearest->second : 0);
    }
}

bool DetourMesh::is_of(const NavMesh& mesh) const {
    return std::ranges::equal(mesh_->tiles(), mesh.tiles()) && mesh_->link_table().lanes == mesh.link_table().lanes;
}

dtQueryFilter DetourMesh::filter_for(const AreaCosts& areas) {
    return filters_for(areas, {areas.excluded}).front();
}

std::vector<dtQueryFilter> DetourMesh::filters_for(const AreaCosts& areas, const std::vector<std::uint64_t>& excluded) {
    if (excluded_ != excluded) {
        excluded_ = excluded;
        for (const auto& [source, piece] : pieces_) {
            const AreaId area = mesh_->area_id(source);
            std::uint64_t flags = 0;
            for (std::size_t set = 0; set < excluded.size(); ++set) flags |= (~excluded[set] >> area & 1U) << set;
            detour_->setPolyFlags(piece, static_cast<unsigned short>(flags));
        }
    }
    dtQueryFilter filter;
    for (int area = 0; area < DT_MAX_AREAS; ++area) filter.setAreaCost(area, static_cast<float>(areas.costs[area]));
    for (const auto& [cost, area] : link_areas_) filter.setAreaCost(area, static_cast<float>(cost));
    std::vector<dtQueryFilter> filters(excluded.size(), filter);
    for (std::size_t set = 0; set < filters.size(); ++set)
        filters[set].setIncludeFlags(static_cast<unsigned short>(1U << set));
    return filters;
}

std::vector<dtPolyRef> DetourMesh::pieces_of(PolygonId polygon) const {
    std::vector<dtPolyRef> pieces;
    for (const auto& entry : std::ranges::equal_range(pieces_, polygon, {}, &std::pair<PolygonId, dtPolyRef>::first))
        pieces.push_back(entry.second);
    return pieces;
}

PolygonId DetourMesh::source_of(dtPolyRef piece) const {
    const std::vector<PolygonId>& sources = sources_[detour_->decodePolyIdTile(piece)];
    const std::uint32_t index = detour_->decodePolyIdPoly(piece);
    return index < sources.size() ? sources[index] : PolygonId{};
}

std::uint32_t DetourMesh::link_of(dtPolyRef piece) const {
    return source_of(piece).valid() ? no_index : detour_->getOffMeshConnectionByRef(piece)->userId;
}

}  // namespace navscope
