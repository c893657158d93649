#include "app/viewer/model/number_words.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace navscope::viewer {

std::string with_commas(std::size_t count) {
    return count < 1000 ? std::to_string(count) : fmt::format("{},{:03}", with_commas(count / 1000), count % 1000);
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", with_commas(count), noun, count == 1 ? "" : "s");
}

std::string in_square_metres(double area) {
    return with_commas(std::llround(std::max(area, 0.0))) + " m²";
}

std::string in_bytes(std::uintmax_t bytes) {
    const double kilobytes = static_cast<double>(bytes) / 1000;
    return kilobytes < 1000 ? fmt::format("{:.0f} kB", std::ceil(kilobytes))
                            : fmt::format("{:.1f} MB", kilobytes / 1000);
}

std::string coordinates(const Vec3& point) {
    // Adding zero turns -0.00 into 0.00.
    const Vec3 rounded = glm::round(point * 100.0) / 100.0 + 0.0;
    return fmt::format("{:.2f}, {:.2f}, {:.2f}", rounded.x, rounded.y, rounded.z);
}

}  // namespace navscope::viewer
