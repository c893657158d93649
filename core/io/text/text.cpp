#include "core/io/text/text.h"

#include <algorithm>
#include <bitset>
#include <charconv>
#include <cmath>
#include <system_error>

#include "core/io/text/encoding.h"

namespace navscope {

std::optional<std::string_view> LineReader::next() {
    if (rest_.empty()) return std::nullopt;
    const std::string_view line(rest_.begin(),
                                std::ranges::find_if(rest_, [](char c) { return c == '\n' || c == '\r'; }));
    rest_.remove_prefix(line.size());
    if (rest_.starts_with('\r')) rest_.remove_prefix(1);
    if (rest_.starts_with('\n')) rest_.remove_prefix(1);
    ++number_;
    return trimmed(line);
}

std::string_view take_word(std::string_view& text, std::string_view separators) {
    // find_first_of would call memchr for each character, which is slow for a large OBJ file.
    std::bitset<256> is_separator;
    for (const unsigned char c : separators) is_separator[c] = true;
    const auto separates = [&](unsigned char c) { return is_separator[c]; };
    text = {std::ranges::find_if_not(text, separates), text.end()};
    const std::string_view word(text.begin(), std::ranges::find_if(text, separates));
    text.remove_prefix(word.size());
    return word;
}

std::string_view trimmed(std::string_view text) {
    const std::size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(blanks) + 1 - first);
}

std::string lower_case(std::string_view text) {
    std::string lowered(text);
    for (char& c : lowered) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    return lowered;
}

std::optional<double> parse_number(std::string_view word) {
    if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
    double value = 0;
    const auto [stop, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    if (error != std::errc() || stop != word.data() + word.size() || !std::isfinite(value)) return std::nullopt;
    return value;
}

std::string excerpt(std::string_view text) {
    std::size_t length = std::min<std::size_t>(text.size(), 60);
    const auto inside_character = [&] { return (static_cast<unsigned char>(text[length]) & 0xc0U) == 0x80; };
    while (length > 0 && length < text.size() && inside_character()) --length;
    std::string shown = name_in_utf8(text.substr(0, length));
    std::ranges::replace_if(shown, [](unsigned char c) { return c < ' '; }, ' ');
    return '"' + shown + (length < text.size() ? "...\"" : "\"");
}

}  // namespace navscope
