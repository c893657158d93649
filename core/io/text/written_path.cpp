#include "core/io/text/written_path.h"

#include <algorithm>
#include <string>
#include <system_error>
#include <vector>

#include "core/base/platform.h"
#include "core/io/text/encoding.h"
#include "core/io/text/text.h"

namespace navscope {

std::filesystem::path find_written_path(const std::filesystem::path& folder, std::string_view written, PathRoot root) {
    namespace fs = std::filesystem;
    // No system has longer paths, and each step of the search reads the disk.
    constexpr std::size_t longest_path = 4096;
    std::string path = name_in_utf8(written);
    std::ranges::replace(path, '\\', '/');
    const bool has_drive = path.find(":/") == 1;
    std::error_code error;
    for (std::string_view tail = path; !tail.empty() && tail.size() <= longest_path;) {
        if (fs::exists(folder / path_of(tail), error)) return folder / path_of(tail);
        fs::path found = folder;
        const auto enter = [&](const fs::path& name) {
            found /= name;
            if (fs::exists(found, error)) return true;
            std::vector<fs::path> matches;
            for (fs::directory_iterator entry("." / found.parent_path(), error), end; entry != end;
                 entry.increment(error)) {
                if (lower_case(entry->path().filename().string()) == lower_case(name.string()))
                    matches.push_back(entry->path());
            }
            // Of two names that differ only in case, neither is taken.
            if (matches.size() == 1) found.replace_filename(matches.front().filename());
            return matches.size() == 1;
        };
        if (std::ranges::all_of(path_of(tail), enter)) return found;
        if (root == PathRoot::folder && !has_drive) break;
        tail.remove_prefix(std::min(tail.find('/'), tail.size() - 1) + 1);
    }
    return has_drive ? path_of(path) : folder / path_of(path);
}

}  // namespace navscope
