#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "core/base/result.h"

namespace navscope {

/// The text of a JSON file that a person may have typed, in UTF-8. Three mistakes are corrected, and every line keeps
/// its number: a comma before a closing bracket, no comma between two numbers, and single backslashes in the paths
/// under "file" and "navmesh". Comments stay.
[[nodiscard]] Result<std::string> read_typed_json(const std::filesystem::path& file);

/// The line of the key at `place`, such as `links[1].to`, or else of the innermost object that should hold it. It is 0
/// when there is neither. `text` is valid JSON, perhaps with comments.
[[nodiscard]] std::size_t line_of_key(const std::string& text, std::string_view place);

}  // namespace navscope
