// The obstacles and agents that are on show: those of the run when there is one, and else the project's.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/viewer/colour.h"
#include "app/viewer/model/live_project.h"
#include "app/viewer/model/view/view_state.h"

namespace navscope::viewer {

/// In the order of their ids. With no run, an agent's place in the list is its place in the project's.
[[nodiscard]] std::vector<AgentPose> agents_on_show(const LiveProject& live);
[[nodiscard]] std::vector<ObstaclePose> obstacles_on_show(const LiveProject& live);

/// The ids of the selected items that are in this list.
template <class Item>
[[nodiscard]] std::vector<ItemId> selected_among(const std::vector<Item>& items, const Selection& selection) {
    std::vector<ItemId> ids;
    if (selection.things.empty()) return ids;
    for (const Item& item : items) {
        if (selection.has(Thing::item(item.id))) ids.push_back(item.id);
    }
    return ids;
}

/// An actor is shown whole or not at all, by the height of its feet.
[[nodiscard]] bool is_shown(ActorId id, double feet, const Visibility& visibility);

struct ActorHit {
    ItemId id = 0;
    Vec3 point{0};
    bool is_agent = false;
};

/// The nearest of the project's actors along a ray, no further than `reach`. `least_radius` is in metres for each
/// metre of distance, and keeps a far agent large enough to hit.
[[nodiscard]] std::optional<ActorHit> actor_along(const LiveProject& live, const Visibility& visibility, const Ray& ray,
                                                  double reach, double least_radius);

inline constexpr std::size_t agent_state_count = static_cast<std::size_t>(AgentState::scraping) + 1;

struct StateLook {
    const char* words;
    Colour colour;
    const char* meaning;
};

[[nodiscard]] const StateLook& look_of(AgentState state);

/// "3 tiles in 0.42 ms", of the last change of holes.
[[nodiscard]] std::string carving_cost(const Carved& carved);

}  // namespace navscope::viewer
