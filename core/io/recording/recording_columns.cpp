#include "core/io/recording/recording_columns.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/io/text/encoding.h"
#include "core/io/text/text.h"

namespace navscope {
namespace {

constexpr std::array<std::string_view, 5> required_columns{"time", "agent", "x", "y", "z"};

std::string column_name(std::string_view cell) {
    std::string name = lower_case(trimmed(cell.substr(0, cell.find_first_of("(["))));
    std::ranges::replace_if(name, [](char c) { return c == ' ' || c == '-' || c == '.'; }, '_');
    return name;
}

std::vector<std::string> names_in(const TableRow& row) {
    std::vector<std::string> names(row.width());
    for (std::size_t column = 0; column < names.size(); ++column) names[column] = column_name(row[column]);
    return names;
}

Result<RecordingColumns> columns_of(const TableRow& row, char separator) {
    RecordingColumns columns{.separator = separator, .names = names_in(row)};
    const std::vector<std::string>& names = columns.names;
    std::vector<bool> is_known(names.size());
    std::optional<Error> error;
    const auto find = [&](const std::string& name) {
        const auto found = std::ranges::find(names, name);
        if (found == names.end()) return RecordingColumns::absent;
        if (std::ranges::count(names, name) > 1) error = {fmt::format("two columns are named {}; rename one", name)};
        is_known[found - names.begin()] = true;
        return static_cast<std::size_t>(found - names.begin());
    };
    const auto find_three = [&](const std::string& stem) {
        return RecordingColumns::Three{find(stem + "x"), find(stem + "y"), find(stem + "z")};
    };
    columns.time = find("time");
    columns.agent = find("agent");
    columns.position = find_three("");
    columns.goal = find_three("goal_");
    columns.velocity = find_three("v");
    columns.radius = find("radius");
    columns.agent_type = find("agent_type");
    if (const std::size_t state = find("state"); state != RecordingColumns::absent) {
        columns.notes.push_back(state);
        columns.note_names.emplace_back("state");
    }
    for (std::size_t column = 0; column < names.size(); ++column) {
        if (is_known[column] || row[column].empty()) continue;
        columns.notes.push_back(column);
        columns.note_names.push_back(name_in_utf8(row[column]));
    }
    if (std::ranges::count(columns.goal, RecordingColumns::absent) % 3 != 0)
        return fail("a goal needs all three of the columns goal_x, goal_y and goal_z");
    if (error) return tl::unexpected(*error);
    return columns;
}

}  // namespace

bool RecordingColumns::is_header(const TableRow& row) const {
    const std::size_t width = row.width();
    if (width < names.size() || column_name(row[width - 1]) != names.back()) return false;
    const std::vector<std::string> found = names_in(row);
    return std::equal(names.rbegin(), names.rend() - 1, found.rbegin()) &&
           found[width - names.size()].ends_with(names.front());
}

Result<std::optional<RecordingColumns>> columns_named(std::string_view line) {
    TableRow row;
    for (const char separator : {',', ';', '\t', '|'}) {
        row.read(line, separator);
        const std::vector<std::string> names = names_in(row);
        std::vector<std::string_view> missing;
        std::ranges::copy_if(required_columns, std::back_inserter(missing),
                             [&](std::string_view name) { return std::ranges::count(names, name) == 0; });
        if (missing.empty())
            return columns_of(row, separator).map([](RecordingColumns it) { return std::optional(std::move(it)); });
        if (missing.size() <= 3) {
            return fail(fmt::format("the header has no column {}; a recording needs time, agent, x, y and z",
                                    fmt::join(missing, ", ")));
        }
    }
    return std::nullopt;
}

}  // namespace navscope
