#include "app/viewer/model/view/floors.h"

#include "app/viewer/model/view/view_state.h"

namespace navscope::viewer {

std::optional<std::size_t> shown_storey(const ViewState& view, std::span<const Storey> storeys) {
    if (storeys.empty() || view.visibility.cut_height == infinity) return std::nullopt;
    // A storey's cut may lie on the bottom of the next.
    return storey_at(storeys, view.visibility.cut_height - 0.001);
}

void show_storey(ViewState& view, std::span<const Storey> storeys, std::size_t storey) {
    view.visibility.cut_height = storeys[storey].cut;
    view.visibility.cut_below = storeys[storey].bottom;
    if (storey_at(storeys, view.camera.pivot.y) != storey) view.camera.pivot.y = storeys[storey].floor;
}

void change_storey(ViewState& view, std::span<const Storey> storeys, bool upwards) {
    if (storeys.empty()) return;
    const std::size_t now = shown_storey(view, storeys).value_or(storeys.size());
    if (upwards && now + 1 >= storeys.size()) return view.visibility.remove_cuts();
    show_storey(view, storeys, upwards ? now + 1 : std::max<std::size_t>(now, 1) - 1);
}

}  // namespace navscope::viewer
