#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "core/geometry/vector.h"

namespace navscope::viewer {

/// "12,345".
[[nodiscard]] std::string with_commas(std::size_t count);
/// "1 island", "12,345 islands".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);
/// "1.00, 2.50, -3.00".
[[nodiscard]] std::string coordinates(const Vec3& point);

}  // namespace navscope::viewer
