#ifdef _WIN32

#include <array>
#include <cstdlib>
#include <cstring>

#include <windows.h>

#include "core/base/platform.h"

namespace navscope {
namespace {

namespace fs = std::filesystem;

std::optional<fs::path> folder_in(const wchar_t* variable) {
    const wchar_t* folder = _wgetenv(variable);
    return folder != nullptr && *folder != 0 ? std::optional<fs::path>(folder) : std::nullopt;
}

std::error_code last_system_error() {
    return {static_cast<int>(GetLastError()), std::system_category()};
}

std::optional<std::wstring> to_utf16(std::string bytes, Encoding encoding) {
    std::wstring wide(bytes.size(), 0);
    if (encoding == Encoding::utf16_little_endian || encoding == Encoding::utf16_big_endian) {
        if (bytes.size() % 2 != 0) return std::nullopt;
        for (std::size_t i = 0; encoding == Encoding::utf16_big_endian && i < bytes.size(); i += 2)
            std::swap(bytes[i], bytes[i + 1]);
        wide.resize(bytes.size() / 2);
        std::memcpy(wide.data(), bytes.data(), bytes.size());
        return wide;
    }
    constexpr UINT gbk = 936;
    const UINT page = encoding == Encoding::utf8 ? CP_UTF8 : (encoding == Encoding::gb18030 ? gbk : 1252);
    const auto size = static_cast<int>(bytes.size());
    wide.resize(MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, bytes.data(), size, wide.data(), size));
    return wide.empty() ? std::nullopt : std::optional(wide);
}

}  // namespace

fs::path path_of(std::string_view utf8) {
    // What is not UTF-8 becomes U+FFFD, and so names no file.
    std::wstring wide(utf8.size(), 0);
    const auto size = static_cast<int>(utf8.size());
    wide.resize(MultiByteToWideChar(CP_UTF8, 0, utf8.data(), size, wide.data(), size));
    return wide;
}

std::error_code flush_to_disk(const fs::path& file) {
    HANDLE handle = CreateFileW(file.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr, OPEN_EXISTING,
                                FILE_ATTRIBUTE_NORMAL, nullptr);
    if (handle == INVALID_HANDLE_VALUE) return last_system_error();
    const std::error_code error = FlushFileBuffers(handle) != 0 ? std::error_code() : last_system_error();
    CloseHandle(handle);
    return error;
}

std::error_code replace_file(const fs::path& draft, const fs::path& target) {
    // Virus scanners and indexers hold a file for a moment.
    constexpr int tries = 10;
    constexpr DWORD milliseconds_between = 30;
    for (int tried = 0; tried < tries; ++tried) {
        if (MoveFileExW(draft.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING) != 0) return {};
        if (GetLastError() != ERROR_ACCESS_DENIED && GetLastError() != ERROR_SHARING_VIOLATION)
            return last_system_error();
        Sleep(milliseconds_between);
    }
    if (CopyFileW(draft.c_str(), target.c_str(), /*bFailIfExists=*/FALSE) == 0)
        return GetLastError() == ERROR_SHARING_VIOLATION ? std::make_error_code(std::errc::device_or_resource_busy)
                                                         : last_system_error();
    const std::error_code error = flush_to_disk(target);
    DeleteFileW(draft.c_str());
    return error;
}

std::optional<std::string> converted_to_utf8(std::string bytes, Encoding encoding) {
    if (bytes.empty()) return bytes;
    const std::optional<std::wstring> wide = to_utf16(std::move(bytes), encoding);
    if (!wide) return std::nullopt;
    const auto convert = [&](char* text, int room) {
        return WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide->data(), static_cast<int>(wide->size()), text,
                                   room, nullptr, nullptr);
    };
    std::string text(convert(nullptr, 0), '\0');
    if (text.empty()) return std::nullopt;
    convert(text.data(), static_cast<int>(text.size()));
    return text;
}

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
    constexpr std::array windows_own{"segoeui.ttf", "seguisb.ttf", "msyh.ttc"};
    const auto index = static_cast<std::size_t>(use);
    std::vector<fs::path> files{program_file().parent_path() / "fonts" / font_files[index]};
    if (index < windows_own.size())
        files.push_back(folder_in(L"WINDIR").value_or("C:/Windows") / "Fonts" / windows_own[index]);
    return files;
}

}  // namespace navscope

#endif
