#pragma once

#include <span>
#include <string>
#include <string_view>

namespace navscope {

/// Whether the whole name fits a glob, in which `*` is any text, `?` any one character, `[a-c]` one of a set, `[!a-c]`
/// one outside it, and `\` takes the next character as it is. A name always fits itself. Case matters.
[[nodiscard]] bool matches_glob(std::string_view glob, std::string_view name);

/// The glob that only `name` fits.
[[nodiscard]] std::string glob_for(std::string_view name);

/// The known name that `name` is most likely a misspelling of; empty when none is near.
[[nodiscard]] std::string_view nearest_name(std::string_view name, std::span<const std::string_view> known);

}  // namespace navscope
