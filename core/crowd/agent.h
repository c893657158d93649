#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "core/crowd/corridor.h"
#include "core/crowd/report.h"

namespace navscope {

/// What a search gave an agent.
struct PathAnswer {
    Corridor corridor;
    PathStatus status = PathStatus::complete;
    PathReason reason = PathReason::connected;
    Vec3 start{0};
};

/// An agent's goal, and how far it has got with it.
struct Trip {
    std::optional<Vec3> destination;
    std::uint32_t patrol_leg = 0;
    /// How many agents have this same destination.
    std::uint32_t group = 1;

    /// It needs a search that has not been asked for yet.
    bool wants_path = false;
    /// It is in the queue, or being searched for.
    bool has_asked = false;
    bool has_answer = false;
    /// The mesh has changed since an answer that fell short of the destination.
    bool should_retry = false;
    std::uint32_t answered_on = 0;
    PathStatus status = PathStatus::complete;
    PathReason reason = PathReason::connected;

    Corridor corridor;
    /// The next corners as it last saw them; none when it must look again.
    std::array<Corner, 2> ahead;
    std::uint8_t corners_ahead = 0;
    bool has_strayed = false;

    /// It has come to rest at `rest`: on the path's end, or as near as others let it.
    bool settled = false;
    Vec2 rest{0};
    /// Seconds for which it has pressed on those who rest at its goal. The longer, the sooner it is content.
    double jostling = 0;
};

/// The way over a link. The agent's place is already the landing.
struct LinkCrossing {
    Vec3 take_off{0};
    double share = 0;
};

/// Lower goes first: an agent's priority, then its number, then through how many others the right of way has passed.
using RightOfWay = std::uint64_t;

/// How it stands with the agents round it.
struct Traffic {
    /// Seconds for which it has lately made little headway.
    double stall = 0;
    /// The right of way that it presses, and for how many more ticks.
    RightOfWay right_of_way = ~RightOfWay{0};
    std::uint16_t right_of_way_ticks = 0;
    std::uint16_t yield_ticks = 0;
    Vec2 yield_heading{0};
    /// Round a thing that will not move: 1 by the left, -1 by the right, 0 undecided.
    std::int8_t skirting = 0;
    /// For which that has got it nowhere.
    std::uint32_t skirting_ticks = 0;
    /// Since it last walked.
    bool was_pushed = false;
    /// No further than this were the neighbours that it heeded.
    double neighbour_reach = infinity;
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

    /// Rings, of which `ticks` tells how much is filled. Speeds are in 128ths of the agent's own.
    std::uint32_t ticks = 0;
    Vec3 trail_origin{0};
    std::array<std::array<float, 3>, 24> trail{};
    std::array<std::array<std::uint8_t, 2>, 120> speeds{};
};

struct Agent {
    ActorId id = 0;
    /// Its polygon is not valid while the agent is off the mesh.
    MeshPoint place;
    Vec2 velocity{0};
    Vec2 desired_velocity{0};
    Vec2 facing{1, 0};
    double avoidance_radius = 0;
    double collider_radius = 0;
    /// Its own and the ground's.
    std::uint64_t excluded_areas = 0;
    Movement movement;
    std::optional<LinkCrossing> crossing;
    Traffic traffic;
    Trip trip;
    Task task;
    double placed_height = 0;
    MotionHistory history;

    [[nodiscard]] Vec2 position() const { return plan(place.point); }
    [[nodiscard]] bool is_on_foot() const { return place.polygon.valid() && !crossing; }
    [[nodiscard]] bool is_under_way() const { return !trip.settled && trip.corridor.leads_somewhere(); }
    [[nodiscard]] Terrain terrain(const NavMesh& mesh) const { return {&mesh, excluded_areas & mesh.areas_used()}; }
};

}  // namespace navscope
