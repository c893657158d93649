#pragma once

#include <string>

#include <nlohmann/json_fwd.hpp>

#include "core/base/result.h"

namespace navscope {

/// A whole number is written without a fraction, and -0 as 0.
[[nodiscard]] nlohmann::ordered_json json_number(double number);

/// An object as text that is easy to compare in version control: each key has one line, and so has each entry of a
/// list of objects. A number has the fewest digits that read back to the same bits. Fails only for text that is not
/// UTF-8.
[[nodiscard]] Result<std::string> json_lines(const nlohmann::ordered_json& document);

}  // namespace navscope
