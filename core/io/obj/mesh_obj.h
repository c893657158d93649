#pragma once

#include <filesystem>

#include "core/io/navmesh/mesh_faces.h"
#include "core/io/navmesh/mesh_file.h"

namespace navscope {

/// Upward faces that share their vertices, in a group for each area, after a line that marks the file as a mesh.
[[nodiscard]] Result<EncodedMesh> encode_mesh_obj(const FinishedMesh& finished, const MeshEncoding& encoding = {});

/// Whether an OBJ file starts with that line.
[[nodiscard]] bool is_mesh_obj(const std::filesystem::path& file);

/// Any OBJ or glTF file. Faces whose group, object or material is called "area_" and a name have that area.
[[nodiscard]] Result<MeshFaces> read_faces_as_mesh(const std::filesystem::path& file);

}  // namespace navscope
