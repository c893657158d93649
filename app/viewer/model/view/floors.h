#pragma once

#include <optional>
#include <span>

#include "core/mesh/storeys.h"

namespace navscope::viewer {

struct ViewState;

/// The storey that the view is cut open at. Nothing while it has no cut above.
[[nodiscard]] std::optional<std::size_t> shown_storey(const ViewState& view, std::span<const Storey> storeys);

/// Cuts away what is above the storey, and dims what is below. The camera rises or sinks to it.
void show_storey(ViewState& view, std::span<const Storey> storeys, std::size_t storey);

/// Goes one storey up or down. Above the highest there is no cut.
void change_storey(ViewState& view, std::span<const Storey> storeys, bool upwards);

}  // namespace navscope::viewer
