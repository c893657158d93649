#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/bake/bake_request.h"
#include "core/base/result.h"
#include "core/project/blocks.h"
#include "core/project/project.h"

namespace navscope {

/// Plain ground takes one of the mesh's areas.
inline constexpr std::size_t most_named_areas = area_count - 1;

/// An empty list means all types.
[[nodiscard]] bool applies_to_type(const std::vector<std::string>& agent_types, const std::string& type);

[[nodiscard]] inline bool is_open_to(const NamedLink& link, const NamedAgentType& type) {
    return link.enabled && applies_to_type(link.agent_types, type.name);
}

/// The project's settings, with the agent type's own cell size if it has one.
[[nodiscard]] BakeSettings bake_of(const Project& project, std::size_t agent_type);

[[nodiscard]] std::vector<Vec3> spawn_points(const Project& project);

/// By `AreaId`: no name for plain ground, then the listed areas, then those that are only used. A project that names
/// more than `most_named_areas` is refused when it is read.
[[nodiscard]] std::vector<std::string> area_names(const Project& project);

/// Plain ground for a name that is not among `names`.
[[nodiscard]] AreaId area_id_of(std::span<const std::string> names, std::string_view name);
/// A bit for each of `chosen` that is a named area among `names`.
[[nodiscard]] std::uint64_t area_mask(std::span<const std::string> names, std::span<const std::string> chosen);

/// That of its object, or else of its group, or else of its material. It may be empty.
[[nodiscard]] const std::string& name_of_part(const ScenePart& part);

/// A part with no names at all is matched as the empty name.
[[nodiscard]] bool rule_matches(const ObjectRule& rule, const ScenePart& part);

/// The room that the volume takes, as a hole.
[[nodiscard]] inline AreaVolume hole_in(const Volume& volume) {
    return {null_area, volume.points, volume.y_min, volume.y_max};
}

/// The last rule that matches and is for this agent type, or null.
[[nodiscard]] const ObjectRule* rule_for(const Project& project, const ScenePart& part, const std::string& agent_type);

/// A rule with this pattern that marks the part as it is marked now. It is for this agent type and all others that take
/// their mark from the same rule, so a change of it leaves the marks of the rest alone.
[[nodiscard]] ObjectRule own_rule(const Project& project, const ScenePart& part, const std::string& agent_type,
                                  std::string match);

/// What the mesh of one agent type follows from. Its first scene is `level`; its second, which it has only when the
/// project has blocks, is theirs. Its links are the project's, in order. Keep `cache` between calls when baking live.
[[nodiscard]] BakeRequest bake_request(const Project& project, std::size_t agent_type,
                                       std::shared_ptr<const Scene> level, BlockSceneCache* cache = nullptr);

/// The costs, with the agent type's excluded areas closed and `also_excluded` too. Refuses a name in `also_excluded`
/// that the project does not have.
[[nodiscard]] Result<AreaCosts> area_costs(const Project& project, std::size_t agent_type,
                                           std::span<const std::string> also_excluded = {});

[[nodiscard]] std::vector<Obstacle> obstacles_of(const Project& project);

/// The one that it names, or else the one that is in use.
[[nodiscard]] const NamedAgentType& type_of(const NamedAgent& agent, const Project& project, std::size_t type_in_use);

/// `areas` is the project's `area_names`.
[[nodiscard]] AgentPlan plan_of(const NamedAgent& agent, std::span<const std::string> areas);

/// Each actor has its item's id.
[[nodiscard]] Scenario scenario_of(const Project& project);

}  // namespace navscope
