#pragma once

#include <string_view>

#include <nlohmann/json_fwd.hpp>

#include "core/base/executor.h"
#include "core/base/result.h"

namespace navscope {

/// Parses a JSON object, which may hold comments. An error gives the line and the column.
[[nodiscard]] Result<nlohmann::json> parse_json_object(std::string_view text, const Progress* progress = nullptr);

/// Whether the text is valid JSON only once its comments are left out.
[[nodiscard]] bool has_json_comments(std::string_view text);

}  // namespace navscope
