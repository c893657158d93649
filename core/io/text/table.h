#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.h"

// Tables as spreadsheets and print statements write them: RFC 4180, with any separator and either decimal mark.

namespace navscope {

/// The cells of one row, without their quotes and outer blanks. Keeps its memory.
class TableRow {
public:
    /// Reads the row at the start of `text`, and returns how many bytes it takes with its line's end. That is 0 when
    /// the text ends first, and then the cells are what there is of them. They refer to `text`, or to this.
    std::size_t read(std::string_view text, char separator);

    [[nodiscard]] const std::vector<std::string_view>& cells() const { return cells_; }
    /// Empty past the row's end.
    [[nodiscard]] std::string_view operator[](std::size_t column) const {
        return column < cells_.size() ? cells_[column] : "";
    }
    /// Without the empty cells at its end.
    [[nodiscard]] std::size_t width() const;

private:
    std::vector<std::string_view> cells_;
    std::deque<std::string> unescaped_;
};

/// Reads the numbers of one table, all of which must have the same decimal mark.
class TableNumbers {
public:
    /// The error follows "the column x has ".
    [[nodiscard]] Result<double> read(std::string_view cell);

private:
    char decimal_mark_ = 0;
};

/// Whether a cell says "no number", as an empty one, "NaN" and "Infinity" do.
[[nodiscard]] bool is_no_number(std::string_view cell);

}  // namespace navscope
