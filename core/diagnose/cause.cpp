#include "core/diagnose/cause.h"

#include <array>

#include <fmt/format.h>

namespace navscope {

std::string_view name_of(Reason reason) {
    constexpr auto names = std::to_array<std::string_view>(
        {"walkable",      "no_ground",   "near_edge",      "small_region", "inside_solid",  "unreachable",
         "slope",         "headroom",    "not_walkable",   "obstacle",     "excluded_area", "resolution",
         "stale_mesh",    "connected",   "narrow",         "step",         "gap",           "link_direction",
         "link_off_mesh", "link_closed", "start_off_mesh", "goal_off_mesh"});
    return names[static_cast<std::size_t>(reason)];
}

std::string Culprit::after(std::string_view preposition) const {
    return name.empty() ? "" : fmt::format(" {} {}", preposition, name);
}

std::string in_metres(double length) {
    return fmt::format("{:.{}f} m", length, length < 0.0995 && length >= 0.0005 ? 3 : 2);
}

std::string measured_in_words(const Cause& cause) {
    if (!cause.measured) return "";
    if (cause.reason == Reason::slope) return fmt::format("{:.1f}°", *cause.measured);
    if (cause.reason == Reason::small_region) return fmt::format("{:.2f} m²", *cause.measured);
    return in_metres(*cause.measured);
}

std::string joined_with_and(const std::vector<std::string>& parts) {
    std::string words;
    for (std::size_t i = 0; i < parts.size(); ++i)
        words += (i == 0 ? "" : i + 1 == parts.size() ? " and " : ", ") + parts[i];
    return words;
}

}  // namespace navscope
