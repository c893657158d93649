#include "core/io/text/json_layout.h"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace navscope {
namespace {

using nlohmann::ordered_json;

bool is_list_of_objects(const ordered_json& value) {
    return value.is_array() && !value.empty() && value.front().is_object();
}

/// An empty `indent` puts the whole value on one line. Otherwise it starts with a line break.
void append_json(const ordered_json& value, const std::string& indent, std::string& text) {
    if (!value.is_structured()) {
        // The library's digits are not always the fewest: it would turn 0.000649 into 0.0006489999999999999.
        const bool has_fraction = value.is_number_float() && !json_number(value.get<double>()).is_number_integer();
        text += has_fraction ? fmt::format("{}", value.get<double>()) : value.dump();
        return;
    }
    const std::string inner = indent.empty() ? "" : indent + "  ";
    text += value.is_object() ? '{' : '[';
    for (auto child = value.begin(); child != value.end(); ++child) {
        if (child != value.begin()) text += indent.empty() ? ", " : ",";
        text += inner;
        if (value.is_object()) text.append(ordered_json(child.key()).dump()).append(": ");
        const bool has_lines = !indent.empty() && value.is_object() &&
                               (is_list_of_objects(*child) || std::ranges::any_of(*child, is_list_of_objects));
        append_json(*child, has_lines ? inner : "", text);
    }
    text.append(indent).append(value.is_object() ? "}" : "]");
}

}  // namespace

ordered_json json_number(double number) {
    if (number == std::floor(number) && std::abs(number) < 1e15) return static_cast<std::int64_t>(number);
    return number;
}

Result<std::string> json_lines(const ordered_json& document) try {
    std::string text;
    append_json(document, "\n", text);
    return text += '\n';
} catch (const ordered_json::type_error&) {
    return fail("a name in the project, or the path of one of its files, is not valid UTF-8; rename it");
}

}  // namespace navscope
