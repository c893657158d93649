#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>

namespace navscope {

/// As a project file spells them, by the values of each enumeration.
inline constexpr std::array<std::string_view, 3> role_names{"walkable", "not_walkable", "ignore"};
inline constexpr std::array<std::string_view, 2> block_shape_names{"box", "ramp"};
inline constexpr std::array<std::string_view, 4> expectation_names{"complete", "partial", "invalid", "blocked"};
inline constexpr std::array<std::string_view, 3> obstacle_shape_names{"box", "cylinder", "capsule"};
inline constexpr std::array<std::string_view, 4> avoidance_names{"off", "low", "medium", "high"};

/// Whether the whole name fits a glob, in which `*` is any text, `?` any one character, `[a-c]` one of a set, `[!a-c]`
/// one outside it, and `\` takes the next character as it is. A name always fits itself. Case matters.
[[nodiscard]] bool matches_glob(std::string_view glob, std::string_view name);

/// The glob that only `name` fits.
[[nodiscard]] std::string glob_for(std::string_view name);

/// The known name that `name` is most likely a misspelling of; empty when none is near.
[[nodiscard]] std::string_view nearest_name(std::string_view name, std::span<const std::string_view> known);

}  // namespace navscope
