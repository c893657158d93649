#pragma once

#include <cstdint>
#include <string_view>

#include "core/geometry/vector.h"
#include "core/io/unity/unity_yaml.h"

// Fields of Unity's components. Each has a fallback, because older versions lack some.

namespace navscope {

[[nodiscard]] inline const YamlValue& new_or_old_field(const YamlValue& fields, std::string_view key,
                                                       std::string_view old_key) {
    return fields[key].is_set() ? fields[key] : fields[old_key];
}

[[nodiscard]] inline double unity_number(const YamlValue& value, double fallback = 0) {
    return value.number().value_or(fallback);
}

[[nodiscard]] inline std::int64_t unity_integer(const YamlValue& value, std::int64_t fallback = 0) {
    return value.integer().value_or(fallback);
}

[[nodiscard]] inline bool unity_flag(const YamlValue& value, bool fallback = false) {
    return unity_integer(value, fallback ? 1 : 0) != 0;
}

[[nodiscard]] inline Vec3 unity_vector(const YamlValue& value, const Vec3& fallback = Vec3{0}) {
    return {unity_number(value["x"], fallback.x), unity_number(value["y"], fallback.y),
            unity_number(value["z"], fallback.z)};
}

/// The index of one of the 32 areas. Any other number gives Walkable.
[[nodiscard]] inline int unity_area(const YamlValue& value) {
    const std::int64_t area = unity_integer(value);
    return area >= 0 && area < 32 ? static_cast<int>(area) : 0;
}

inline constexpr int unity_not_walkable = 1;

}  // namespace navscope
