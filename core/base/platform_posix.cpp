#ifndef _WIN32

#include <array>
#include <cstdio>
#include <cstdlib>

#include <iconv.h>
#include <sys/file.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include "core/base/platform.h"

namespace navscope {
namespace {

namespace fs = std::filesystem;

std::optional<fs::path> folder_in(const char* variable) {
    const char* folder = std::getenv(variable);
    return folder != nullptr && *folder == '/' ? std::optional<fs::path>(folder) : std::nullopt;
}

}  // namespace

fs::path path_of(std::string_view utf8) {
    return utf8;
}

std::error_code flush_to_disk(const fs::path& file) {
    errno = 0;
    std::FILE* stream = std::fopen(file.c_str(), "ab");
    if (stream == nullptr) return last_stream_error();
    const std::error_code error = ::fsync(::fileno(stream)) == 0 ? std::error_code() : last_stream_error();
    return std::fclose(stream) == 0 || error ? error : last_stream_error();
}

std::error_code replace_file(const fs::path& draft, const fs::path& target) {
    std::error_code error;
    fs::rename(draft, target, error);
    return error;
}

std::optional<std::string> converted_to_utf8(std::string bytes, Encoding encoding) {
    constexpr std::array names{"UTF-8", "UTF-16LE", "UTF-16BE", "GB18030", "WINDOWS-1252"};
    std::string text(bytes.size() * 3, '\0');
    iconv_t converter = iconv_open("UTF-8", names[static_cast<std::size_t>(encoding)]);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
    char* input = bytes.data();
    char* output = text.data();
    std::size_t unread = bytes.size();
    std::size_t room = text.size();
    iconv(converter, &input, &unread, &output, &room);
    iconv_close(converter);
    text.resize(text.size() - room);
    return unread == 0 ? std::optional(std::move(text)) : std::nullopt;
}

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
#ifdef __APPLE__
    std::array<char, 4096> name{};
    std::uint32_t room = name.size();
    return _NSGetExecutablePath(name.data(), &room) == 0 ? fs::canonical(name.data(), unknown) : fs::path();
#else
    return fs::read_symlink("/proc/self/exe", unknown);
#endif
}

std::optional<fs::path> settings_folder() {
    if (std::optional<fs::path> folder = folder_in("XDG_CONFIG_HOME")) return folder;
    if (const std::optional<fs::path> home = folder_in("HOME")) return *home / ".config";
    return std::nullopt;
}

std::vector<fs::path> font_candidates(FontUse use) {
    std::vector<fs::path> files{program_file().parent_path() / "fonts" / font_files[static_cast<std::size_t>(use)]};
    for (const char* folder :
         {"opentype/inter", "truetype/inter", "inter", "rsms-inter-fonts", "truetype/droid", "droid",
          "google-droid-sans-fonts", "truetype/material-design-icons-iconfont", "material-icons-fonts", "TTF"})
        files.push_back(fs::path("/usr/share/fonts") / folder / font_files[static_cast<std::size_t>(use)]);
    return files;
}

}  // namespace navscope

#endif
