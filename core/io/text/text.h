#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace navscope {

inline constexpr std::string_view blanks = " \t\v\f";

/// Hands out the lines of a text, whether they end in LF, CRLF or CR.
class LineReader {
public:
    explicit LineReader(std::string_view text) : rest_(text) {}

    /// Without blanks at either end. Nothing after the last line.
    [[nodiscard]] std::optional<std::string_view> next();
    /// Of the line last handed out, from 1.
    [[nodiscard]] std::size_t number() const { return number_; }

private:
    std::string_view rest_;
    std::size_t number_ = 0;
};

/// Removes the first word from `text` and returns it; empty when there is none left.
std::string_view take_word(std::string_view& text, std::string_view separators = blanks);

[[nodiscard]] std::string_view trimmed(std::string_view text);

/// Only ASCII letters change.
[[nodiscard]] std::string lower_case(std::string_view text);

/// The whole word as a finite number with a decimal point, whatever the locale.
[[nodiscard]] std::optional<double> parse_number(std::string_view word);

/// A piece of input as a message shows it: in quotes, shortened, in UTF-8 and with no control characters.
[[nodiscard]] std::string excerpt(std::string_view text);

}  // namespace navscope
