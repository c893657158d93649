#include "app/viewer/overlays/overlays.h"

namespace navscope::viewer {

Drawing draw_overlays(const OverlaySource& source) {
    Drawing drawing;
    for (const auto add : {
             add_grid_overlay,
             add_mesh_overlay,
             add_reach_overlay,
             add_stage_overlay,
             add_comparison_overlay,
             add_solids_overlay,
             add_markup_overlay,
             add_link_overlay,
             add_obstacle_overlay,
             add_heat_overlay,
             add_path_overlay,
             add_agent_overlay,
             add_findings_overlay,
             add_why_overlay,
             add_measure_overlay,
             add_selection_overlay,
         }) {
        add(source, drawing);
    }
    return drawing;
}

}  // namespace navscope::viewer
