#include "core/io/godot/godot_text.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/io/file.h"
#include "core/io/text/text.h"

namespace navscope {
namespace {

constexpr std::string_view godot_blanks = " \t\r\n";

std::string_view without_quotes(std::string_view text) {
    constexpr std::string_view wrapping = " \t\r\n\"";
    text.remove_prefix(std::min(text.find_first_not_of(wrapping), text.size()));
    return text.substr(0, text.find_last_not_of(wrapping) + 1);
}

class GodotScanner {
public:
    explicit GodotScanner(std::string_view text) : rest_(text) {}

    [[nodiscard]] std::size_t line() const { return line_; }
    [[nodiscard]] std::string_view rest() const { return rest_; }

    /// Skips blanks and comments, and returns whether any text is left.
    bool find_next() {
        while (true) {
            take(rest_.find_first_not_of(godot_blanks));
            if (!rest_.starts_with(';')) return !rest_.empty();
            take(rest_.find_first_of("\r\n"));
        }
    }

    bool skip(char wanted) { return rest_.starts_with(wanted) && !take(1).empty(); }

    /// Up to the first of `stops` that is outside quotes and brackets. Nothing when one of those is never closed.
    std::optional<std::string_view> take_until(std::string_view stops) {
        std::size_t depth = 0;
        bool quoted = false;
        std::size_t length = 0;
        for (; length < rest_.size(); ++length) {
            const char c = rest_[length];
            if (!quoted && depth == 0 && stops.find(c) != std::string_view::npos) break;
            if (quoted && c == '\\') ++length;
            quoted ^= c == '"';
            if (!quoted && (c == '(' || c == '[' || c == '{')) ++depth;
            if (!quoted && depth > 0 && (c == ')' || c == ']' || c == '}')) --depth;
        }
        if (quoted || depth > 0) return std::nullopt;
        return trimmed(take(length));
    }

    /// `name = value`, where the value ends at one of `stops`.
    Result<void> take_pair(std::string_view stops, std::map<std::string_view, GodotSection::Value>& pairs) {
        const std::string_view start = rest_.substr(0, rest_.find_first_of("\r\n"));
        const std::optional<std::string_view> name = take_until("=\r\n");
        if (!name || !skip('='))
            return fail(fmt::format("{} is not a name, an equals sign and a value", excerpt(start)));
        take(rest_.find_first_not_of(blanks));
        const std::size_t first_line = line_;
        const std::optional<std::string_view> value = take_until(stops);
        if (!value) return fail(fmt::format("a bracket or a quote in {} is never closed", excerpt(*name)));
        pairs[*name] = {*value, first_line};
        return {};
    }

    Result<void> take_heading(GodotSection& section) {
        section.line = line_;
        section.kind = take(rest_.find_first_of(" \t\r\n]"));
        while (find_next()) {
            if (skip(']')) return {};
            if (Result<void> taken = take_pair(" \t\r\n]", section.attributes); !taken) return taken;
        }
        return fail("the file ends inside a heading");
    }

private:
    std::string_view take(std::size_t length) {
        const std::string_view taken = rest_.substr(0, length);
        for (std::size_t i = 0; i < taken.size(); ++i) {
            if (rest_[i] == '\n' || (rest_[i] == '\r' && rest_.substr(i + 1, 1) != "\n")) ++line_;
        }
        rest_.remove_prefix(taken.size());
        return taken;
    }

    std::string_view rest_;
    std::size_t line_ = 1;
};

}  // namespace

std::string_view GodotSection::attribute(std::string_view name) const {
    const auto found = attributes.find(name);
    return found != attributes.end() ? without_quotes(found->second.text) : std::string_view();
}

GodotSection::Value GodotSection::property(std::string_view name) const {
    const auto found = properties.find(name);
    return found != properties.end() ? found->second : Value{{}, line};
}

Result<std::vector<GodotSection>> split_godot_text(std::string_view text, const std::filesystem::path& file) {
    GodotScanner scanner(text);
    if (!scanner.find_next() || !scanner.rest().starts_with("[gd_"))
        return fail_in(file, {"this is not a Godot text file, which starts with [gd_resource or [gd_scene"});
    std::vector<GodotSection> sections;
    while (scanner.find_next()) {
        const std::size_t line = scanner.line();
        const Result<void> taken = scanner.skip('[') ? scanner.take_heading(sections.emplace_back())
                                                     : scanner.take_pair("\r\n;", sections.back().properties);
        if (!taken) return fail_in(file, line, taken.error());
    }
    return sections;
}

std::string_view godot_arguments(std::string_view value) {
    const std::size_t open = value.find('(');
    if (open == std::string_view::npos) return {};
    value.remove_prefix(open + 1);
    return without_quotes(value.substr(0, value.find(')')));
}

Result<std::vector<double>> godot_numbers(std::string_view value) {
    constexpr std::string_view separators = " \t\r\n,";
    std::string_view rest = godot_arguments(value);
    std::vector<double> numbers;
    for (std::string_view word = take_word(rest, separators); !word.empty(); word = take_word(rest, separators)) {
        const std::optional<double> number = parse_number(word);
        if (!number) return fail(fmt::format("{} is not a finite number", excerpt(word)));
        numbers.push_back(*number);
    }
    return numbers;
}

}  // namespace navscope
