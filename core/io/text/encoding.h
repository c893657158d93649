#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/base/result.h"

namespace navscope {

/// A text file without its byte-order mark, and turned into UTF-8 if it was UTF-16. Text in an older encoding stays
/// as it is, since its numbers and keywords are ASCII. Refuses a binary file.
[[nodiscard]] Result<std::string> read_text(const std::filesystem::path& file);

/// Always valid UTF-8. Text that is not UTF-8 already is read as GBK if possible, and otherwise as Windows-1252.
[[nodiscard]] std::string name_in_utf8(std::string_view name);

}  // namespace navscope
