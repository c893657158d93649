#pragma once

#include <filesystem>
#include <string_view>

#include "core/io/navmesh/mesh_faces.h"
#include "core/io/navmesh/mesh_file.h"

namespace navscope {

/// A NavigationMesh resource, or all the navigation regions and links of a scene and the scenes that it instances,
/// each where its node puts it. The filter applies to their navigation layers.
[[nodiscard]] Result<MeshFaces> read_godot(const std::filesystem::path& file, const FlagFilter& filter = {});

/// A Godot 4 NavigationMesh resource.
[[nodiscard]] Result<EncodedMesh> encode_godot(const FinishedMesh& finished, const MeshEncoding& encoding = {});

/// The key of a region's metadata that names its area.
inline constexpr std::string_view godot_area_key = "metadata/navscope_area";

/// A Godot 4 scene with a region for each area, and the links.
[[nodiscard]] Result<EncodedMesh> encode_godot_scene(const FinishedMesh& finished, const MeshEncoding& encoding = {});

}  // namespace navscope
