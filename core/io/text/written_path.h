#pragma once

#include <filesystem>
#include <string_view>

namespace navscope {

/// The file that a path written in another file means, from `folder`. The path may come from Windows: it may have
/// backslashes, the wrong letter case, or a drive that is not here. When nothing fits, the path as it was written.
[[nodiscard]] std::filesystem::path find_written_path(const std::filesystem::path& folder, std::string_view written);

/// The same for a path that may start from some other folder: as many of its first folders are dropped as it takes.
[[nodiscard]] std::filesystem::path find_moved_file(const std::filesystem::path& folder, std::string_view written);

}  // namespace navscope
