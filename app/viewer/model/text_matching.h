#pragma once

#include <string>
#include <string_view>

namespace navscope::viewer {

/// Lowers the letters A to Z only, so UTF-8 stays whole.
[[nodiscard]] std::string lower_case(std::string_view text);

[[nodiscard]] bool contains_ignoring_case(std::string_view text, std::string_view wanted);

/// The order of lists for people: case matters last, and "wall 2" comes before "wall 10".
[[nodiscard]] bool sorts_before(std::string_view first, std::string_view second);

}  // namespace navscope::viewer
