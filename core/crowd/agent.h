#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include "core/crowd/motion/corridor.h"
#include "core/crowd/parameters.h"
#include "core/crowd/phases.h"
#include "core/crowd/report.h"
#include "core/crowd/traffic/transit.h"

namespace navscope {

/// An agent's goal, and how far it has got with it.
struct Trip {
    /// To its place or, until it has one, to `end`.
    Corridor corridor;
    /// The next corners of the corridor that it follows, as it last saw them; none when it must look again.
    std::array<Corner, 2> ahead;
    Vec2 looked_from{0};
    std::uint8_t corners_ahead = 0;
    bool has_strayed = false;

    /// It needs a search that has not been asked for yet.
    bool wants_path = false;
    /// It is in the queue, or being searched for.
    bool has_asked = false;
    bool has_answer = false;
    /// The mesh has changed since an answer that fell short of the destination.
    bool should_retry = false;
    PathStatus status = PathStatus::complete;
    PathReason reason = PathReason::connected;
    std::uint32_t answered_on = 0;

    std::optional<Vec3> destination;
    std::uint32_t patrol_leg = 0;
    /// Agents with the same destination, type and excluded areas are a group.
    std::uint32_t group = 0;
    std::uint32_t group_size = 1;
    /// Where the last search ended.
    Vec3 end{0};

    /// Where it will rest. No other agent's place overlaps it.
    std::optional<Vec3> place;
    /// It has found none, and stands where it is until it does.
    bool has_no_place = false;
    /// Why it needs another place than the one that it has.
    enum class PlaceFault : std::uint8_t { none, overshot, unreachable } place_fault = PlaceFault::none;
    /// It has been at a place for this destination. From then on it always brakes, and can step sideways.
    bool has_been_there = false;
    /// How often it has had to leave its place for another agent that was also going to rest near there.
    std::uint32_t upsets = 0;
};

enum class WaitCause : std::uint8_t {
    passage_held,
    link_held,
    /// Agents that come the other way have waited too long, or have a lower priority number.
    others_waiting,
    /// It will stop in the passage, where another agent has yet to pass.
    others_go_further,
    /// It cannot make room where it stands.
    cornered,
};

/// What an agent does while it is queuing or leaving.
struct Wait {
    std::optional<Vec3> place;
    /// The way to that place. It is empty once the agent has got there.
    Corridor corridor;
    /// When it has found no place: the tick on which it looks again.
    std::uint32_t retry_on = 0;
    WaitCause cause = WaitCause::passage_held;
};

/// The lower one goes first. `right_of_way.h` has its parts.
using RightOfWay = std::uint64_t;
inline constexpr RightOfWay no_right_of_way = ~RightOfWay{0};

/// How it stands with the agents round it.
struct Traffic {
    static constexpr std::size_t most_neighbours = 24;

    /// The velocity for which those with less right of way must make room, while `claim_ticks` lasts.
    Vec2 claim{0};
    /// While it makes room for another agent, it has that one's right of way.
    RightOfWay inherited = no_right_of_way;
    /// Seconds for which it has lately made little headway.
    double stall = 0;
    std::uint32_t claim_ticks = 0;
    /// The tick on which it first had to wait on this trip, or `no_index`.
    std::uint32_t ticket = no_index;
    /// The agent that it waits for or makes room for.
    std::optional<ActorId> waits_for;

    /// Ticks for which it has had the right of way and stayed near `anchor`.
    std::uint32_t futile_ticks = 0;
    /// After it has given up its right of way: the tick until which it is last in every order.
    std::uint32_t gives_up_until = 0;
    Vec2 anchor{0};
    /// For which it has lately been pushed against walls or, if it is idle, pushed at all.
    std::uint32_t cornered_ticks = 0;

    /// What it has found just ahead on this tick: an agent at its place, and a queue.
    std::optional<ActorId> resting_ahead;
    bool meets_queue = false;
    /// It has changed its course for the claim that it has inherited.
    bool gives_way = false;
    /// A neighbour of its group whose way to its place crosses this agent's own.
    std::optional<ActorId> crosses;

    /// Round a thing that will not move: 1 by the left, -1 by the right, 0 undecided.
    std::int8_t skirting = 0;
    /// For which that has got it nowhere.
    std::uint32_t skirting_ticks = 0;

    /// The gap to its last neighbour was no more than this.
    double neighbour_gap = infinity;
    /// The neighbours that it has found it can walk to. The places after those hold its own id.
    std::uint32_t known_count = 0;
    std::array<ActorId, most_neighbours> known{};
};

/// What has been seen of its motion, from which its state is told.
struct MotionHistory {
    static constexpr std::uint32_t ticks_per_trail_point = 6;
    static constexpr std::uint32_t ticks_per_speed = 2;

