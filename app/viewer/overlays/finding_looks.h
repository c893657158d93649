// The words and colours of findings and changes, which the list and the view share.
#pragma once

#include <array>
#include <cstddef>

#include "app/viewer/overlays/look.h"
#include "app/viewer/theme.h"
#include "core/diagnose/difference.h"
#include "core/diagnose/finding.h"

namespace navscope::viewer {

[[nodiscard]] constexpr Look look_of(Severity severity) {
    constexpr std::array<Look, 3> looks{{{"Note", theme::note}, {"Warning", theme::warning}, {"Error", theme::error}}};
    return looks[static_cast<std::size_t>(severity)];
}

[[nodiscard]] constexpr Look look_of(Patch::Change change) {
    constexpr std::array<Look, 3> looks{
        {{"Gained", theme::good}, {"Lost", theme::error}, {"Area changed", theme::repainted}}};
    return looks[static_cast<std::size_t>(change)];
}

[[nodiscard]] constexpr Look look_of(RouteChange::Change change) {
    constexpr std::array<Look, 4> looks{
        {{"Broken", theme::error}, {"Fixed", theme::good}, {"Longer", theme::warning}, {"Shorter", theme::good}}};
    return looks[static_cast<std::size_t>(change)];
}

}  // namespace navscope::viewer
