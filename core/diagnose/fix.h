#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "core/bake/setting_table.h"
#include "core/diagnose/cause.h"
#include "core/project/edits.h"

namespace navscope {

/// The cell size is the one in effect, whether or not the project gives it.
[[nodiscard]] double value_of(Setting setting, const Project& project, std::size_t agent_type);

struct ChangeSetting {
    Setting setting;
    double value = 0;

    bool operator==(const ChangeSetting&) const = default;
};

/// Removes the bake's bounds.
struct ClearBounds {
    bool operator==(const ClearBounds&) const = default;
};

/// Changes the import of every scene of the project, and takes the markup along. The scene must be loaded again
/// afterwards.
struct ChangeImport {
    ImportTransform transform;

    bool operator==(const ChangeImport&) const = default;
};

/// It becomes the last rule, and so wins.
struct PutRule {
    ObjectRule rule;

    bool operator==(const PutRule&) const = default;
};

struct AddLink {
    Link link;

    bool operator==(const AddLink&) const = default;
};

struct MoveLinkEnd {
    enum class End : std::uint8_t { from, to };

    ItemId link = 0;
    End end = End::from;
    Vec3 place{0};

    bool operator==(const MoveLinkEnd&) const = default;
};

struct MakeLinkTwoWay {
    ItemId link = 0;

    bool operator==(const MakeLinkTwoWay&) const = default;
};

/// Switches a link on, and lets the agent type use it.
struct OpenLink {
    ItemId link = 0;

    bool operator==(const OpenLink&) const = default;
};

/// Adds a volume that cuts a hole around an island.
struct RemoveIsland {
    Volume hole;

    bool operator==(const RemoveIsland&) const = default;
};

/// Makes a block walkable.
struct MakeWalkable {
    ItemId block = 0;

    bool operator==(const MakeWalkable&) const = default;
};

struct StopCarving {
    ItemId obstacle = 0;

    bool operator==(const StopCarving&) const = default;
};

struct RemoveItem {
    ItemId item = 0;

    bool operator==(const RemoveItem&) const = default;
};

/// Removes the area from the agent type's excluded areas.
struct AllowArea {
    std::string area;

    bool operator==(const AllowArea&) const = default;
};

/// Removes every rule with this pattern.
struct RemoveRule {
    std::string match;

    bool operator==(const RemoveRule&) const = default;
};

struct SetAreaCost {
    std::string area;
    double cost = 1;

    bool operator==(const SetAreaCost&) const = default;
};

/// Makes obstacles carve, though only while they stand still.
struct CarveOnlyStationary {
    std::vector<ItemId> obstacles;

    bool operator==(const CarveOnlyStationary&) const = default;
};

/// Turns on every optimisation of path requests.
struct EnablePlanningOptimisations {
    bool operator==(const EnablePlanningOptimisations&) const = default;
};

/// Wherever the project has an agent, a goal, a patrol's stop, the marker or a spawn at this very place.
struct MovePlace {
    Vec3 from{0};
    Vec3 to{0};

    bool operator==(const MovePlace&) const = default;
};

struct ChangeMovement {
    enum class How : std::uint8_t {
        /// The collider, or the avoidance radius, becomes the radius that the mesh is baked for.
        fit_collider,
        fit_avoidance_radius,
        turn_before_moving,
        brake_in_time,
        follow_ground,
        /// In the order of the list.
        rank_priorities,
        avoid_carefully,
        unpin,
        take_turns,
    };

    How how = How::fit_collider;
    std::vector<ItemId> agents;

    bool operator==(const ChangeMovement&) const = default;
};

/// An edit of the level's geometry, which only the user can make.
struct EditLevel {
    /// `narrow`, `headroom`, `step` or `slope`.
    Reason reason = Reason::narrow;
    std::string object;
    Vec3 at{0};
    /// Its size now, by how much that breaks the agent's limit, and the size that is safe. In metres, or in degrees for
    /// a slope.
    double size = 0;
    double excess = 0;
    double safe_size = 0;
    /// Of a blocked stretch that is long enough to have several such places, in metres; else 0.
    double stretch = 0;

    bool operator==(const EditLevel&) const = default;
};

/// The user bakes the game's mesh again in their engine.
struct BakeAgain {
    bool operator==(const BakeAgain&) const = default;
};

using Change =
    std::variant<ChangeSetting, ClearBounds, ChangeImport, PutRule, AddLink, MoveLinkEnd, MakeLinkTwoWay, OpenLink,
                 RemoveIsland, MakeWalkable, StopCarving, RemoveItem, AllowArea, RemoveRule, SetAreaCost,
                 CarveOnlyStationary, EnablePlanningOptimisations, MovePlace, ChangeMovement, EditLevel, BakeAgain>;

/// Whether it changes a setting of the bake, and not of the agent.
[[nodiscard]] bool is_bake_setting(const Change& change);

/// A proposed edit of a project.
struct Fix {
    std::vector<Change> changes;

    template <class Kind>
    [[nodiscard]] bool has() const {
        return std::ranges::any_of(changes, [](const Change& change) { return std::holds_alternative<Kind>(change); });
    }
    [[nodiscard]] bool changes_agent() const;
    /// Whether `apply_fix` can make all of it. Otherwise the user makes it in their editor or engine.
    [[nodiscard]] bool can_be_applied() const { return !has<EditLevel>() && !has<BakeAgain>(); }

    /// A later value of a setting takes the place of an earlier one, and no change is made twice.
    void add(const Change& change);
    void add(const Fix& more);

    bool operator==(const Fix&) const = default;
};

/// The most that a fix may change an agent: the radius down to 70%, the height to 80%, the step height up to 45% of
/// the height, and the slope to 60°. More would make another character of it.
[[nodiscard]] AgentType most_modest_change(const AgentType& agent);
[[nodiscard]] bool is_modest(const Fix& fix, const AgentType& agent);

/// That of the first scene.
[[nodiscard]] ImportTransform import_of(const Project& project);

/// A change of an item that the project no longer has does nothing.
void apply_fix(const Fix& fix, Project& project, std::size_t agent_type);

/// An instruction with no full stop, such as "Raise the step height from 0.4 m to 0.56 m". `project` is without the
/// fix.
[[nodiscard]] std::string describe(const Fix& fix, const Project& project, std::size_t agent_type);

}  // namespace navscope
