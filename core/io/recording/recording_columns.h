#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/io/text/table.h"

namespace navscope {

/// Where a recording's header has each column. One that it lacks is `absent`.
struct RecordingColumns {
    static constexpr std::size_t absent = std::string::npos;
    using Three = std::array<std::size_t, 3>;

    char separator = ',';
    /// As they are compared: in lower case, and without a unit in brackets.
    std::vector<std::string> names;
    std::size_t time = absent;
    std::size_t agent = absent;
    Three position{absent, absent, absent};
    Three goal = position;
    Three velocity = position;
    std::size_t radius = absent;
    std::size_t agent_type = absent;
    /// `state` first, and then those that we do not know, with their names as they were written.
    std::vector<std::size_t> notes;
    std::vector<std::string> note_names;

    /// Whether the row is this header again. It may follow what a crash left of another row.
    [[nodiscard]] bool is_header(const TableRow& row) const;
};

/// Nothing when the line is no header, but perhaps a title above one. It fails for a header that lacks a column.
[[nodiscard]] Result<std::optional<RecordingColumns>> columns_named(std::string_view line);

}  // namespace navscope
