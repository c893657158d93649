#pragma once

#include <filesystem>

#include "core/base/result.h"
#include "core/mesh/nav_mesh.h"

namespace navscope {

/// One upward face for each polygon, with vertices shared between neighbours and a group for each island. Heights
/// inside a polygon are not kept.
[[nodiscard]] Result<void> write_mesh_obj(const NavMesh& mesh, const std::filesystem::path& file);

}  // namespace navscope
