#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/bake/bake.h"
#include "core/crowd/scenario.h"
#include "core/diagnose/cause.h"
#include "core/diagnose/fix.h"

namespace navscope {

enum class Severity : std::uint8_t { note, warning, error };

struct RouteEnds {
    Vec3 from{0};
    Vec3 to{0};
};

/// The agent that a finding is about, and when.
struct AgentMoment {
    ActorId id = 0;
    std::string name;
    /// When the trouble began, in the seconds of its source. The ticks are of its timeline.
    double time = 0;
    std::uint32_t tick = 0;
    std::uint32_t last_tick = 0;
    /// Empty for a simulation.
    std::string recording;
};

struct Finding {
    /// A stable name for scripts, such as "empty_mesh".
    std::string kind;
    Severity severity = Severity::note;
    /// Whole sentences, which name no flag and no control.
    std::string message;
    Vec3 at{0};
    Culprit culprit = Culprit();  // Left implicit, GCC 12 warns falsely that its name may be uninitialised.
    /// In the unit that the message gives.
    std::optional<double> measured;
    std::optional<double> limit;
    /// Of the findings of one kind and severity, the one with the largest weight comes first.
    double weight = 0;
    /// The mesh that it puts out of the player's reach, in square metres. The more, the earlier it is listed.
    double area_lost = 0;
    /// Findings of one kind are grouped only with those of the same variety.
    std::string_view variety;
    /// The agent type on whose mesh it was found, and that its fix is for.
    std::string agent_type;
    /// The game's mesh seems to be of an earlier level.
    bool looks_stale = false;
    /// False when it is about the project as a whole, and `at` means nothing.
    bool has_place = true;
    /// The settings that the message speaks of, by the names of their flags.
    std::vector<std::string> settings;

    std::optional<AgentMoment> agent;
    /// What the level or the mesh does to that agent, when either is at fault.
    std::optional<Reason> cause;

    /// Edits that may fix it, the smallest first. They have not been tried.
    std::vector<Fix> proposals;
    /// The way through an opening that the engine's cells shut, for which `find_fixes` seeks finer ones.
    std::vector<Vec3> shut_way;
    /// A route that is blocked, which `find_fixes` explains.
    std::optional<RouteEnds> blocked;
    /// The first blockage that `find_fixes` found on that route. `at` does not change, because dismissals use it.
    std::optional<Cause> blockage;

    /// An edit that removed the finding in a trial, and its description.
    std::optional<Fix> fix;
    std::string fix_words;
    /// Other findings of the same kind that are grouped with this one.
    std::vector<Finding> repeats;

    [[nodiscard]] bool is_recorded() const { return agent && !agent->recording.empty(); }
    /// The place to look at.
    [[nodiscard]] const Vec3& place() const { return blockage ? blockage->at : at; }
    [[nodiscard]] const Culprit& blamed() const {
        return blockage && !blockage->culprit.name.empty() ? blockage->culprit : culprit;
    }
};

[[nodiscard]] std::string_view name_of(Severity severity);

/// What the bake itself can tell at no cost: that the mesh is empty and the stage that emptied it, that floors face
/// down, that faces were left out and that links do not reach the mesh.
[[nodiscard]] std::vector<Finding> bake_findings(const BakeRequest& request, const Baked& baked);

}  // namespace navscope
