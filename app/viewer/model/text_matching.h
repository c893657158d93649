#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace navscope::viewer {

[[nodiscard]] bool contains_ignoring_case(std::string_view text, std::string_view wanted);

/// How well a thing answers to some words, in any order and case: lower is better, and nothing means that a word is
/// missing. A word counts for most at the start of its name, and for least in its description.
[[nodiscard]] std::optional<int> rank_of_match(std::string_view words, std::string_view name, std::string_view group,
                                               std::string_view description);

/// With line breaks in place of spaces, so that each line `fits` if it can. A number stays with its unit.
[[nodiscard]] std::string in_lines(std::string_view words, const std::function<bool(std::string_view)>& fits);

/// The order of lists for people: case matters last, and "wall 2" comes before "wall 10".
[[nodiscard]] bool sorts_before(std::string_view first, std::string_view second);

}  // namespace navscope::viewer
