#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "app/viewer/model/view/stage_view.h"
#include "app/viewer/overlays/shapes.h"
#include "core/bake/inspect.h"

namespace navscope::viewer {

struct StageShapes {
    std::shared_ptr<const Backdrop> backdrop;
    /// Of what is in it.
    std::vector<LegendEntry> legend;
};

/// Without `back_faces`, ceilings are left out as they are from the level.
[[nodiscard]] StageShapes stage_shapes(const Inspection& inspection, ShownStage stage, bool back_faces);

/// As the legend has it.
[[nodiscard]] std::string_view label_of(CellStatus status);

}  // namespace navscope::viewer
