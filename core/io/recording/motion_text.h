#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "core/timeline/recorded_motion.h"

namespace navscope {

/// The rows as compressed hexadecimal text. README.md in this folder describes the format.
[[nodiscard]] std::string encode_motion(const RecordedMotion& motion);

/// Gives nothing unless the text holds exactly this many rows, and they are a valid motion.
[[nodiscard]] std::optional<RecordedMotion> decode_motion(std::string_view text, std::size_t row_count);

}  // namespace navscope
