#include "core/io/text/queries_file.h"

#include <cmath>
#include <optional>
#include <string>
#include <string_view>

#include <fmt/format.h>

#include "core/geometry/grid.h"
#include "core/io/file.h"
#include "core/io/text/encoding.h"
#include "core/io/text/text.h"

namespace navscope {
namespace {

/// A spreadsheet writes a failed cell as #N/A or #DIV/0!, which is no note.
std::string_view without_note(std::string_view line) {
    const std::string_view note = line.substr(std::min(line.find('#'), line.size()));
    for (const std::string_view failed : {"#N/A", "#DIV/0!", "#REF!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!"}) {
        if (note.starts_with(failed)) return line;
    }
    return line.substr(0, line.size() - note.size());
}

Result<QueryEnds> parse_query(std::string_view line) {
    constexpr std::string_view separators = " \t,;()[]\"";
    std::vector<double> numbers;
    for (std::string_view word = take_word(line, separators); !word.empty(); word = take_word(line, separators)) {
        const std::optional<double> number = parse_number(word);
        if (!number) {
            return fail(fmt::format(
                "{} is not a number; {}", excerpt(word),
                word.starts_with('#') ? "fix that cell in the spreadsheet" : "start a heading or a comment with #"));
        }
        if (std::abs(*number) > world_limit) {
            return fail(fmt::format("{} is beyond the limit of {} m from the origin", excerpt(word), world_limit));
        }
        numbers.push_back(*number);
    }
    if (numbers.size() != 6) {
        return fail(fmt::format("a query is 6 numbers, the start and then the goal, but this has {}{}", numbers.size(),
                                numbers.size() > 6 ? "; write decimals with a point" : ""));
    }
    return QueryEnds{{numbers[0], numbers[1], numbers[2]}, {numbers[3], numbers[4], numbers[5]}};
}

}  // namespace

Result<std::vector<QueryEnds>> read_queries_file(const std::filesystem::path& file) {
    const Result<std::string> text = read_text(file);
    if (!text) return tl::unexpected(text.error());

    std::vector<QueryEnds> queries;
    LineReader lines(*text);
    while (const std::optional<std::string_view> line = lines.next()) {
        const std::string_view content = without_note(*line);
        // A spreadsheet saves an empty row as its separators.
        if (content.find_first_not_of(" \t,;") == std::string_view::npos) continue;
        const Result<QueryEnds> query = parse_query(content);
        if (!query) return fail_in(file, lines.number(), query.error());
        queries.push_back(*query);
    }
    if (queries.empty())
        return fail_in(file, {"there is no query; write six numbers a line, the start and then the goal"});
    return queries;
}

}  // namespace navscope
