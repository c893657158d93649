#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/io/detour/detour_layout.h"
#include "core/io/navmesh/mesh_faces.h"
#include "core/io/navmesh/mesh_file.h"

namespace navscope {

/// A tile set as RecastDemo saves it, with references of either width, or the data of one tile. Polygons that the
/// filter excludes get the filtered area, and such links are rejected.
[[nodiscard]] Result<MeshFaces> decode_detour(std::string_view bytes, const FlagFilter& filter = {});

/// A mesh as the tiles that Detour loads.
struct DetourTileSet {
    struct Tile {
        std::string bytes;
        /// By Detour's polygon: the one of ours that it is, or is a part of. Off-mesh connections come after these.
        std::vector<PolygonId> sources;
    };

    detour::SetHeader header;
    std::vector<Tile> tiles;
    bool has_wide_references = false;
    /// What Detour cannot hold.
    std::vector<std::string> warnings;
};

/// An off-mesh connection's user id is the number of its link.
[[nodiscard]] Result<DetourTileSet> detour_tile_set(const FinishedMesh& finished);

/// With 32-bit references where the mesh fits them.
[[nodiscard]] Result<EncodedMesh> encode_detour(const FinishedMesh& finished);

/// What a number from 0 to 63 means to RecastDemo, or else "area_" and the number. Plain ground has no name.
[[nodiscard]] Area detour_area(unsigned number);

}  // namespace navscope
