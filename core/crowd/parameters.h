#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/crowd/scenario.h"

namespace navscope {

/// The numbers that shape how our crowd behaves, other than an agent's own `Movement`. Lengths are in metres and
/// times in seconds, unless a name says ticks. A length in radii is a multiple of the agent's radius.
///
/// A change to any of them changes the hashes of runs, so it needs a new `simulation_version`.
struct CrowdParameters {
    // Following a path.

    /// How wide an agent passes a corner, so that it rounds the corner and does not pivot on it.
    double corner_margin = 0.12;
    /// An agent that is this near to a point is on it.
    double on_the_spot = 0.02;
    /// An agent looks for a shortcut this often.
    std::uint32_t ticks_between_shortcuts = 16;
    /// It changes its velocity this many times faster than usual when it must avoid somebody.
    double emergency_braking = 3;
    /// Its speed is seen from above. Over a step or a steep slope it slows, to stay within this multiple of that speed.
    double climbing_pace = 1.45;
    /// The share of its speed that is left to an agent whose collider rubs along a wall.
    double scraping_pace = 0.25;

    // Avoidance.

    struct Quality {
        std::size_t neighbours = 0;
        /// It sees those whom it could reach in this time, and keeps clear of them for the time of `horizon`.
        double range = 0;
        double horizon = 0;
    };
    /// By `Avoidance`.
    std::array<Quality, 4> qualities{{{0, 0, 0}, {6, 0.3, 0.4}, {8, 0.6, 0.8}, {16, 1.2, 1.4}}};
    /// An agent checks this often that it can still walk to each of its neighbours.
    std::uint32_t ticks_between_neighbour_checks = 16;
    /// The time for which a velocity must keep clear of walls, and of obstacles that do not carve.
    double wall_horizon = 0.2;
    double obstacle_horizon = 0.3;
    /// It sees such obstacles from this far, and passes them and pinned agents this wide.
    double obstacle_range = 4;
    double skirting_margin = 0.1;
    /// The share of the avoiding that falls to the agent with the lower priority number.
    double senior_effort = 0.1;

    // Contact.

    /// Two bodies never overlap by more than this share of the smaller one's width. The slack lets a dense crowd slide.
    double contact_slack = 0.03;
    /// Bodies that were placed deeper in each other than this share may pass through each other to get apart.
    double deep_overlap = 0.25;
    /// Bodies at rest move apart until they overlap by less than this length.
    double resting_overlap = 0.004;
    /// The time in which an agent closes the gap to one that stands still, or undoes an overlap.
    double contact_time = 0.12;

    // Right of way.

    /// An agent is held up while it makes less than this share of the progress that it wants.
    double least_headway = 0.35;
    /// When it has been held up for this long it claims its right of way, for this many ticks.
    double patience = 0.15;
    std::uint32_t claim_ticks = 20;
    /// Others make room for a claim that would reach them in this time, at no more than this share of their speed.
    double claim_horizon = 0.25;
    double yielding_pace = 0.7;
    /// Two agents go the same way, or opposite ways, when the cosine between their headings is larger than this.
    double same_direction = 0.3;
    /// An agent keeps this far behind one that goes first, which leaves a queue room to give.
    double following_radii = 0.5;
    /// One step of priority counts as much as having waited for this many ticks.
    std::uint32_t ticks_per_priority = 15;
    /// An agent that has the right of way and still gets nowhere gives it up after this many ticks, for as many.
    std::uint32_t futile_ticks = 3 * ticks_per_second;
    /// If it has to give it up again within this many ticks after that, it backs out of the place.
    std::uint32_t relapse_ticks = 6 * ticks_per_second;
    /// An agent that is pushed into a corner for this many ticks goes first, to get out of it.
    std::uint32_t cornered_ticks = ticks_per_second;
    /// After being held up for this long, an agent may step on high-cost ground to get past.
    double high_cost_patience = 1;

    // Narrow passages and links.

    /// Two agents can pass each other where their centres can be this many times the sum of their radii apart.
    double passing_room = 1.5;
    /// The arc of a link is kept clear for this many radii, since an agent takes off a little way from its end.
    double link_margin = 1.4;
    /// Turns are given this often.
    std::uint32_t ticks_between_rounds = 5;
    /// The mouth of a passage reaches this many radii from it. Queues and arrival places keep out of it.
    double mouth_radii = 4;
    /// Narrow places with fewer radii than this between them leave no room to wait, so they are taken in one turn.
    double passage_gap_radii = 8;
    /// A turn covers no more than this length of path.
    double longest_turn = 150;
    /// An agent that meets a queue looks this far ahead for what the queue waits for.
    double longest_queue = 30;
    /// When an agent has waited this many ticks for those who come the other way, no more of them are let in.
    std::uint32_t overdue_ticks = 5 * ticks_per_second;
    /// An agent keeps the right of way of its turn for this many ticks after it, to get out through the queue.
    std::uint32_t exit_ticks = 2 * ticks_per_second;

    // Places to wait and to arrive. A penalty is the extra distance that an agent would walk to avoid something.

    /// Places are this many body widths apart. Queues are looser, so that others can walk through them.
    double arrival_spacing = 1.1;
    double queue_spacing = 1.3;
    /// An agent takes its place when it is this many radii from the places round its goal.
    double arrival_radii = 8;
    /// It checks this often whether it is that near.
    std::uint32_t ticks_between_looks = 4;
    /// An agent that is pushed this far from its place has not arrived any more.
    double displacement = 0.08;
    /// An opening of up to this many radii is a door, and what lies beyond it is another room.
    double door_radii = 7;
    double other_room_penalty = 30;
    /// For each metre above or below the goal.
    double height_penalty = 3;
    double mouth_penalty = 4;
    /// For leaving a passage against an agent that has the turn and is outside, that is inside, or that is leaving too.
    double outside_holder_penalty = 4;
    double inside_holder_penalty = 30;
    double leaver_penalty = 600;
    /// For leaving a passage past the place where the holder of the turn will stop. The two would change sides for
    /// ever.
    double holders_place_penalty = 200;
    /// For waiting inside a passage. That is for mazes, which have no wider place.
    double narrow_penalty = 2000;
    /// Two places can lie so that the agent of each pushes the other off on its way. An agent takes another place when
    /// that has happened this often, and once more for each agent in its group. Leaving a passage for an agent that
    /// will stop in it counts several times.
    std::uint32_t most_upsets = 18;
    std::uint32_t upsets_per_leaving = 3;
    /// An agent that has found no place looks again after this many ticks.
    std::uint32_t retry_ticks = ticks_per_second;
};

inline constexpr CrowdParameters crowd_parameters;

}  // namespace navscope
