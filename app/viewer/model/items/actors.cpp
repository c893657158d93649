#include "app/viewer/model/items/actors.h"

#include <algorithm>

namespace navscope::viewer {

std::vector<ActorId> agents_in_detail(const Frame& frame, const ViewState& view) {
    std::vector<const FrameAgent*> chosen;
    for (const FrameAgent& agent : frame.agents) {
        const bool wanted = view.crowd.for_all || view.selection.has(Entity::item(agent.id));
        if (wanted && is_shown(agent.id, agent.position.y, view.visibility)) chosen.push_back(&agent);
    }
    if (chosen.size() > most_agents_in_detail) {
        std::ranges::nth_element(chosen, chosen.begin() + most_agents_in_detail, {}, [&](const FrameAgent* agent) {
            return glm::distance(agent->position, view.camera.pivot);
        });
        chosen.resize(most_agents_in_detail);
    }
    std::vector<ActorId> ids(chosen.size());
    std::ranges::transform(chosen, ids.begin(), &FrameAgent::id);
    std::ranges::sort(ids);
    return ids;
}

const FrameAgent* first_selected_agent(const Frame& frame, const Selection& selection) {
    for (const Entity entity : selection.entities) {
        if (const FrameAgent* agent = entity.kind == Entity::Kind::item ? frame.agent(entity.number) : nullptr)
            return agent;
    }
    return nullptr;
}

DetailRequest detail_to_show(const Frame& frame, const ViewState& view) {
    const CrowdView& shown = view.crowd;
    const std::vector<ActorId> agents = agents_in_detail(frame, view);
    DetailRequest detail{.held_ways = shown.turns, .own_crowd_first = shown.own_crowd_first};
    if (shown.corners || shown.corridor || shown.trails) detail.paths = agents;
    if (shown.neighbour_range || shown.neighbours || shown.walls) detail.avoidance = agents;
    // For the plots of the Crowd tab.
    if (const FrameAgent* agent = first_selected_agent(frame, view.selection)) detail.avoidance.push_back(agent->id);
    return detail;
}

bool is_shown(ActorId id, double feet, const Visibility& visibility) {
    return !visibility.cuts_away(feet) && !visibility.hides(Entity::item(id));
}

}  // namespace navscope::viewer
