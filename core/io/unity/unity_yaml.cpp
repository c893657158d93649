#include "core/io/unity/unity_yaml.h"

#include <algorithm>
#include <charconv>
#include <memory>
#include <utility>

#include <fmt/format.h>
#include <yaml.h>

#include "core/io/text/text.h"

namespace navscope {
namespace {

template <class Integer>
std::optional<Integer> whole_yaml_integer(std::string_view word, int base = 10) {
    Integer value = 0;
    const auto [stop, error] = std::from_chars(word.data(), word.data() + word.size(), value, base);
    if (error != std::errc() || stop != word.data() + word.size()) return std::nullopt;
    return value;
}

std::string_view after_yaml_order_mark(std::string_view bytes) {
    return bytes.substr(bytes.starts_with("\xef\xbb\xbf") ? 3 : 0);
}

/// With its line break.
std::string_view take_yaml_line(std::string_view& text) {
    const std::size_t end = text.find('\n');
    const std::string_view line = text.substr(0, end == std::string_view::npos ? end : end + 1);
    text.remove_prefix(line.size());
    return line;
}

std::optional<UnityDocument> unity_document_header(std::string_view line) {
    constexpr std::string_view separators = " \r\n";
    take_word(line, separators);
    const std::string_view tag = take_word(line, separators);
    const std::string_view anchor = take_word(line, separators);
    if (!tag.starts_with("!u!") || !anchor.starts_with('&')) return std::nullopt;
    const std::optional<int> class_id = whole_yaml_integer<int>(tag.substr(3));
    const std::optional<std::int64_t> file_id = whole_yaml_integer<std::int64_t>(anchor.substr(1));
    if (!class_id || !file_id) return std::nullopt;
    return UnityDocument{*class_id, *file_id, take_word(line, separators) == "stripped"};
}

/// Unity indents an object's fields by two spaces. Skipped lines are left empty, so line numbers stay right.
std::string only_yaml_fields(std::string_view body, std::span<const std::string_view> wanted) {
    std::string kept;
    bool keeps = true;
    while (!body.empty()) {
        const std::string_view line = take_yaml_line(body);
        if (line.size() > 2 && line.starts_with("  ") && line[2] > '-')
            keeps = std::ranges::find(wanted, line.substr(2, line.find(':') - 2)) != wanted.end();
        kept += keeps ? line : "\n";
    }
    return kept;
}

/// Unity escapes a character beyond U+FFFF, such as an emoji, as two UTF-16 halves, which YAML does not allow.
std::string with_surrogates_joined(std::string_view text) {
    std::string joined;
    for (std::size_t at = text.find("\\uD"); at != std::string_view::npos; at = text.find("\\uD")) {
        joined += text.substr(0, at);
        text.remove_prefix(at);
        const auto half = [&](std::size_t start) {
            if (text.size() < start + 6 || text.substr(start, 2) != "\\u") return 0U;
            return whole_yaml_integer<unsigned>(text.substr(start + 2, 4), 16).value_or(0);
        };
        const bool is_pair = half(0) >> 10U == 0x36 && half(6) >> 10U == 0x37;
        joined +=
            is_pair ? fmt::format("\\U{:08X}", 0x10000 + ((half(0) & 0x3ffU) << 10U) + (half(6) & 0x3ffU)) : "\\u";
        text.remove_prefix(is_pair ? 12 : 2);
    }
    return joined.append(text);
}

/// Turns libyaml's events into values.
class YamlTreeBuilder {
public:
    /// False for what Unity never writes: an alias, or nesting beyond the limit.
    bool add(const yaml_event_t& event) {
        if (event.type == YAML_SCALAR_EVENT) {
            std::string text(reinterpret_cast<const char*>(event.data.scalar.value), event.data.scalar.length);
            if (Open& top = open_.back(); top.is_map && !top.key) {
                top.key = std::move(text);
            } else {
                attach({.text = std::move(text)});
            }
        } else if (event.type == YAML_MAPPING_START_EVENT || event.type == YAML_SEQUENCE_START_EVENT) {
            open_.push_back({.is_map = event.type == YAML_MAPPING_START_EVENT});
            open_.back().value.items.reserve(4);
        } else if (event.type == YAML_MAPPING_END_EVENT || event.type == YAML_SEQUENCE_END_EVENT) {
            YamlValue closed = std::move(open_.back().value);
            open_.pop_back();
            attach(std::move(closed));
        }
        return event.type != YAML_ALIAS_EVENT && open_.size() <= yaml_nesting_limit;
    }

