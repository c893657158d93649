#include "core/io/text/json_text.h"

#include <string>

#include <nlohmann/json.hpp>

#include "core/io/text/encoding.h"
#include "core/io/text/text.h"

namespace navscope {

Result<nlohmann::json> parse_json_object(std::string_view text) {
    if (text.empty()) return fail("the file is empty");
    try {
        constexpr bool allow_exceptions = true;
        constexpr bool ignore_comments = true;
        nlohmann::json document = nlohmann::json::parse(text, nullptr, allow_exceptions, ignore_comments);
        if (!document.is_object()) return fail("the JSON must be one object, between { and }");
        return document;
    } catch (const nlohmann::json::exception& error) {
        constexpr std::size_t longest_message = 300;
        std::string_view message = error.what();
        take_word(message);  // The library's own number for the error.
        return fail("this is not valid JSON: " + name_in_utf8(trimmed(message).substr(0, longest_message)));
    }
}

bool has_json_comments(std::string_view text) {
    constexpr bool ignore_comments = true;
    return !nlohmann::json::accept(text) && nlohmann::json::accept(text, ignore_comments);
}

}  // namespace navscope
