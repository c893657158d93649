#pragma once

// Everything that differs between operating systems. No other file asks which one it is on.

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace navscope {

/// Returns only when the file is on the disk, where a power cut cannot lose it.
[[nodiscard]] std::error_code flush_to_disk(const std::filesystem::path& file);

/// The cause of the last failure of a stream. Set `errno` to 0 before using the stream.
[[nodiscard]] std::error_code last_stream_error();

/// Held until the last copy goes, or the process ends in any way.
using FileLock = std::shared_ptr<void>;

/// Creates the file if it is missing. Null when another lock holds it, in any process, or it cannot be created.
[[nodiscard]] FileLock try_lock_file(const std::filesystem::path& file);

[[nodiscard]] std::uint64_t process_number();

/// The running program's own file; empty when the system does not report it.
[[nodiscard]] std::filesystem::path program_file();

/// Where this user's programs keep their settings.
[[nodiscard]] std::optional<std::filesystem::path> settings_folder();

enum class FontUse : std::uint8_t { regular, bold, other_scripts, icons };

/// The files in which such a font may be, the best first.
[[nodiscard]] std::vector<std::filesystem::path> font_candidates(FontUse use);

}  // namespace navscope
