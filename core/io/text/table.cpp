#include "core/io/text/table.h"

#include <algorithm>
#include <array>
#include <optional>

#include <fmt/format.h>

#include "core/io/text/text.h"

namespace navscope {
namespace {

void replace_all(std::string& text, std::string_view old, std::string_view with) {
    for (std::size_t at = text.find(old); at != std::string::npos; at = text.find(old, at + with.size()))
        text.replace(at, old.size(), with);
}

/// Just past the quote that closes a cell which opens at `start`; `npos` when the text ends first.
std::size_t end_of_quotes(std::string_view text, std::size_t start) {
    std::size_t at = text.find('"', start + 1);
    while (at != std::string_view::npos && text.substr(at).starts_with(R"("")")) at = text.find('"', at + 2);
    return at == std::string_view::npos ? at : at + 1;
}

}  // namespace

std::size_t TableRow::read(std::string_view text, char separator) {
    cells_.clear();
    if (!unescaped_.empty()) unescaped_.clear();
    const auto ends_cell = [&](char c) { return c == separator || c == '\n' || c == '\r'; };
    for (std::size_t at = 0;; ++at) {
        while (at < text.size() && text[at] == ' ') ++at;
        const std::size_t start = at;
        const bool is_quoted = at < text.size() && text[at] == '"';
        if (is_quoted) at = end_of_quotes(text, start);
        if (at == std::string_view::npos) return 0;
        while (at < text.size() && !ends_cell(text[at])) ++at;
        std::string_view cell = text.substr(start, at - start);
        while (cell.ends_with(' ')) cell.remove_suffix(1);
        if (is_quoted && cell.ends_with('"')) {
            cell = trimmed(cell.substr(1, cell.size() - 2));
            if (cell.find('"') != std::string_view::npos) {
                replace_all(unescaped_.emplace_back(cell), R"("")", R"(")");
                cell = unescaped_.back();
            }
        }
        cells_.push_back(cell);
        if (at == text.size()) return 0;
        if (text[at] != separator) return at + (text.substr(at).starts_with("\r\n") ? 2 : 1);
    }
}

std::size_t TableRow::width() const {
    std::size_t width = cells_.size();
    while (width > 0 && cells_[width - 1].empty()) --width;
    return width;
}

Result<double> TableNumbers::read(std::string_view cell) {
    std::optional<double> number = decimal_mark_ == '.' ? parse_number(cell) : std::nullopt;
    if (number) return *number;

    std::string plain(cell);
    if (std::ranges::any_of(plain, [](unsigned char c) { return c >= 0x80 || c == '\''; })) {
        // .NET's minus in some locales, and the marks between thousands that cannot be decimal marks.
        replace_all(plain, "\u2212", "-");
        for (const char* mark : {"\u00a0", "\u202f", "'", "\u2019"}) replace_all(plain, mark, "");
    }
    const std::size_t last = plain.find_last_of(".,");
    const char mark = last == std::string::npos ? decimal_mark_ : plain[last];
    if (last != std::string::npos) {
        plain[last] = '.';
        const std::size_t thousands = plain.rfind(mark == '.' ? ',' : '.', last - 1);
        if (last >= 4 && thousands == last - 4) plain.erase(thousands, 1);
    }
    number = parse_number(plain);
    if (!number) return fail(fmt::format("{}, which is not a number", excerpt(cell)));
    if (decimal_mark_ != 0 && mark != decimal_mark_) {
        return fail(fmt::format(
            "{}, but earlier numbers have a decimal {}; write all of them one way, with no mark between thousands",
            excerpt(cell), decimal_mark_ == '.' ? "point" : "comma"));
    }
    decimal_mark_ = mark;
    return *number;
}

bool is_no_number(std::string_view cell) {
    if (cell.empty()) return true;
    if (cell.back() >= '0' && cell.back() <= '9') return false;
    constexpr std::array<std::string_view, 9> words{"nan",  "inf", "infinity", "\u221e", "null",
                                                    "none", "n/a", "na",       ""};
    return std::ranges::count(words, lower_case(cell.substr(cell.starts_with('-') || cell.starts_with('+') ? 1 : 0))) >
           0;
}

}  // namespace navscope
