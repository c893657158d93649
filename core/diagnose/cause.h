#pragma once

#include <array>
#include <cctype>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/project/items/fields.h"

namespace navscope {

enum class Reason : std::uint8_t {
    // Reasons for a point.
    walkable,
    no_ground,
    near_edge,
    small_region,
    inside_solid,
    /// It has mesh until the bake prunes what no spawn leads to.
    unreachable,
    // Reasons for a point or a route.
    slope,
    headroom,
    not_walkable,
    obstacle,
    excluded_area,
    /// The agent fits, but the bake's cells do not.
    resolution,
    /// The agent fits, and the game's mesh seems to be of an earlier level.
    stale_mesh,
    // Reasons for a route.
    connected,
    narrow,
    step,
    gap,
    link_direction,
    link_off_mesh,
    /// It is switched off, or is for other agent types.
    link_closed,
    start_off_mesh,
    goal_off_mesh,
};

/// As the command line spells it.
[[nodiscard]] std::string_view name_of(Reason reason);

/// What causes a fault: a part of the level's scene, an item of the project, or an area, which has only its name.
struct Culprit {
    /// Empty when the file names nothing.
    std::string name;
    std::optional<std::uint32_t> part;
    std::optional<ItemId> item;
    /// False when it is only the ground under the fault, or the ground that ends there.
    bool is_in_the_way = false;
    /// The triangle that was measured.
    std::optional<std::array<Vec3, 3>> face;

    /// Such as " under Beam"; empty when there is no name.
    [[nodiscard]] std::string after(std::string_view preposition) const;
    [[nodiscard]] std::string name_or(std::string_view otherwise) const {
        return name.empty() ? std::string(otherwise) : name;
    }
};

/// Why there is no mesh at a place, or no way through it.
struct Cause {
    Reason reason = Reason::walkable;
    /// Whole sentences.
    std::string message;
    Vec3 at{0};
    Culprit culprit;
    /// In metres; in degrees for a slope, and in square metres for a small region.
    std::optional<double> measured;
    std::optional<double> limit;
    /// The two ends of the length that was measured. For a slope: a point on the level, the apex and a point uphill.
    std::vector<Vec3> measure;
};

/// "1.62 m", with a third decimal below a tenth of a metre.
[[nodiscard]] std::string in_metres(double length);

/// The measurement alone, with its unit; empty when there is none.
[[nodiscard]] std::string measured_in_words(const Cause& cause);

/// "a", "a and b", "a, b and c".
[[nodiscard]] std::string joined_with_and(const std::vector<std::string>& parts);

[[nodiscard]] inline std::string capitalised(std::string words) {
    if (!words.empty()) words.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(words.front())));
    return words;
}

}  // namespace navscope
