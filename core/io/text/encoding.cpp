#include "core/io/text/encoding.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "core/base/platform.h"
#include "core/io/file.h"

namespace navscope {
namespace {

bool beyond_ascii(char byte) {
    return static_cast<unsigned char>(byte) >= 0x80;
}

/// Without a mark, UTF-16 shows in the zero byte of its first character, which is ASCII in all our formats.
std::optional<TextEncoding> utf16_form_of(std::string_view bytes) {
    if (bytes.size() < 2) return std::nullopt;
    if (bytes.starts_with("\xff\xfe") || (bytes[0] != '\0' && bytes[1] == '\0'))
        return TextEncoding::utf16_little_endian;
    if (bytes.starts_with("\xfe\xff") || (bytes[0] == '\0' && bytes[1] != '\0')) return TextEncoding::utf16_big_endian;
    return std::nullopt;
}

}  // namespace

Result<std::string> read_text(const std::filesystem::path& file) {
    Result<std::string> text = read_bytes(file);
    if (!text) return text;
    if (const std::optional<TextEncoding> form = utf16_form_of(*text)) {
        std::optional<std::string> converted = convert_to_utf8(std::move(*text), *form);
        if (!converted) return fail_in(file, {"this is binary, or UTF-16 that is cut short; save it as UTF-8 text"});
        *text = std::move(*converted);
    }
    constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
    while (text->starts_with(byte_order_mark)) text->erase(0, byte_order_mark.size());
    // Some exporters end the file with a C string's terminator or with the end-of-file character of DOS.
    if (text->ends_with('\0') || text->ends_with('\x1a')) text->pop_back();
    if (text->find('\0') != std::string::npos) {
        return fail_in(file, {"this is binary, where text was expected; check its ending, or export it again"});
    }
    return text;
}

std::string name_in_utf8(std::string_view name) {
    std::string bytes(name);
    if (std::ranges::none_of(name, beyond_ascii)) return bytes;
    std::optional<std::string> text = convert_to_utf8(bytes, TextEncoding::utf8);
    // A Western accented letter and the ASCII letter after it are valid GBK too, but such letters seldom come in pairs.
    const auto both_beyond = [](char first, char second) { return beyond_ascii(first) && beyond_ascii(second); };
    if (!text && std::ranges::adjacent_find(name, both_beyond) != name.end())
        text = convert_to_utf8(bytes, TextEncoding::gb18030);
    if (!text) text = convert_to_utf8(bytes, TextEncoding::windows_1252);
    if (text) return *text;
    std::ranges::replace_if(bytes, beyond_ascii, '?');
    return bytes;
}

}  // namespace navscope
