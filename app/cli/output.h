#pragma once

#include <cstddef>
#include <cstdio>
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
[[nodiscard]] Json json_of(std::span<const Finding> findings);

/// On one line of standard output.
void print_json(const Json& object);

void print_findings(std::FILE* stream, std::span<const Finding> findings);

/// "1 polygon", "2 polygons".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);

}  // namespace navscope
