#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/base/result.h"

namespace navscope {

/// Mends what people type in JSON: a comma before a closing bracket, no comma between numbers, and single backslashes
/// in the paths under "file" and "navmesh". Comments stay, and so does every line's number.
[[nodiscard]] std::string mend_typed_json(std::string_view text);

/// For an error that starts with a place in quotes, as those of `JsonFields` do: the file, the line on which that key
/// or else the nearest thing round it stands, and the error. `text` is valid JSON, perhaps with comments.
[[nodiscard]] tl::unexpected<Error> fail_at_key(const std::filesystem::path& file, std::string_view text,
                                                const Error& error);

}  // namespace navscope
