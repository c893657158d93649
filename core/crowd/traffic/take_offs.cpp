#include "core/crowd/traffic/take_offs.h"

#include <algorithm>
#include <vector>

#include "core/crowd/motion/steering.h"
#include "core/crowd/traffic/disc_set.h"

namespace navscope {
namespace {

/// A little smaller than the collider, as bodies that touch may overlap.
Disc collider_of(const Agent& agent, std::uint32_t index, const Vec3& foot, const TickView& view) {
    return {foot, agent.collider_radius * (1 - 1.5 * crowd_parameters.contact_slack),
            view.ground_of(agent).agent.height, index};
}

void take_off(Agent& agent) {
    agent.take_off = agent.location.point;
    agent.crossed = 0;
    agent.location = agent.trip.corridor.take_link();
    agent.traffic.inherited = no_right_of_way;
    agent.traffic.waits_for.reset();
    agent.traffic.futile_ticks = 0;
    notify(agent, Event::took_off);
}

}  // namespace

void take_off_where_clear(std::span<Agent> agents, const TickView& view) {
    const auto has_links = [](const GroundView& ground) { return !ground.mesh->link_table().lanes.empty(); };
    if (std::ranges::none_of(view.grounds, has_links)) return;
    std::vector<std::uint32_t> ready;
    for (std::uint32_t index = 0; index < agents.size(); ++index) {
        Agent& agent = agents[index];
        if (!is_at_link(agent) || !agent.trip.corridor.has_polygons()) continue;
        if (!agent.takes_turns()) take_off(agent);
        if (agent.phase == Phase::walking && agent.transit.has_turn && !agent.transit.flights.empty())
            ready.push_back(index);
    }
    if (ready.empty()) return;
    DiscSet standing;
    standing.reset(agents.size());
    for (std::uint32_t index = 0; index < agents.size(); ++index) {
        const Agent& agent = agents[index];
        if (agent.is_on_foot() && !agent.is_ghost())
            standing.add(collider_of(agent, index, agent.location.point, view));
    }
    for (const std::uint32_t index : ready) {
        Agent& agent = agents[index];
        bool is_clear = true;
        const Flight flight{agent.location.point, agent.transit.flights.front().landing};
        flight.for_each_point(0, std::max(agent.collider_radius / 2, 0.05), [&](const Vec3& point) {
            is_clear = is_clear && standing.find(collider_of(agent, index, point, view)) == nullptr;
        });
        if (is_clear) take_off(agent);
    }
}

}  // namespace navscope
