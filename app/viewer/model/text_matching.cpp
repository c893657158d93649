#include "app/viewer/model/text_matching.h"

#include <algorithm>
#include <array>
#include <sstream>

#include "core/io/text/text.h"

namespace navscope::viewer {
namespace {

char lowered(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

bool is_before_unit(std::string_view words, std::size_t space) {
    if (space == 0 || words[space] != ' ' || words[space - 1] < '0' || words[space - 1] > '9') return false;
    const std::string_view rest = words.substr(space + 1);
    const std::string_view word = rest.substr(0, rest.find_first_of(" \n.,;:)"));
    constexpr auto units = std::to_array<std::string_view>({"m", "m²", "cm", "m/s", "m/s²", "s", "ms", "kB", "MB"});
    return std::ranges::count(units, word) > 0;
}

/// Lower case, with each run of digits padded to one width.
std::string sort_key(std::string_view text) {
    constexpr std::size_t width = 10;
    std::string key;
    while (!text.empty()) {
        const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
        if (digits > 0 && digits < width) key.append(width - digits, '0');
        const std::size_t taken = std::max<std::size_t>(digits, 1);
        key += lower_case(text.substr(0, taken));
        text.remove_prefix(taken);
    }
    return key;
}

}  // namespace

bool contains_ignoring_case(std::string_view text, std::string_view wanted) {
    return wanted.empty() || !std::ranges::search(text, wanted, {}, lowered, lowered).empty();
}

std::optional<int> rank_of_match(std::string_view words, std::string_view name, std::string_view group,
                                 std::string_view description) {
    const auto starts_a_word = [](std::string_view text, const std::string& word) {
        return contains_ignoring_case(" " + std::string(text), " " + word);
    };
    int rank = 0;
    std::istringstream stream(lower_case(words));
    for (std::string word; stream >> word;) {
        const std::array found{lower_case(name) == word,           lower_case(name).starts_with(word),
                               starts_a_word(name, word),          starts_a_word(group, word),
                               contains_ignoring_case(name, word), starts_a_word(description, word)};
        const auto place = static_cast<int>(std::ranges::find(found, true) - found.begin());
        if (place == std::ssize(found)) return std::nullopt;
        rank += place;
    }
    return rank;
}

std::string in_lines(std::string_view words, const std::function<bool(std::string_view)>& fits) {
    const auto next_break = [&](std::size_t from) {
        std::size_t place = words.find_first_of(" \n", from);
        while (place < words.size() && is_before_unit(words, place)) place = words.find_first_of(" \n", place + 1);
        return std::min(place, words.size());
    };
    std::string lines(words);
    std::size_t line = 0;
    for (std::size_t space = next_break(0); space < words.size();) {
        const std::size_t next = next_break(space + 1);
        if (words[space] == '\n' || !fits(words.substr(line, next - line))) {
            lines[space] = '\n';
            line = space + 1;
        }
        space = next;
    }
    return lines;
}

bool sorts_before(std::string_view first, std::string_view second) {
    const int order = sort_key(first).compare(sort_key(second));
    return order != 0 ? order < 0 : first < second;
}

}  // namespace navscope::viewer
