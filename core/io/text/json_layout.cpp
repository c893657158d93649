#include "core/io/text/json_layout.h"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include <nlohmann/json.hpp>

namespace navscope {
namespace {

using nlohmann::ordered_json;

bool is_list_of_objects(const ordered_json& value) {
    return value.is_array() && !value.empty() && value.front().is_object();
}

/// The library puts a space after a colon only when it also breaks lines. No string holds a raw line break.
void append_on_one_line(const ordered_json& value, std::string& text) {
    for (const char letter : value.dump(0)) {
        if (letter != '\n') {
            text += letter;
        } else if (text.back() == ',') {
            text += ' ';
        }
    }
}

void append_on_many_lines(const ordered_json& parent, const std::string& indent, std::string& text) {
    text += parent.is_object() ? '{' : '[';
    for (auto child = parent.begin(); child != parent.end(); ++child) {
        text.append(child == parent.begin() ? "\n  " : ",\n  ").append(indent);
        if (parent.is_object()) text.append(ordered_json(child.key()).dump()).append(": ");
        const bool holds_lists = child->is_object() && std::ranges::any_of(*child, is_list_of_objects);
        if (parent.is_object() && (holds_lists || is_list_of_objects(*child))) {
            append_on_many_lines(*child, indent + "  ", text);
        } else {
            append_on_one_line(*child, text);
        }
    }
    text.append("\n").append(indent).append(parent.is_object() ? "}" : "]");
}

}  // namespace

ordered_json json_number(double number) {
    if (number == std::floor(number) && std::abs(number) < 1e15) return static_cast<std::int64_t>(number);
    return number;
}

Result<std::string> json_lines(const ordered_json& document) try {
    std::string text;
    append_on_many_lines(document, "", text);
    return text += '\n';
} catch (const ordered_json::type_error&) {
    return fail("a name in the project, or the path of one of its files, is not valid UTF-8; rename it");
}

}  // namespace navscope
