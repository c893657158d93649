#include "core/io/text/encoding.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "core/base/platform.h"
#include "core/io/file.h"

namespace navscope {

Result<std::string> read_text(const std::filesystem::path& file) {
    Result<std::string> text = read_bytes(file);
    if (!text) return text;
    // All our formats start with an ASCII character, so UTF-16 without a byte-order mark starts with one zero byte.
    const bool little_endian = text->starts_with("\xff\xfe") || text->find('\0') == 1;
    if (little_endian || text->starts_with("\xfe\xff") || text->find_first_not_of('\0') == 1) {
        std::optional<std::string> converted = converted_to_utf8(
            std::move(*text), little_endian ? Encoding::utf16_little_endian : Encoding::utf16_big_endian);
        if (!converted) return fail_in(file, {"this is a binary file, or incomplete UTF-16; save it as UTF-8 text"});
        *text = std::move(*converted);
    }
    constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
    while (text->starts_with(byte_order_mark)) text->erase(0, byte_order_mark.size());
    // Some exporters end the file with a C string's terminator or with the end-of-file character of DOS.
    if (text->ends_with('\0') || text->ends_with('\x1a')) text->pop_back();
    if (text->find('\0') != std::string::npos) {
        return fail_in(file, {"this is a binary file, but text was expected; check its extension, or export it again"});
    }
    return text;
}

std::string name_in_utf8(std::string_view name) {
    const auto beyond_ascii = [](unsigned char byte) { return byte >= 0x80; };
    std::string bytes(name);
    if (std::ranges::none_of(name, beyond_ascii)) return bytes;
    // A Western accented letter and the ASCII letter after it are valid GBK too, but such letters seldom come in pairs.
    const bool has_pair = std::ranges::search_n(name, 2, true, {}, beyond_ascii).size() == 2;
    for (const Encoding encoding :
         {Encoding::utf8, has_pair ? Encoding::gb18030 : Encoding::windows_1252, Encoding::windows_1252}) {
        if (std::optional<std::string> text = converted_to_utf8(bytes, encoding)) return std::move(*text);
    }
    std::ranges::replace_if(bytes, beyond_ascii, '?');
    return bytes;
}

}  // namespace navscope
