#include "core/io/project/autosave.h"

#include <system_error>
#include <utility>

#include <fmt/core.h>

#include "core/base/hash.h"
#include "core/io/project/project_file.h"

namespace navscope {

Autosave::Autosave(const std::filesystem::path& folder, const std::filesystem::path& file) {
    std::error_code ignored;
    Hasher hasher;
    const std::filesystem::path whole = std::filesystem::absolute(file, ignored);
    for (const char letter : std::filesystem::weakly_canonical(whole, ignored).string()) hasher.add(letter);
    copy_ = std::filesystem::weakly_canonical(folder, ignored) /
            fmt::format("{:016x}{}", hasher.value(), project_extension);
}

Result<void> Autosave::write(const Project& project) const {
    std::error_code ignored;
    std::filesystem::create_directories(copy_.parent_path(), ignored);
    return write_project_file(copy_, project);
}

std::optional<Project> Autosave::read() const {
    Result<Project> project = read_project_file(copy_);
    if (!project) return std::nullopt;
    for (SceneSource& scene : project->scenes) scene.file = scene.file.lexically_normal();
    return std::move(*project);
}

void Autosave::discard() const {
    std::error_code ignored;
    std::filesystem::remove(copy_, ignored);
}

}  // namespace navscope
