#include "app/cli/flag_values.h"

#include <cmath>
#include <limits>
#include <optional>
#include <vector>

#include <fmt/core.h>

#include "core/geometry/grid.h"
#include "core/io/text/text.h"

namespace navscope {
namespace {

/// Empty unless every word is a coordinate within the world. Brackets are allowed, as engines and JSON print them.
std::vector<double> coordinates_in(std::string_view text) {
    constexpr std::string_view separators = ", ()[]";
    std::vector<double> numbers;
    for (std::string_view word = take_word(text, separators); !word.empty(); word = take_word(text, separators)) {
        const std::optional<double> number = parse_number(word);
        if (!number || std::abs(*number) > world_limit) return {};
        numbers.push_back(*number);
    }
    return numbers;
}

}  // namespace

Result<double> as_number(std::string_view text) {
    if (const std::optional<double> number = parse_number(text)) return *number;
    return fail("a number, such as 0.5");
}

Result<double> as_distance(std::string_view text) {
    if (const std::optional<double> number = parse_number(text); number && *number >= 0) return *number;
    return fail("a distance of 0 or more, such as 0.5");
}

Result<int> as_count(std::string_view text) {
    const double number = parse_number(text).value_or(0);
    if (number < 1 || number > std::numeric_limits<int>::max() || number != std::floor(number)) {
        return fail("a whole number, 1 or more");
    }
    return static_cast<int>(number);
}

Result<Vec3> as_point(std::string_view text) {
    const std::vector<double> n = coordinates_in(text);
    if (n.size() != 3) return fail(fmt::format("three numbers X,Y,Z within the limit of {} m", world_limit));
    return Vec3{n[0], n[1], n[2]};
}

Result<Box> as_box(std::string_view text) {
    const std::vector<double> n = coordinates_in(text);
    if (n.size() != 6) return fail(fmt::format("six numbers X,Y,Z,X,Y,Z within the limit of {} m", world_limit));
    return Box{{n[0], n[1], n[2]}, {n[3], n[4], n[5]}};
}

Result<UpAxis> as_up_axis(std::string_view text) {
    if (const std::optional<UpAxis> up = up_axis_named(lower_case(text))) return *up;
    return fail("y or z");
}

Result<Mirror> as_mirror(std::string_view text) {
    if (const std::optional<Mirror> mirror = mirror_named(lower_case(text))) return *mirror;
    return fail("x, z or none");
}

Result<std::string> as_name(std::string_view text) {
    if (text.empty()) return fail("a name");
    return std::string(text);
}

Result<std::filesystem::path> as_path(std::string_view text) {
    if (text.empty()) return fail("a file name");
    return std::filesystem::path(text);
}

}  // namespace navscope
