#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/geometry/vector.h"

namespace navscope::viewer {

/// "12,345".
[[nodiscard]] std::string with_commas(std::size_t count);
/// "1 island", "12,345 islands".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);
/// "12,345 m²".
[[nodiscard]] std::string in_square_metres(double area);
/// "35 kB", "1.2 MB".
[[nodiscard]] std::string in_bytes(std::uintmax_t bytes);
/// "1.00, 2.50, -3.00".
[[nodiscard]] std::string coordinates(const Vec3& point);

}  // namespace navscope::viewer
