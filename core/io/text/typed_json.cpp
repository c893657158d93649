#include "core/io/text/typed_json.h"

#include <algorithm>
#include <vector>

#include "core/io/file.h"

namespace navscope {
namespace {

/// Splits JSON into tokens, however wrong it is.
class JsonTokens {
public:
    explicit JsonTokens(std::string_view text) : rest_(text) {}

    /// The blanks and comments before the next token.
    std::string_view take_gap() {
        std::size_t length = 0;
        while (true) {
            length = std::min(rest_.find_first_not_of(" \t\r\n", length), rest_.size());
            const std::string_view start = rest_.substr(length, 2);
            if (start == "//") {
                length = std::min(rest_.find_first_of("\r\n", length), rest_.size());
            } else if (start == "/*") {
                length = std::min(rest_.find("*/", length + 2), rest_.size() - 2) + 2;
            } else {
                return take(length);
            }
        }
    }

    /// Empty at the end.
    std::string_view take_token() {
        if (!rest_.starts_with('"')) return take(std::max<std::size_t>(rest_.find_first_of(" \t\r\n\"/,:[]{}"), 1));
        std::size_t length = 1;
        while (length < rest_.size() && rest_[length] != '"') length += rest_[length] == '\\' ? 2 : 1;
        return take(length + 1);
    }

    [[nodiscard]] std::string_view rest() const { return rest_; }

private:
    std::string_view take(std::size_t length) {
        const std::string_view taken = rest_.substr(0, length);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    std::string_view rest_;
};

bool is_number_token(std::string_view token) {
    return token.find_first_of("-0123456789") == 0;
}

/// "levels\town.obj" would otherwise hold a tab, and "levels\castle.obj" would be refused.
std::string with_path_mended(std::string_view token) {
    std::string mended;
    for (std::size_t i = 0; i < token.size(); ++i) {
        mended += token[i];
        if (token[i] != '\\') continue;
        const std::string_view escape = token.substr(i + 1, 5);
        const bool is_code = escape.size() == 5 && escape.starts_with('u') &&
                             escape.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string_view::npos;
        if (is_code || escape.find_first_of("\\/\"") == 0) {
            mended += token[++i];
        } else {
            mended.back() = '/';
        }
    }
    return mended;
}

/// Follows the tokens of a document, and knows the place of each, such as `scenes[0].file`.
class JsonPlace {
public:
    /// Returns whether the token starts a key or an entry of a list.
    bool pass(std::string_view token) {
        if (token == "," || token == "}" || token == "]") {
            if (token != "," && !open_.empty()) open_.pop_back();
            at_start_ = token == ",";
            return false;
        }
        const bool starts = at_start_ && !open_.empty();
        if (starts) {
            Open& within = open_.back();
            place_.resize(within.length);
            if (within.is_list) {
                place_ += '[' + std::to_string(within.count++) + ']';
            } else {
                place_.append(place_.empty() ? "" : ".").append(token.substr(1, token.size() - 2));
            }
        }
        at_start_ = token == "{" || token == "[";
        if (at_start_) open_.push_back({place_.size(), token == "["});
        return starts;
    }

    [[nodiscard]] const std::string& place() const { return place_; }

private:
    struct Open {
        std::size_t length = 0;
        bool is_list = false;
        std::size_t count = 0;
    };

    std::vector<Open> open_;
    std::string place_;
    bool at_start_ = false;
};

}  // namespace

std::string mend_typed_json(std::string_view text) {
    JsonTokens tokens(text);
    std::string mended;
    std::string_view last;
    std::string_view key;
    std::size_t trailing_comma = std::string::npos;
    while (!tokens.rest().empty()) {
        const std::string_view gap = tokens.take_gap();
        const std::string_view token = tokens.take_token();
        if (is_number_token(last) && is_number_token(token)) mended += ',';
        if (trailing_comma != std::string::npos && (token == "]" || token == "}")) mended[trailing_comma] = ' ';
        // The parser counts lines by LF alone.
        for (std::size_t i = 0; i < gap.size(); ++i)
            mended += gap[i] == '\r' && gap.substr(i + 1, 1) != "\n" ? '\n' : gap[i];

        trailing_comma = token == "," && last != "[" && last != "{" ? mended.size() : std::string::npos;
        const bool is_path = last == ":" && (key == R"("file")" || key == R"("navmesh")");
        mended += is_path ? with_path_mended(token) : std::string(token);
        key = last;
        last = token;
    }
    return mended;
}

tl::unexpected<Error> fail_at_key(const std::filesystem::path& file, std::string_view text, const Error& error) {
    std::string_view wanted = error.message;
    wanted = wanted.starts_with('"') ? wanted.substr(1, wanted.find('"', 1) - 1) : "";
    JsonTokens tokens(text);
    JsonPlace walker;
    std::size_t line = 1;
    std::size_t best_line = 0;
    std::size_t best_length = 0;
    while (!tokens.rest().empty()) {
        line += std::ranges::count(tokens.take_gap(), '\n');
        if (!walker.pass(tokens.take_token())) continue;
        const std::string& place = walker.place();
        if (place.size() < best_length || !wanted.starts_with(place)) continue;
        if (wanted.size() > place.size() && wanted.find_first_of(".[", place.size()) != place.size()) continue;
        best_line = line;
        best_length = place.size();
    }
    return best_line > 0 ? fail_in(file, best_line, error) : fail_in(file, error);
}

}  // namespace navscope
