#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "app/viewer/colour.h"
#include "app/viewer/model/view/view_state.h"
#include "core/timeline/timeline.h"

namespace navscope::viewer {

// How the obstacles and agents of a frame are shown and picked.

/// Details of more agents would hide the crowd.
inline constexpr std::size_t most_agents_in_detail = 300;

/// The agents whose details are drawn, in the order of their ids. Of too many, those nearest to the camera's pivot.
[[nodiscard]] std::vector<ActorId> agents_in_detail(const Frame& frame, const ViewState& view);
/// Null when no agent of the frame is selected.
[[nodiscard]] const FrameAgent* first_selected_agent(const Frame& frame, const Selection& selection);
/// What the overlays and panels need of the next frame.
[[nodiscard]] DetailRequest detail_to_show(const Frame& frame, const ViewState& view);

/// The ids of the selected items that are in this list.
template <class Item>
[[nodiscard]] std::vector<ItemId> selected_among(const std::vector<Item>& items, const Selection& selection) {
    std::vector<ItemId> ids;
    if (selection.entities.empty()) return ids;
    for (const Item& item : items) {
        if (selection.has(Entity::item(item.id))) ids.push_back(item.id);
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

/// The nearest of the frame's actors along a ray, no further than `reach`. `least_radius` is in metres for each
/// metre of distance, and keeps a far agent large enough to hit.
[[nodiscard]] std::optional<ActorHit> actor_along(const Frame& frame, const Visibility& visibility, const Ray& ray,
                                                  double reach, double least_radius);

inline constexpr std::size_t agent_state_count = static_cast<std::size_t>(AgentState::queuing) + 1;

struct StateLook {
    const char* words;
    Colour colour;
    const char* meaning;
    bool is_fault = false;
};

[[nodiscard]] const StateLook& look_of(AgentState state);

/// "3 tiles in 0.42 ms", of the last change of holes.
[[nodiscard]] std::string carving_cost(const Carved& carved);

}  // namespace navscope::viewer
