#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/crowd/scenario.h"
#include "core/mesh/tile.h"
#include "core/search/path.h"

// What a crowd tells of itself. Velocities are in metres a second, seen from above.

namespace navscope {

enum class AgentState : std::uint8_t {
    standing,
    waiting_for_path,
    walking,
    crossing_link,
    /// It has stepped back to let an agent that goes first come through.
    giving_way,
    arrived,
    /// It is off the mesh, or its goal is, or it has gone as far as a partial path leads.
    no_path,
    blocked,
    circling,
    jittering,
    scraping,
    /// It waits for its turn at a narrow passage or a link, or behind an agent that goes first.
    queuing,
};

/// How an agent stands with the next narrow passage or link on its path.
enum class Turn : std::uint8_t { none, has_turn, waits_at_passage, waits_at_link };

/// Whether an agent in this state has nowhere to go, or has gone as far as it can.
[[nodiscard]] inline bool is_at_rest(AgentState state) {
    return state == AgentState::standing || state == AgentState::arrived || state == AgentState::no_path;
}

/// As `simulate` prints it, such as "no_path".
[[nodiscard]] std::string_view name_of(AgentState state);

/// Where an agent is, and how it is getting on.
struct AgentPose {
    ActorId id = 0;
    Vec3 position{0};
    /// Of length 1.
    Vec2 facing{1, 0};
    Vec2 velocity{0};
    /// What it would do with nobody in the way.
    Vec2 desired_velocity{0};
    double avoidance_radius = 0;
    double collider_radius = 0;
    AgentState state = AgentState::standing;
    std::optional<Vec3> goal;
    /// Of its last search. An agent that is off the mesh has `start_off_mesh`.
    PathStatus status = PathStatus::complete;
    PathReason reason = PathReason::connected;
    double top_speed = infinity;
    /// It is known to keep its feet on the mesh.
    bool follows_ground = false;

    // Only our own crowd knows the rest.

    /// Where it will rest, once it is near its goal.
    std::optional<Vec3> place;
    /// All the ground that it can reach from its goal is taken.
    bool has_no_place = false;
    Turn turn = Turn::none;
    std::optional<Vec3> queue_place;
    /// The agent that it queues for or gives way to.
    std::optional<ActorId> waits_for;
};

/// The narrow passages and links ahead of an agent that has the turn.
struct HeldWay {
    ActorId agent = 0;
    /// Another agent waits for it.
    bool is_awaited = false;
    /// Lines across the passages, in the order of its path. Each goes from its right to its left.
    std::vector<std::array<Vec3, 2>> cross_sections;
    /// From take-off to landing.
    std::vector<std::array<Vec3, 2>> links;
};

struct ObstaclePose {
    ActorId id = 0;
    /// With its centre where it is now.
    Obstacle obstacle;
    Vec2 velocity{0};
    bool has_hole = false;
};

/// The velocities `v` with `dot(v - point, normal) >= 0`.
struct HalfPlane {
    enum class Source : std::uint8_t { wall, obstacle, agent };

    Vec2 point{0};
    /// Of length 1.
    Vec2 normal{0};
    Source source = Source::wall;
    /// The obstacle or the agent.
    ActorId other = 0;
};

/// Where an agent is going, and has been.
struct AgentPath {
    /// From where it stands. The corridor is empty while it waits for a new one.
    std::vector<PolygonId> corridor;
    std::vector<Vec3> corners;
    /// The last few seconds, oldest first.
    std::vector<Vec3> trail;
    /// The mesh of its agent type, which the corridor is of.
    std::shared_ptr<const NavMesh> mesh;
};

/// What an agent sees as it chooses its next velocity.
struct AvoidanceDetail {
    /// Other agents count when their edge is within this distance of its own.
    double neighbour_range = 0;
    std::vector<ActorId> neighbours;
    std::vector<std::array<Vec3, 2>> walls;
    std::vector<HalfPlane> half_planes;
    /// What the half-planes leave of the circle of its speed: convex, and empty when they cannot all be kept.
    std::vector<Vec2> allowed_region;
    double speed_limit = 0;
    Vec2 desired_velocity{0};
    Vec2 chosen_velocity{0};

    /// Those that stand in its way, when it is blocked.
    std::vector<ActorId> blocking_agents;
    std::vector<ActorId> blocking_obstacles;

    /// The last few seconds, oldest first, `speed_interval` seconds apart.
    std::vector<float> speeds;
    std::vector<float> desired_speeds;
    double speed_interval = 0;
};

/// Totals since the first tick.
struct PlanningCounters {
    std::uint64_t requests = 0;
    /// Destinations that were set again unchanged.
    std::uint64_t skipped = 0;
    std::uint64_t cache_hits = 0;
    /// Requests that a shared search answered.
    std::uint64_t shared = 0;
    std::uint64_t searches = 0;
    std::uint64_t steps = 0;
    /// Requests in the queue now.
    std::uint32_t waiting = 0;
};

/// Milliseconds. These alone differ from one run to the next.
struct TickTimes {
    double carving = 0;
    double planning = 0;
    double moving = 0;
    /// Less than the sum when threads overlap.
    double whole = 0;
};

/// Gives what the user calls an actor, such as "12" or "Crate", to follow the word "agent" or "obstacle".
using NameActor = std::function<std::string(ActorId)>;

/// Such as "blocked by agents 12 and 14". Only a blocked agent needs the detail.
[[nodiscard]] std::string state_in_words(const AgentPose& agent, const AvoidanceDetail& detail, const NameActor& name);

}  // namespace navscope
