#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "app/cli/command.h"
#include "core/geometry/vector.h"
#include "core/scene/import_transform.h"

namespace navscope {

// Each error says what was expected instead.
[[nodiscard]] Result<double> as_number(std::string_view text);
/// 0 or more.
[[nodiscard]] Result<double> as_distance(std::string_view text);
/// 1 or more.
[[nodiscard]] Result<int> as_count(std::string_view text);
[[nodiscard]] Result<Vec3> as_point(std::string_view text);
[[nodiscard]] Result<Box> as_box(std::string_view text);
[[nodiscard]] Result<double> as_scale(std::string_view text);
/// A set of bits, in decimal or after 0x in hexadecimal.
[[nodiscard]] Result<std::uint32_t> as_mask(std::string_view text);
/// NAME=COST.
[[nodiscard]] Result<std::pair<std::string, double>> as_area_cost(std::string_view text);
[[nodiscard]] Result<UpAxis> as_up_axis(std::string_view text);
[[nodiscard]] Result<Mirror> as_mirror(std::string_view text);
/// The place of the text among `names`.
[[nodiscard]] Result<int> as_choice(std::string_view text, std::span<const std::string_view> names);
[[nodiscard]] Result<std::string> as_name(std::string_view text);
[[nodiscard]] Result<std::filesystem::path> as_path(std::string_view text);

/// For `Flag::accept`: converts the text and stores it in `target`, which must outlive the flag.
template <class Target, class Value>
[[nodiscard]] auto into(Target& target, Result<Value> (*convert)(std::string_view)) {
    return [&target, convert](std::string_view text) {
        return convert(text).map([&](Value value) { target = std::move(value); });
    };
}

/// For the `Flag::accept` of a switch.
[[nodiscard]] inline auto turn_on(bool& target) {
    return [&target](std::string_view /*text*/) {
        target = true;
        return Result<void>();
    };
}

}  // namespace navscope