    AgentState state = AgentState::standing;
    Vec2 last_velocity{0};
    /// The last that was more than a crawl.
    Vec2 last_motion{0};
    /// Fades with time.
    double reversals = 0;
    /// Radians round its goal.
    double orbit = 0;
    double scrape = 0;
    /// Seconds for which it has lately been held up while it waited for nobody.
    double blockage = 0;

    /// Rings, of which `ticks` tells how much is filled. Speeds are in 128ths of the agent's own.
    std::uint32_t ticks = 0;
    Vec3 trail_origin{0};
    std::array<std::array<float, 3>, 24> trail{};
    std::array<std::array<std::uint8_t, 2>, 120> speeds{};
};

struct Agent {
    ActorId id = 0;
    /// Its place among the agents, by which they do their periodic work on different ticks.
    std::uint32_t tick_offset = 0;
    /// The number of its ground in the crowd.
    std::uint32_t type = 0;
    Phase phase = Phase::idle;
    /// The place, among its polygon's triangles, of the one that it last stood on. It is tried first for its height.
    std::uint32_t triangle = 0;
    /// Its polygon is not valid while the agent is off the mesh. On a link, it is the landing.
    MeshPoint location;
    Vec2 velocity{0};
    Vec2 desired_velocity{0};
    Vec2 facing{1, 0};
    double avoidance_radius = 0;
    double collider_radius = 0;
    /// Its own and the ground's.
    std::uint64_t excluded_areas = 0;
    Movement movement;
    Traffic traffic;
    Transit transit;
    Trip trip;
    Wait wait;
    /// On a link: where it took off, and how much of the way it has come.
    Vec3 take_off{0};
    double crossed = 0;
    Task task;
    double placed_height = 0;
    MotionHistory history;

    [[nodiscard]] Vec2 position() const { return plan(location.point); }
    [[nodiscard]] Flight flight() const { return {take_off, location.point}; }
    /// What it needs of a passage or a place.
    [[nodiscard]] double radius() const { return std::max(avoidance_radius, collider_radius); }
    [[nodiscard]] Terrain terrain(const NavMesh& mesh) const { return {&mesh, excluded_areas & mesh.areas_used()}; }

    [[nodiscard]] bool is_on_foot() const { return location.polygon.valid() && phase != Phase::crossing; }
    [[nodiscard]] bool is_waiting() const { return phase == Phase::queuing || phase == Phase::leaving; }
    [[nodiscard]] bool is_at_rest() const {
        return phase == Phase::idle || phase == Phase::planning || phase == Phase::resting;
    }
    [[nodiscard]] bool is_displaced() const {
        constexpr double limit = crowd_parameters.displacement;
        return trip.place && distance_squared(plan(*trip.place), position()) > limit * limit;
    }
    /// It is one of a group, and at its place or on a straight line to it.
    [[nodiscard]] bool sees_its_place() const {
        const bool is_straight =
            phase == Phase::walking && trip.corners_ahead == 1 && trip.ahead[0].kind == Corner::Kind::end;
        return trip.group_size > 1 && trip.place && (is_straight || phase == Phase::resting);
    }
    /// It has been at its place, and is still within a step of it.
    [[nodiscard]] bool is_by_its_place() const {
        return trip.has_been_there && trip.place &&
               distance_squared(plan(*trip.place), position()) < 4 * radius() * radius();
    }
    /// It does not stop at the end of this path.
    [[nodiscard]] bool is_on_patrol() const {
        return !task.chase && task.patrol.size() > 1 && trip.status == PathStatus::complete;
    }
    /// It will not make room.
    [[nodiscard]] bool is_fixed() const { return movement.speed == 0 || (movement.pinned && is_at_rest()); }
    /// It walks through others.
    [[nodiscard]] bool is_ghost() const { return movement.avoidance == Avoidance::off; }
    [[nodiscard]] bool takes_turns() const { return movement.take_turns && !is_ghost() && !is_fixed(); }

    /// The corridor that it follows now.
    [[nodiscard]] const Corridor& route() const { return is_waiting() ? wait.corridor : trip.corridor; }
    [[nodiscard]] Corridor& route() { return is_waiting() ? wait.corridor : trip.corridor; }
    [[nodiscard]] bool is_under_way() const {
        return !is_at_rest() && phase != Phase::crossing && route().leads_somewhere();
    }
};

/// By how much two agents would lower the sum of their squared distances to their places by changing places. Straight
/// ways with the least such sum never meet (Turpin, Michael and Kumar, 2014).
[[nodiscard]] inline double gain_from_swap(Vec2 first, Vec2 firsts_place, Vec2 second, Vec2 seconds_place) {
    return 2 * glm::dot(first - second, seconds_place - firsts_place);
}

[[nodiscard]] inline const CrowdParameters::Quality& quality_of(const Agent& agent) {
    return crowd_parameters.qualities[static_cast<std::size_t>(agent.movement.avoidance)];
}

}  // namespace navscope
