#include "core/io/text/json_file.h"

#include <algorithm>
#include <sstream>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/io/text/encoding.h"

namespace navscope {
namespace {

/// Without this, "levels\town.obj" would hold a tab, and "levels\castle.obj" would be refused.
std::string with_path_corrected(std::string_view quoted_path) {
    std::string path(quoted_path);
    for (std::size_t i = path.find('\\'); i != std::string::npos; i = path.find('\\', i + 1)) {
        const std::string_view escape = quoted_path.substr(i + 1, 5);
        const bool is_code = escape.size() == 5 && escape.starts_with('u') &&
                             escape.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string_view::npos;
        if (is_code || escape.find_first_of("\\/\"") == 0) {
            ++i;
        } else {
            path[i] = '/';
        }
    }
    return path;
}

/// The text starts with a comment, a string, a bare word such as a number, or one other character.
std::size_t length_of_word(std::string_view text) {
    if (text.starts_with("//")) return text.find_first_of("\r\n");
    if (text.starts_with("/*")) return std::min(text.find("*/", 2), text.size()) + 2;
    if (!text.starts_with('"')) return std::max<std::size_t>(text.find_first_of(" \t\r\n\"/,:[]{}"), 1);
    std::size_t length = 1;
    while (length < text.size() && text[length] != '"') length += text[length] == '\\' ? 2 : 1;
    return length + 1;
}

/// Release 0.1 opened files with these mistakes, and nlohmann::json 3.11 has no option for any of them.
std::string with_typing_corrected(std::string_view text) {
    std::string corrected;
    std::string_view last;
    std::string_view key;
    std::size_t end_of_last = 0;
    while (!text.empty()) {
        const std::string_view word = text.substr(0, length_of_word(text));
        text.remove_prefix(word.size());
        if (word.find_first_of(" \t\r\n/") == 0) {
            // The parser counts lines by LF alone.
            corrected += word == "\r" && !text.starts_with('\n') ? "\n" : word;
            continue;
        }
        const auto is_number = [](std::string_view any) { return any.find_first_of("-0123456789") == 0; };
        if (is_number(last) && is_number(word))
            corrected.insert(corrected.begin() + static_cast<std::ptrdiff_t>(end_of_last), ',');
        if (last == "," && key != "[" && key != "{" && (word == "]" || word == "}")) corrected[end_of_last - 1] = ' ';
        const bool is_path = last == ":" && (key == R"("file")" || key == R"("navmesh")");
        corrected += is_path ? with_path_corrected(word) : std::string(word);
        end_of_last = corrected.size();
        key = std::exchange(last, word);
    }
    return corrected;
}

}  // namespace

Result<std::string> read_typed_json(const std::filesystem::path& file) {
    return read_text(file).map([](const std::string& text) { return with_typing_corrected(name_in_utf8(text)); });
}

std::size_t line_of_key(const std::string& text, std::string_view place) {
    using Event = nlohmann::json::parse_event_t;
    struct Parent {
        std::size_t place_length = 0;
        bool is_list = false;
        std::size_t objects = 0;
    };
    std::vector<Parent> parents;
    std::string here;
    std::size_t best_length = 0;
    std::streamoff best_offset = 0;
    std::istringstream stream(text);
    const auto follow = [&](int depth, Event event, const nlohmann::json& value) {
        // The document is not needed, and keeping it would make the library take quadratic time.
        if (event != Event::key && event != Event::object_start && event != Event::array_start) return false;
        parents.resize(static_cast<std::size_t>(depth));
        if (event == Event::key || (depth > 0 && parents.back().is_list)) {
            here.resize(parents.back().place_length);
            here += event == Event::key ? fmt::format("{}{}", here.empty() ? "" : ".", value.get<std::string>())
                                        : fmt::format("[{}]", parents.back().objects++);
            const bool leads_there =
                place == here || (place.starts_with(here) && place.find_first_of(".[", here.size()) == here.size());
            if (leads_there && here.size() >= best_length) {
                best_length = here.size();
                best_offset = stream.tellg();
            }
        }
        if (event != Event::key) parents.push_back({here.size(), event == Event::array_start});
        return true;
    };
    constexpr bool allow_exceptions = false;
    constexpr bool ignore_comments = true;
    const nlohmann::json discarded = nlohmann::json::parse(stream, follow, allow_exceptions, ignore_comments);
    return best_offset > 0 ? 1 + static_cast<std::size_t>(std::count(text.begin(), text.begin() + best_offset, '\n'))
                           : 0;
}

}  // namespace navscope
