#include "app/cli/flag_values.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <optional>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/platform.h"
#include "core/geometry/grid.h"
#include "core/io/text/text.h"
#include "core/project/entries.h"
#include "core/project/items/link.h"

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

Result<double> as_scale(std::string_view text) {
    const double number = parse_number(text).value_or(0);
    if (number >= GameMeshImport::least_scale && number <= GameMeshImport::most_scale) return number;
    return fail("a factor above 0, such as 0.01 for centimetres");
}

Result<std::uint32_t> as_mask(std::string_view text) {
    const bool is_hex = text.starts_with("0x") || text.starts_with("0X");
    if (is_hex) text.remove_prefix(2);
    std::uint32_t mask = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), mask, is_hex ? 16 : 10);
    if (error == std::errc() && end == text.data() + text.size()) return mask;
    return fail("a mask of up to 32 bits, such as 9 or 0xffef");
}

Result<std::pair<std::string, double>> as_area_cost(std::string_view text) {
    const std::size_t equals = text.rfind('=');
    const double cost = equals == std::string_view::npos ? 0 : parse_number(text.substr(equals + 1)).value_or(0);
    if (equals > 0 && cost >= least_area_cost && cost <= most_cost)
        return std::pair(std::string(text.substr(0, equals)), cost);
    return fail(fmt::format("a name and a cost from {:g} to {:g}, such as water=10", least_area_cost, most_cost));
}

Result<UpAxis> as_up_axis(std::string_view text) {
    if (const std::optional<UpAxis> up = up_axis_named(lower_case(text))) return *up;
    return fail("y or z");
}

Result<Mirror> as_mirror(std::string_view text) {
    if (const std::optional<Mirror> mirror = mirror_named(lower_case(text))) return *mirror;
    return fail("x, z or none");
}

Result<int> as_choice(std::string_view text, std::span<const std::string_view> names) {
    const auto found = std::ranges::find(names, lower_case(text));
    if (found == names.end()) return fail(fmt::format("one of {}", fmt::join(names, ", ")));
    return static_cast<int>(found - names.begin());
}

Result<std::string> as_name(std::string_view text) {
    if (text.empty()) return fail("a name");
    return std::string(text);
}

Result<std::filesystem::path> as_path(std::string_view text) {
    if (text.empty()) return fail("a file name");
    return path_of(text);
}

}  // namespace navscope
