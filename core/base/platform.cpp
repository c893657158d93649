#include "core/base/platform.h"

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <io.h>
#include <windows.h>
#else
#include <sys/file.h>
#include <unistd.h>
#endif

namespace navscope {
namespace {

namespace fs = std::filesystem;

#ifdef _WIN32

std::FILE* open_to_append(const fs::path& file) {
    return _wfopen(file.c_str(), L"ab");
}

bool reaches_disk(std::FILE* stream) {
    return _commit(_fileno(stream)) == 0;
}

std::optional<fs::path> folder_in(const wchar_t* variable) {
    const wchar_t* folder = _wgetenv(variable);
    return folder != nullptr && *folder != 0 ? std::optional<fs::path>(folder) : std::nullopt;
}

#else

std::FILE* open_to_append(const fs::path& file) {
    return std::fopen(file.c_str(), "ab");
}

bool reaches_disk(std::FILE* stream) {
    return ::fsync(::fileno(stream)) == 0;
}

std::optional<fs::path> folder_in(const char* variable) {
    const char* folder = std::getenv(variable);
    return folder != nullptr && *folder == '/' ? std::optional<fs::path>(folder) : std::nullopt;
}

#endif

}  // namespace

std::error_code last_stream_error() {
    return {errno != 0 ? errno : EIO, std::generic_category()};
}

std::error_code flush_to_disk(const fs::path& file) {
    errno = 0;
    std::FILE* stream = open_to_append(file);
    if (stream == nullptr) return last_stream_error();
    const std::error_code error = reaches_disk(stream) ? std::error_code() : last_stream_error();
    return std::fclose(stream) == 0 || error ? error : last_stream_error();
}

#ifdef _WIN32

FileLock try_lock_file(const fs::path& file) {
    HANDLE handle = CreateFileW(file.c_str(), GENERIC_WRITE, /*dwShareMode=*/0, nullptr, OPEN_ALWAYS,
                                FILE_ATTRIBUTE_NORMAL, nullptr);
    return handle == INVALID_HANDLE_VALUE ? nullptr : FileLock(handle, &CloseHandle);
}

std::uint64_t process_number() {
    return GetCurrentProcessId();
}

fs::path program_file() {
    std::wstring name(32768, 0);
    name.resize(GetModuleFileNameW(nullptr, name.data(), static_cast<DWORD>(name.size())));
    return name;
}

std::optional<fs::path> settings_folder() {
    return folder_in(L"APPDATA");
}

std::vector<fs::path> font_candidates(FontUse use) {
    if (use == FontUse::icons) return {program_file().parent_path() / "fonts/MaterialIcons-Regular.ttf"};
    constexpr std::array names{"segoeui.ttf", "seguisb.ttf", "msyh.ttc"};
    return {folder_in(L"WINDIR").value_or("C:/Windows") / "Fonts" / names[static_cast<std::size_t>(use)]};
}

#else

FileLock try_lock_file(const fs::path& file) {
    std::FILE* stream = std::fopen(file.c_str(), "ae");
    if (stream == nullptr) return nullptr;
    FileLock lock(stream, [](std::FILE* held) { static_cast<void>(std::fclose(held)); });
    // On a file system with no locks, work is rather offered twice than not recovered.
    return ::flock(::fileno(stream), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK ? lock : nullptr;
}

std::uint64_t process_number() {
    return static_cast<std::uint64_t>(::getpid());
}

fs::path program_file() {
    std::error_code unknown;
    return fs::read_symlink("/proc/self/exe", unknown);
}

std::optional<fs::path> settings_folder() {
    if (std::optional<fs::path> folder = folder_in("XDG_CONFIG_HOME")) return folder;
    if (const std::optional<fs::path> home = folder_in("HOME")) return *home / ".config";
    return std::nullopt;
}

std::vector<fs::path> font_candidates(FontUse use) {
    constexpr std::array names{"Inter-Regular.otf", "Inter-SemiBold.otf", "DroidSansFallbackFull.ttf",
                               "MaterialIcons-Regular.ttf"};
    std::vector<fs::path> files;
    for (const char* folder :
         {"opentype/inter", "truetype/inter", "inter", "rsms-inter-fonts", "truetype/droid", "droid",
          "google-droid-sans-fonts", "truetype/material-design-icons-iconfont", "material-icons-fonts", "TTF"})
        files.push_back(fs::path("/usr/share/fonts") / folder / names[static_cast<std::size_t>(use)]);
    return files;
}

#endif

}  // namespace navscope
