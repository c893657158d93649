#include "core/base/platform.h"

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <utility>

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <io.h>
#include <windows.h>
#else
#include <iconv.h>
#include <unistd.h>
#endif

namespace navscope {
namespace {

namespace fs = std::filesystem;

#ifdef _WIN32

std::FILE* open_to_write(const fs::path& file) {
    return _wfopen(file.c_str(), L"wb");
}

bool reaches_disk(std::FILE* stream) {
    return _commit(_fileno(stream)) == 0;
}

std::optional<fs::path> folder_in(const wchar_t* variable) {
    const wchar_t* folder = _wgetenv(variable);
    return folder != nullptr && *folder != 0 ? std::optional<fs::path>(folder) : std::nullopt;
}

std::optional<std::wstring> to_wide(std::string bytes, TextEncoding encoding) {
    if (encoding == TextEncoding::utf16_big_endian) {
        for (std::size_t i = 1; i < bytes.size(); i += 2) std::swap(bytes[i - 1], bytes[i]);
    }
    if (encoding == TextEncoding::utf16_little_endian || encoding == TextEncoding::utf16_big_endian) {
        if (bytes.size() % 2 != 0) return std::nullopt;
        std::wstring wide(bytes.size() / 2, 0);
        std::memcpy(wide.data(), bytes.data(), bytes.size());
        return wide;
    }
    constexpr std::array<UINT, 5> code_pages{CP_UTF8, 0, 0, 54936, 1252};
    std::wstring wide(bytes.size(), 0);
    const int size = static_cast<int>(bytes.size());
    wide.resize(MultiByteToWideChar(code_pages[static_cast<std::size_t>(encoding)], MB_ERR_INVALID_CHARS, bytes.data(),
                                    size, wide.data(), size));
    return wide.empty() ? std::nullopt : std::optional(std::move(wide));
}

#else

std::FILE* open_to_write(const fs::path& file) {
    return std::fopen(file.c_str(), "wb");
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

std::error_code write_to_disk(const fs::path& file, std::string_view bytes) {
    errno = 0;
    std::FILE* stream = open_to_write(file);
    if (stream == nullptr) return last_stream_error();
    const bool written = (bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, stream) == 1) &&
                         std::fflush(stream) == 0 && reaches_disk(stream);
    const std::error_code error = written ? std::error_code() : last_stream_error();
    return std::fclose(stream) == 0 || error ? error : last_stream_error();
}

#ifdef _WIN32

std::optional<std::string> convert_to_utf8(std::string bytes, TextEncoding encoding) {
    if (bytes.empty()) return bytes;
    const std::optional<std::wstring> wide = to_wide(std::move(bytes), encoding);
    if (!wide) return std::nullopt;
    const auto convert = [&](char* into, std::size_t room) {
        return WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide->data(), static_cast<int>(wide->size()), into,
                                   static_cast<int>(room), nullptr, nullptr);
    };
    std::string text(convert(nullptr, 0), '\0');
    if (text.empty() || convert(text.data(), text.size()) == 0) return std::nullopt;
    return text;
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
    constexpr std::array names{"segoeui.ttf", "seguisb.ttf", "msyh.ttc"};
    return {folder_in(L"WINDIR").value_or("C:/Windows") / "Fonts" / names[static_cast<std::size_t>(use)]};
}

#else

std::optional<std::string> convert_to_utf8(std::string bytes, TextEncoding encoding) {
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
    if (unread > 0) return std::nullopt;
    text.resize(text.size() - room);
    return text;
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
    constexpr std::array names{"Inter-Regular.otf", "Inter-SemiBold.otf", "DroidSansFallbackFull.ttf"};
    std::vector<fs::path> files;
    for (const char* folder : {"opentype/inter", "truetype/inter", "inter", "rsms-inter-fonts", "truetype/droid",
                               "droid", "google-droid-sans-fonts"})
        files.push_back(fs::path("/usr/share/fonts") / folder / names[static_cast<std::size_t>(use)]);
    return files;
}

#endif

}  // namespace navscope
