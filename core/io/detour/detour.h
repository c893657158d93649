#pragma once

#include <string_view>

#include "core/io/navmesh/mesh_faces.h"
#include "core/io/navmesh/mesh_file.h"

namespace navscope {

/// A tile set as RecastDemo saves it, with references of either width, or the data of one tile. Polygons that the
/// filter excludes get the filtered area, and such links are rejected.
[[nodiscard]] Result<MeshFaces> decode_detour(std::string_view bytes, const FlagFilter& filter = {});

/// With 32-bit references where the mesh fits them.
[[nodiscard]] Result<EncodedMesh> encode_detour(const FinishedMesh& finished);

/// What a number from 0 to 63 means to RecastDemo, or else "area_" and the number. Plain ground has no name.
[[nodiscard]] Area detour_area(unsigned number);

}  // namespace navscope
