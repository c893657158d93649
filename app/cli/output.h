#pragma once

#include <cstddef>
#include <cstdio>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

#include "core/diagnose/finding.h"

namespace navscope {

/// Keeps keys in the order in which they were added.
using Json = nlohmann::ordered_json;

[[nodiscard]] Json json_of(const Vec3& point);
[[nodiscard]] Json json_of(std::span<const Vec3> points);
[[nodiscard]] Json json_of_ends(const Link& link);
[[nodiscard]] Json number_or_null(std::optional<double> number);
/// Null for an empty text.
[[nodiscard]] Json text_or_null(const std::string& text);
/// `import` is the level's as it is, so that a fix gives only what it changes.
[[nodiscard]] Json json_of(std::span<const Finding> findings, const ImportTransform& import = {});
/// By flag name. Null unless flags alone can say all of it.
[[nodiscard]] Json settings_of(const Fix& fix, const ImportTransform& import);

/// On one line of standard output.
void print_json(const Json& object);

void print_findings(std::FILE* stream, std::span<const Finding> findings);

/// The message, and the flags of the settings that it speaks of.
[[nodiscard]] std::string message_with_flags(const Finding& finding);

/// With its fix and its first repeats.
[[nodiscard]] std::string finding_in_lines(const Finding& finding, const Project& project);

/// An indented line with the ends of each link that the fix adds.
[[nodiscard]] std::string links_in_lines(const Fix& fix);

/// As a flag takes it.
[[nodiscard]] std::string point_in_words(const Vec3& point);

/// "1 polygon", "2 polygons".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);

}  // namespace navscope
