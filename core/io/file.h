#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/base/result.h"

namespace navscope {

/// Refuses a folder, a device, a pipe and a file over 2 GiB. The error names the file.
[[nodiscard]] Result<std::string> read_bytes(const std::filesystem::path& file);

/// Replaces the file in one step, so that a failure leaves what was there. Writes through a symbolic link,
/// keeps the permissions, and refuses a file that is marked read-only.
[[nodiscard]] Result<void> write_bytes(const std::filesystem::path& file, std::string_view bytes);

/// `extension` is in lower case; the file's name may be in any.
[[nodiscard]] bool has_extension(const std::filesystem::path& file, std::string_view extension);

/// "level.glb: " and the error.
[[nodiscard]] tl::unexpected<Error> fail_in(const std::filesystem::path& file, const Error& error);

/// "level.obj, line 6: " and the error.
[[nodiscard]] tl::unexpected<Error> fail_in(const std::filesystem::path& file, std::size_t line, const Error& error);

}  // namespace navscope
