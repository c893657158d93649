#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/bake/bake_request.h"
#include "core/crowd/scenario.h"

namespace navscope {

/// A key of a project file that this release does not act on. It is written back as it was read.
struct OtherKey {
    std::string name;
    std::string json;
    /// The known key that it may be a misspelling of.
    std::string nearest_known;

    bool operator==(const OtherKey&) const = default;
};

using OtherKeys = std::vector<OtherKey>;

/// Tells an item from every other in its project, of any kind, while items come and go. It is not saved.
using ItemId = std::uint32_t;

// An item is a thing that the user places in the level. Each kind has `id`, `name` and `other_keys`, and a list in
// `Project` that `for_each_item_list` visits. Each list is in the order of its ids. Wherever an area is named, no name
// means plain ground.

/// Stand-in geometry, which is baked with the level.
struct Block {
    /// A ramp is the box cut along its diagonal, rising along its own X.
    enum class Shape : std::uint8_t { box, ramp };

    static constexpr double least_size = 0.001;

    ItemId id = 0;
    std::string name;
    Shape shape = Shape::box;
    Vec3 centre{0};
    Vec3 size{1};
    /// Right-handed about +Y.
    double yaw_degrees = 0;
    Role role = Role::walkable;
    std::string area;
    OtherKeys other_keys;

    bool operator==(const Block&) const = default;
};

struct Volume {
    ItemId id = 0;
    std::string name;
    std::string area;
    /// Three or more.
    std::vector<Vec2> points;
    double y_min = 0;
    double y_max = 0;
    OtherKeys other_keys;

    bool operator==(const Volume&) const = default;
};

struct NamedLink {
    ItemId id = 0;
    std::string name;
    Link link;
    OtherKeys other_keys;

    bool operator==(const NamedLink&) const = default;
};

/// A promise about the level, which is checked after every bake.
struct NamedRoute {
    /// The first three are a path's status; `blocked` is either of the second and the third.
    enum class Expect : std::uint8_t { complete, partial, invalid, blocked };

    ItemId id = 0;
    std::string name;
    Vec3 from{0};
    Vec3 to{0};
    Expect expect = Expect::complete;
    /// In metres. It bounds a complete path only.
    std::optional<double> max_length;
    /// The one agent type that it is for. When empty, it is for all.
    std::string agent_type;
    OtherKeys other_keys;

    bool operator==(const NamedRoute&) const = default;
};

/// A place that is asked why it can or cannot be walked on, after every bake.
struct Probe {
    ItemId id = 0;
    std::string name;
    Vec3 at{0};
    OtherKeys other_keys;

    bool operator==(const Probe&) const = default;
};

struct NamedObstacle {
    static constexpr double least_size = 0.001;
    static constexpr double most_size = 1000;

    ItemId id = 0;
    std::string name;
    Obstacle obstacle;
    OtherKeys other_keys;

    bool operator==(const NamedObstacle&) const = default;
};

/// Bounds on the numbers of a `Movement`, and on an obstacle's speed.
inline constexpr double most_speed = 100;
inline constexpr double most_acceleration = 1e6;
inline constexpr double most_turn_rate = 1e6;
inline constexpr double most_agent_radius = 20;
inline constexpr int last_priority = 99;

/// An `AgentPlan` that knows areas by name.
struct NamedAgent {
    ItemId id = 0;
    std::string name;
    Vec3 position{0};
    Task task;
    Movement movement;
    std::vector<std::string> excluded_areas;
    OtherKeys other_keys;

    bool operator==(const NamedAgent&) const = default;
};

}  // namespace navscope
