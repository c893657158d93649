#pragma once

#include <cstddef>
#include <vector>

#include "app/viewer/model/view/view_state.h"
#include "core/timeline/timeline.h"

namespace navscope::viewer {

// Which obstacles and agents of a frame are shown, and in how much detail.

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

}  // namespace navscope::viewer