    YamlValue take_root() {
        std::vector<YamlValue>& roots = open_.front().value.items;
        return roots.empty() ? YamlValue{} : std::move(roots.front());
    }

private:
    struct Open {
        YamlValue value;
        bool is_map = false;
        std::optional<std::string> key;
    };

    void attach(YamlValue&& value) {
        Open& top = open_.back();
        if (top.key) value.key = std::move(*top.key);
        top.key.reset();
        top.value.items.push_back(std::move(value));
    }

    std::vector<Open> open_{1};
};

}  // namespace

const YamlValue& YamlValue::operator[](std::string_view field) const {
    static const YamlValue absent;
    for (const YamlValue& item : items) {
        if (item.key == field) return item;
    }
    return absent;
}

std::optional<double> YamlValue::number() const {
    return parse_number(text);
}

std::optional<std::int64_t> YamlValue::integer() const {
    return whole_yaml_integer<std::int64_t>(text);
}

std::optional<std::string> YamlValue::hex_bytes() const {
    if (text.size() % 2 != 0) return std::nullopt;
    std::string bytes(text.size() / 2, '\0');
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        const std::optional<unsigned> byte = whole_yaml_integer<unsigned>({text.data() + 2 * i, 2}, 16);
        if (!byte) return std::nullopt;
        bytes[i] = static_cast<char>(*byte);
    }
    return bytes;
}

bool is_unity_text(std::string_view bytes) {
    return after_yaml_order_mark(bytes).starts_with("%YAML");
}

Result<std::vector<UnityDocument>> split_unity_documents(std::string_view bytes, const Progress* progress) {
    if (!is_unity_text(bytes)) {
        if (bytes.substr(0, 64).find('\0') == std::string_view::npos)
            return fail("this is not a Unity file, because it does not begin with %YAML");
        return fail(
            "this file is binary; in Unity set Edit > Project Settings > Editor > Asset Serialization to Force Text, "
            "and save it again");
    }
    std::vector<UnityDocument> documents;
    for (std::size_t number = 1; !bytes.empty(); ++number) {
        if (is_cancelled(progress)) return fail("cancelled");
        const std::string_view line = take_yaml_line(bytes);
        if (line.starts_with("<<<<<<< "))
            return fail(fmt::format("line {} begins a merge conflict; resolve it first", number));
        if (line.starts_with("--- ")) {
            std::optional<UnityDocument> document = unity_document_header(line);
            if (!document) return fail(fmt::format("line {} is not of the form --- !u!CLASS &ID", number));
            document->line = number;
            document->body = bytes.substr(0, 0);
            documents.push_back(*document);
        } else if (!documents.empty()) {
            std::string_view& body = documents.back().body;
            body = {body.data(), body.size() + line.size()};
        }
    }
    return documents;
}

Result<YamlValue> parse_unity_document(const UnityDocument& document, std::span<const std::string_view> wanted) {
    Result<YamlValue> root = wanted.empty() ? parse_yaml(document.body, document.line + 1)
                                            : parse_yaml(only_yaml_fields(document.body, wanted), document.line + 1);
    if (!root) return root;
    if (root->items.empty())
        return fail(fmt::format("line {}: the object has no fields; the file may be truncated", document.line));
    return std::move(root->items.front());
}

Result<YamlValue> parse_yaml(std::string_view text, std::size_t first_line) {
    std::string joined;
    if (text.find("\\uD") != std::string_view::npos) text = joined = with_surrogates_joined(text);
    if (text.empty()) return YamlValue{};
    yaml_parser_t parser;
    if (yaml_parser_initialize(&parser) == 0) return fail("there is not enough memory to read it");
    const std::unique_ptr<yaml_parser_t, void (*)(yaml_parser_t*)> owner(&parser, yaml_parser_delete);
    yaml_parser_set_input_string(&parser, reinterpret_cast<const unsigned char*>(text.data()), text.size());
    YamlTreeBuilder tree;
    for (bool ended = false; !ended;) {
        yaml_event_t event;
        if (yaml_parser_parse(&parser, &event) == 0) {
            return fail(fmt::format("line {}: this is not valid YAML ({}); the file is damaged or truncated",
                                    first_line + parser.problem_mark.line,
                                    parser.problem != nullptr ? parser.problem : "out of memory"));
        }
        const bool accepted = tree.add(event);
        const std::size_t line = first_line + event.start_mark.line;
        ended = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
        if (!accepted) {
            return fail(fmt::format("line {}: Unity writes no aliases, and no values nested more than {} deep", line,
                                    yaml_nesting_limit));
        }
    }
    return tree.take_root();
}

}  // namespace navscope
