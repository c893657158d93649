#include "core/io/project/autosave.h"

#include <algorithm>
#include <chrono>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/base/hash.h"
#include "core/io/file.h"
#include "core/io/project/project_file.h"

namespace navscope {
namespace {

/// How the names of all copies of a file start. Release 0.1 had one copy, with only the extension after this.
std::string autosave_prefix(const std::filesystem::path& file) {
    std::error_code ignored;
    Hasher hasher;
    const std::filesystem::path whole = std::filesystem::absolute(file, ignored);
    for (const char letter : std::filesystem::weakly_canonical(whole, ignored).string()) hasher.add(letter);
    return fmt::format("{:016x}", hasher.value());
}

std::filesystem::path resolved_folder(const std::filesystem::path& folder) {
    std::error_code ignored;
    return std::filesystem::weakly_canonical(folder, ignored);
}

}  // namespace

Autosave::Autosave(std::filesystem::path copy) : copy_(std::move(copy)) {}

// No name is ever used twice, so a lock file can be removed without a race with another window.
Autosave::Autosave(const std::filesystem::path& folder, const std::filesystem::path& file)
    : Autosave(resolved_folder(folder) / fmt::format("{}-{}-{:x}{}", autosave_prefix(file), process_number(),
                                                     std::chrono::system_clock::now().time_since_epoch().count(),
                                                     project_extension)) {}

std::optional<Autosave> Autosave::take_abandoned(const std::filesystem::path& folder,
                                                 const std::filesystem::path& file) {
    const std::string prefix = autosave_prefix(file);
    std::vector<std::pair<std::filesystem::file_time_type, std::filesystem::path>> copies;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(resolved_folder(folder), error), end; !error && entry != end;
         entry.increment(error)) {
        std::error_code ignored;
        if (entry->path().filename().string().starts_with(prefix) && has_extension(entry->path(), project_extension))
            copies.emplace_back(entry->last_write_time(ignored), entry->path());
    }
    std::ranges::sort(copies, std::greater<>());
    for (const auto& [written, copy] : copies) {
        Autosave found(copy);
        found.lock_ = try_lock_file(found.lock_file());
        if (found.lock_ && found.read()) return found;
    }
    return std::nullopt;
}

std::filesystem::path Autosave::lock_file() const {
    return std::filesystem::path(copy_) += ".lock";
}

Result<void> Autosave::write(const Project& project) {
    std::error_code ignored;
    std::filesystem::create_directories(copy_.parent_path(), ignored);
    if (!lock_) lock_ = try_lock_file(lock_file());
    return write_project_file(copy_, project);
}

std::optional<Project> Autosave::read() const {
    Result<Project> project = read_project_file(copy_);
    if (!project) return std::nullopt;
    for (SceneSource& scene : project->scenes) scene.file = scene.file.lexically_normal();
    return std::move(*project);
}

bool Autosave::is_older_than(const std::filesystem::path& file) const {
    std::error_code ignored;
    return std::filesystem::last_write_time(copy_, ignored) < std::filesystem::last_write_time(file, ignored);
}

void Autosave::discard() {
    std::error_code ignored;
    std::filesystem::remove(copy_, ignored);
    lock_.reset();
    std::filesystem::remove(lock_file(), ignored);
}

}  // namespace navscope
