#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.h"

namespace navscope {

/// A heading of a .tres or .tscn file, such as `[node name="Level"]`, and the properties under it.
struct GodotSection {
    struct Value {
        /// As written, quotes and all.
        std::string_view text;
        std::size_t line = 0;
    };

    std::string_view kind;
    std::size_t line = 0;
    std::map<std::string_view, Value> attributes;
    std::map<std::string_view, Value> properties;

    /// Without its quotes; empty when absent.
    [[nodiscard]] std::string_view attribute(std::string_view name) const;
    /// Empty when absent.
    [[nodiscard]] Value property(std::string_view name) const;
};

/// The sections point into `text`. An error names `file` and the line.
[[nodiscard]] Result<std::vector<GodotSection>> split_godot_text(std::string_view text,
                                                                 const std::filesystem::path& file);

/// What is between the first pair of round brackets, without blanks or quotes round it.
[[nodiscard]] std::string_view godot_arguments(std::string_view value);

/// The numbers of a value such as `Vector3(1, 2, 3)`.
[[nodiscard]] Result<std::vector<double>> godot_numbers(std::string_view value);

}  // namespace navscope
