#include "core/project/names.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

namespace navscope {
namespace {

/// Removes one UTF-8 character from a text that is not empty, and gives a number that sorts as the character does.
std::uint32_t take_character(std::string_view& text) {
    std::uint32_t character = 0;
    do {
        character = (character << 8U) | static_cast<unsigned char>(text.front());
        text.remove_prefix(1);
    } while (!text.empty() && (static_cast<unsigned char>(text.front()) & 0xC0U) == 0x80U);
    return character;
}

bool is_in_set(std::string_view set, std::uint32_t character) {
    const bool outside = set.starts_with('!');
    if (outside) set.remove_prefix(1);
    while (!set.empty()) {
        const std::uint32_t first = take_character(set);
        std::uint32_t last = first;
        if (set.size() > 1 && set.front() == '-') {
            set.remove_prefix(1);
            last = take_character(set);
        }
        if (first <= character && character <= last) return !outside;
    }
    return outside;
}

/// Removes from the glob what stands for one character, and tells whether `character` fits it.
bool take_match(std::string_view& glob, std::uint32_t character) {
    const std::uint32_t wanted = take_character(glob);
    if (wanted == '?') return true;
    if (wanted == '\\' && !glob.empty()) return take_character(glob) == character;
    const std::size_t close = wanted == '[' ? glob.find(']', 1) : std::string_view::npos;
    if (close == std::string_view::npos) return wanted == character;
    const std::string_view set = glob.substr(0, close);
    glob.remove_prefix(close + 1);
    return is_in_set(set, character);
}

std::size_t edit_distance(std::string_view first, std::string_view second) {
    const auto folded = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; };
    std::vector<std::size_t> row(second.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : first) {
        std::size_t diagonal = row[0]++;
        for (std::size_t column = 1; column < row.size(); ++column) {
            const std::size_t replaced = diagonal + (folded(letter) == folded(second[column - 1]) ? 0 : 1);
            diagonal = std::exchange(row[column], std::min({replaced, row[column] + 1, row[column - 1] + 1}));
        }
    }
    return row.back();
}

}  // namespace

bool matches_glob(std::string_view glob, std::string_view name) {
    if (glob == name) return true;
    // Only the latest star ever needs to take more, so the time is at most the product of the two lengths.
    bool starred = false;
    std::string_view glob_after_star;
    std::string_view name_after_star;
    while (!name.empty()) {
        if (glob.starts_with('*')) {
            glob.remove_prefix(1);
            starred = true;
            glob_after_star = glob;
            name_after_star = name;
        } else if (glob.empty() || !take_match(glob, take_character(name))) {
            if (!starred) return false;
            take_character(name_after_star);
            glob = glob_after_star;
            name = name_after_star;
        }
    }
    return glob.find_first_not_of('*') == std::string_view::npos;
}

std::string glob_for(std::string_view name) {
    std::string glob;
    for (const char letter : name) {
        if (letter == '*' || letter == '?' || letter == '[' || letter == '\\') glob += '\\';
        glob += letter;
    }
    return glob;
}

std::string_view nearest_name(std::string_view name, std::span<const std::string_view> known) {
    constexpr std::size_t longest_name = 100;
    if (name.size() > longest_name) return {};
    std::string_view nearest;
    std::size_t least = longest_name;
    for (const std::string_view candidate : known) {
        const std::size_t distance = edit_distance(name, candidate);
        if (distance < least && 2 * distance <= std::max(name.size(), candidate.size())) {
            least = distance;
            nearest = candidate;
        }
    }
    return nearest;
}

}  // namespace navscope
