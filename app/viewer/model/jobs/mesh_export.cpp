#include "app/viewer/model/jobs/mesh_export.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/io/file.h"
#include "core/io/navmesh/mesh_file.h"

namespace navscope::viewer {

Result<Notice> export_mesh(const FinishedMesh& finished, const Project& project, const std::filesystem::path& file) {
    const auto is_target = [&](const std::filesystem::path& input) {
        std::error_code absent;
        return std::filesystem::equivalent(input, file, absent);
    };
    if (is_target(project.navmesh) || std::ranges::any_of(project.scenes, is_target, &SceneSource::file))
        return fail_in(file, {"the project reads this file; choose another name"});
    return write_mesh_file(finished, file).map([&](const std::vector<std::string>& warnings) {
        const std::string heading = "Exported " + file.filename().string();
        if (warnings.empty()) return Notice{heading, "It is in " + file.parent_path().string()};
        return Notice{heading, fmt::to_string(fmt::join(warnings, "\n\n")), true};
    });
}

}  // namespace navscope::viewer
