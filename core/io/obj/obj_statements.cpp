#include "core/io/obj/obj_statements.h"

#include <algorithm>
#include <charconv>
#include <string_view>
#include <system_error>

#include <fmt/core.h>

#include "core/io/file.h"
#include "core/io/text/encoding.h"
#include "core/io/text/text.h"

namespace navscope {
namespace {

Result<void> append_vertex(std::string_view arguments, std::string& text) {
    text += 'v';
    for (int count = 0; count < 3; ++count) {
        const std::string_view word = take_word(arguments);
        if (word.empty()) return fail(fmt::format("a vertex needs 3 numbers with spaces between, but has {}", count));
        text += ' ';
        const std::size_t start = text.size();
        text += word;
        if (const std::size_t comma = word.find(','); comma != std::string_view::npos) text[start + comma] = '.';
        if (!parse_number(std::string_view(text).substr(start))) {
            return fail(fmt::format("the coordinate {} is not a finite number", excerpt(word)));
        }
    }
    // A weight or a colour may follow. Anything else means that a line break was lost, and a vertex with it.
    for (std::string_view word = take_word(arguments); !word.empty(); word = take_word(arguments)) {
        if (word == "v" || word == "f") return fail("a second statement follows the vertex; put it on its own line");
    }
    text += '\n';
    return {};
}

Result<void> append_face(std::string_view arguments, std::string& text) {
    text += 'f';
    int count = 0;
    for (std::string_view word = take_word(arguments); !word.empty(); word = take_word(arguments), ++count) {
        const std::string_view digits = word.substr(0, word.find('/'));
        int index = 0;
        const auto [stop, error] = std::from_chars(digits.data(), digits.data() + digits.size(), index);
        if (error != std::errc() || stop != digits.data() + digits.size() || index == 0) {
            return fail(fmt::format("{} is not a vertex index; they count from 1, or back from -1", excerpt(word)));
        }
        text += ' ';
        text += digits;
    }
    // Older modellers write a loose edge as a face of two vertices.
    if (count < 2) return fail(fmt::format("a face needs 3 vertices, but has {}", count));
    text += '\n';
    return {};
}

bool gives_a_name(std::string_view keyword) {
    return keyword == "o" || keyword == "g" || keyword == "usemtl";
}

/// Exporters invent keywords of their own, but all of them are words.
bool could_be_keyword(std::string_view word) {
    return word == "curv2" || std::ranges::all_of(word, [](char c) { return (c >= 'a' && c <= 'z') || c == '_'; });
}

/// Without its comment, and joined to the lines that continue it. `joined` holds the text when there are any.
std::string_view whole_arguments(std::string_view arguments, LineReader& lines, std::string& joined) {
    const auto uncommented = [](std::string_view line) { return trimmed(line.substr(0, line.find('#'))); };
    arguments = uncommented(arguments);
    if (!arguments.ends_with('\\')) return arguments;
    joined = arguments;
    while (joined.ends_with('\\')) {
        joined.back() = ' ';
        joined += uncommented(lines.next().value_or(""));
    }
    return joined;
}

}  // namespace

Result<ObjStatements> read_obj_statements(const std::filesystem::path& file) {
    const Result<std::string> source = read_text(file);
    if (!source) return tl::unexpected(source.error());

    ObjStatements statements;
    statements.text.reserve(source->size());
    LineReader lines(*source);
    std::string joined;
    while (const std::optional<std::string_view> line = lines.next()) {
        if (line->empty() || line->starts_with('#')) continue;
        const std::size_t first_line = lines.number();
        std::string_view arguments = *line;
        const std::string keyword = lower_case(take_word(arguments));
        // Names and paths may hold a '#' or end in a backslash.
        if (gives_a_name(keyword)) {
            statements.text += fmt::format("{} {}\n", keyword, name_in_utf8(trimmed(arguments)));
            continue;
        }
        if (keyword == "mtllib") continue;

        arguments = whole_arguments(arguments, lines, joined);
        Result<void> appended;
        if (keyword == "v") {
            appended = append_vertex(arguments, statements.text);
        } else if (keyword == "f" || keyword == "fo") {
            appended = append_face(arguments, statements.text);
            statements.face_lines.push_back(first_line);
        } else if (keyword == "surf") {
            appended = fail("free-form surfaces are not read; export them as polygons");
        } else if (!could_be_keyword(keyword)) {
            appended = fail(fmt::format("{} is not an OBJ statement", excerpt(*line)));
        }
        if (!appended) return fail_in(file, first_line, appended.error());
    }
    return statements;
}

}  // namespace navscope
