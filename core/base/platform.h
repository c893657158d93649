#pragma once

// All of the core that differs between operating systems. platform_windows.cpp and platform_posix.cpp implement it.

#include <array>
#include <cerrno>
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

/// Moves `draft` to `target` in one step. On Windows that fails while another program has the target open, and it is
/// then written over if that program allows it. Otherwise the error is `device_or_resource_busy`.
[[nodiscard]] std::error_code replace_file(const std::filesystem::path& draft, const std::filesystem::path& target);

enum class Encoding : std::uint8_t { utf8, utf16_little_endian, utf16_big_endian, gb18030, windows_1252 };

/// Nothing when the bytes are not valid in that encoding.
[[nodiscard]] std::optional<std::string> converted_to_utf8(std::string bytes, Encoding encoding);

/// On Windows a path that is made straight from a string takes it to be in the locale's code page.
[[nodiscard]] std::filesystem::path path_of(std::string_view utf8);

/// The cause of the last failure of a stream. Set `errno` to 0 before using the stream.
[[nodiscard]] inline std::error_code last_stream_error() {
    return {errno != 0 ? errno : EIO, std::generic_category()};
}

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

/// By `FontUse`.
inline constexpr std::array font_files{"Inter-Regular.otf", "Inter-SemiBold.otf", "DroidSansFallbackFull.ttf",
                                       "MaterialIcons-Regular.ttf"};

/// The files in which such a font may be, the best first.
[[nodiscard]] std::vector<std::filesystem::path> font_candidates(FontUse use);

}  // namespace navscope
