#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace navscope {

enum class PathRoot : std::uint8_t {
    /// The path is relative to the given folder.
    folder,
    /// The path is relative to some other folder, so its leading folders are dropped until the file is found.
    unknown,
};

/// Finds the file whose path is written in another file. A path from Windows may have backslashes, the wrong letter
/// case, or a drive that does not exist here, which makes its root unknown. If no file is found, returns the path as
/// it was written, for the error message.
[[nodiscard]] std::filesystem::path find_written_path(const std::filesystem::path& folder, std::string_view written,
                                                      PathRoot root = PathRoot::folder);

}  // namespace navscope
