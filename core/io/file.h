#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>
#include <system_error>

#include "core/base/result.h"

namespace navscope {

/// Refuses a folder, a device, a pipe and a file over 2 GiB. The error names the file.
[[nodiscard]] Result<std::string> read_bytes(const std::filesystem::path& file);

/// Writes a file piece by piece, and replaces the old one in one step at the end. Until `commit` succeeds, the old file
/// stays as it is. It writes through a symbolic link, keeps the permissions, and refuses a read-only file.
class FileReplacement {
public:
    FileReplacement() = default;
    FileReplacement(const FileReplacement&) = delete;
    FileReplacement& operator=(const FileReplacement&) = delete;
    /// Deletes what has been written but not committed.
    ~FileReplacement();

    [[nodiscard]] Result<void> open(const std::filesystem::path& file);
    [[nodiscard]] Result<void> append(std::string_view bytes);
    [[nodiscard]] Result<void> commit();

private:
    [[nodiscard]] Result<void> outcome(std::error_code error = {}) const;

    std::filesystem::path file_;
    /// `file_` with its links resolved.
    std::filesystem::path target_;
    std::filesystem::path draft_;
    std::ofstream stream_;
};

/// A `FileReplacement` in one call.
[[nodiscard]] Result<void> write_bytes(const std::filesystem::path& file, std::string_view bytes);

/// `extension` is in lower case; the file's name may be in any.
[[nodiscard]] bool has_extension(const std::filesystem::path& file, std::string_view extension);

/// "level.glb: " and the error.
[[nodiscard]] tl::unexpected<Error> fail_in(const std::filesystem::path& file, const Error& error);

/// "level.obj, line 6: " and the error.
[[nodiscard]] tl::unexpected<Error> fail_in(const std::filesystem::path& file, std::size_t line, const Error& error);

}  // namespace navscope
