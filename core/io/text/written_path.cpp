#include "core/io/text/written_path.h"

#include <algorithm>
#include <optional>
#include <string>

#include "core/io/text/encoding.h"
#include "core/io/text/text.h"

namespace navscope {
namespace {

namespace fs = std::filesystem;

/// No system has longer ones, and each step of the search asks the disk.
constexpr std::size_t longest_searched_path = 4096;

std::string with_slashes(std::string_view written) {
    std::string path = name_in_utf8(written);
    std::ranges::replace(path, '\\', '/');
    return path;
}

/// Of two names that differ only in case, neither is taken.
std::optional<fs::path> entry_in_any_case(const fs::path& folder, const fs::path& name) {
    std::error_code error;
    if (fs::exists(folder / name, error)) return folder / name;
    const std::string wanted = lower_case(name.string());
    std::optional<fs::path> found;
    for (fs::directory_iterator entry(folder.empty() ? "." : folder, error), end; !error && entry != end;
         entry.increment(error)) {
        if (lower_case(entry->path().filename().string()) != wanted) continue;
        if (found) return std::nullopt;
        found = folder / entry->path().filename();
    }
    return found;
}

std::optional<fs::path> file_in_any_case(const fs::path& folder, std::string_view path) {
    if (path.empty() || path.size() > longest_searched_path) return std::nullopt;
    if (std::error_code error; fs::exists(folder / path, error)) return folder / path;
    std::optional<fs::path> found = folder;
    for (const fs::path& name : fs::path(path)) {
        if (found) found = entry_in_any_case(*found, name);
    }
    return found;
}

bool has_drive(std::string_view path) {
    return path.substr(std::min<std::size_t>(path.size(), 1), 2) == ":/";
}

}  // namespace

fs::path find_written_path(const fs::path& folder, std::string_view written) {
    const std::string path = with_slashes(written);
    if (has_drive(path)) return find_moved_file(folder, path);
    return file_in_any_case(folder, path).value_or(folder / path);
}

fs::path find_moved_file(const fs::path& folder, std::string_view written) {
    const std::string path = with_slashes(written);
    for (std::string_view tail = path; !tail.empty() && tail.size() <= longest_searched_path;) {
        if (std::optional<fs::path> found = file_in_any_case(folder, tail)) return std::move(*found);
        tail.remove_prefix(std::min(tail.find('/'), tail.size() - 1) + 1);
    }
    return has_drive(path) ? fs::path(path) : folder / path;
}

}  // namespace navscope
