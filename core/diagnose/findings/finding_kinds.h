#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "core/diagnose/findings/checks.h"

namespace navscope {

using Check = void (*)(const CheckInput&, Findings&);

/// How several findings of one kind are listed.
enum class Grouping : std::uint8_t {
    /// Each is listed, up to a few, and has its own fix.
    separate,
    /// The first is listed, with the others as its repeats. Its fix needs to remove only the first.
    by_place,
    /// The first is listed, with the others as its repeats. Its fix must remove them all.
    as_one,
};

struct KindOfFinding {
    std::string_view name;
    /// The check that reports it. A fix is proved by running this again on the fixed project.
    Check check;
    Grouping grouping;
};

/// Every kind of finding, with causes before their effects. Listing a check here is what makes it run.
inline constexpr auto kinds_of_finding = std::to_array<KindOfFinding>({
    {"not_read", check_unread_parts, Grouping::separate},
    {"empty_mesh", check_import, Grouping::as_one},
    {"wrong_up_axis", check_import, Grouping::as_one},
    {"faces_point_down", check_import, Grouping::as_one},
    {"wrong_scale", check_import, Grouping::as_one},
    {"sky_box", check_sky_box, Grouping::as_one},
    {"not_compared", check_mesh_against_level, Grouping::as_one},
    {"mesh_in_wall", check_mesh_against_level, Grouping::separate},
    {"route_failed", check_paths, Grouping::separate},
    {"tangled_faces", check_import, Grouping::as_one},
    {"floor_faces_down", check_flipped_floors, Grouping::by_place},
    {"far_outlier", check_outliers, Grouping::separate},
    {"mesh_off_ground", check_mesh_against_level, Grouping::separate},
    {"mesh_missing", check_mesh_against_level, Grouping::separate},
    {"coarse_cells", check_settings_fit, Grouping::as_one},
    {"collider_too_wide", check_settings_fit, Grouping::as_one},
    {"avoidance_too_wide", check_settings_fit, Grouping::as_one},
    {"coarse_heights", check_settings_fit, Grouping::as_one},
    {"link_off_mesh", check_links, Grouping::separate},
    {"link_dead", check_links, Grouping::separate},
    {"start_off_mesh", check_paths, Grouping::separate},
    {"agent_no_path", check_paths, Grouping::by_place},
    {"one_way_trap", check_links, Grouping::separate},
    {"agent_circling", check_walking, Grouping::as_one},
    {"agent_stuck", check_walking, Grouping::as_one},
    {"agent_jittering", check_walking, Grouping::as_one},
    {"agent_floats", check_walking, Grouping::as_one},
    {"detour", check_detours, Grouping::separate},
    {"planning_spikes", check_walking, Grouping::as_one},
    {"too_much_carving", check_carving, Grouping::as_one},
    {"overlap", check_overlaps, Grouping::by_place},
    {"island_cut_off", check_islands, Grouping::separate},
    {"enclosed_island", check_islands, Grouping::by_place},
    {"unused_rule", check_project_text, Grouping::separate},
    {"project_file", check_project_text, Grouping::separate},
    {"tight_opening", check_openings, Grouping::by_place},
    {"clutter_hole", check_holes, Grouping::by_place},
});

/// What these find does not depend on the agent type, or covers all types at once.
inline constexpr std::array checks_of_the_project{check_unread_parts, check_import,         check_sky_box,
                                                  check_outliers,     check_flipped_floors, check_walking,
                                                  check_carving,      check_project_text};

/// Findings this many metres apart or less are at one place.
inline constexpr double same_finding_place = 1;

/// The place of the finding's kind in the table. A kind that is not in the table comes after all that are.
[[nodiscard]] inline std::size_t rank_of(const Finding& finding) {
    return std::ranges::find(kinds_of_finding, finding.kind, &KindOfFinding::name) - kinds_of_finding.begin();
}

/// A kind that is not in the table has no check.
[[nodiscard]] inline KindOfFinding kind_of(const Finding& finding) {
    const std::size_t rank = rank_of(finding);
    return rank < kinds_of_finding.size() ? kinds_of_finding[rank] : KindOfFinding{"", nullptr, Grouping::separate};
}

[[nodiscard]] inline Findings run_check(Check check, const CheckInput& input) {
    Findings found;
    check(input, found);
    for (Finding& finding : found) finding.agent_type = input.context.type_name();
    return found;
}

}  // namespace navscope
