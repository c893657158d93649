#pragma once

#include <filesystem>
#include <string>

#include "core/base/result.h"
#include "core/project/finished_mesh.h"

namespace navscope::viewer {

/// Something to tell the user that is no failure.
struct Notice {
    std::string heading;
    std::string message;
    bool is_warning = false;
};

/// Writes the mesh, and tells what the format could not hold. Refuses to write over a file that the project reads.
[[nodiscard]] Result<Notice> export_mesh(const FinishedMesh& finished, const Project& project,
                                         const std::filesystem::path& file);

}  // namespace navscope::viewer
