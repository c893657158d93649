#pragma once

#include <optional>
#include <vector>

#include "app/viewer/model/jobs/live_path.h"
#include "app/viewer/model/parts.h"
#include "app/viewer/overlays/shapes.h"

namespace navscope {
struct Cause;
}

namespace navscope::viewer {

/// What overlays are made from.
struct OverlaySource : Parts {
    const ViewState& view;
};

/// Runs every overlay, in the order in which they cover each other.
[[nodiscard]] Drawing draw_overlays(const OverlaySource& source);

void add_mesh_overlay(const OverlaySource& source, Drawing& drawing);
void add_grid_overlay(const OverlaySource& source, Drawing& drawing);
void add_reach_overlay(const OverlaySource& source, Drawing& drawing);
void add_measure_overlay(const OverlaySource& source, Drawing& drawing);
void add_stage_overlay(const OverlaySource& source, Drawing& drawing);
void add_comparison_overlay(const OverlaySource& source, Drawing& drawing);
void add_solids_overlay(const OverlaySource& source, Drawing& drawing);
void add_markup_overlay(const OverlaySource& source, Drawing& drawing);
void add_link_overlay(const OverlaySource& source, Drawing& drawing);
void add_obstacle_overlay(const OverlaySource& source, Drawing& drawing);
void add_heat_overlay(const OverlaySource& source, Drawing& drawing);
void add_agent_overlay(const OverlaySource& source, Drawing& drawing);
void add_selection_overlay(const OverlaySource& source, Drawing& drawing);
void add_path_overlay(const OverlaySource& source, Drawing& drawing);
void add_findings_overlay(const OverlaySource& source, Drawing& drawing);
void add_why_overlay(const OverlaySource& source, Drawing& drawing);

/// Turns, queues, arrival places, and the crowd that runs beside the frame's own.
void add_traffic(const Frame& frame, const ViewState& view, Drawing& drawing);
/// The agents of a frame from any timeline. Without `in_motion`, velocities and paths are left out.
void add_agents(const Frame& frame, bool in_motion, const ViewState& view, Drawing& drawing);

/// The agent's body as a see-through capsule.
void add_capsule(const Vec3& feet, const AgentType& agent, Colour colour, double opacity, Shapes& shapes);

/// The factor by which the level's scale seems to be wrong, if it does and that is known.
[[nodiscard]] std::optional<double> advised_factor(const Parts& parts);

/// Lights the object to blame, and draws the measure where it was taken.
void add_cause_marks(const OverlaySource& source, const Cause& cause, Drawing& drawing);

/// Appends an edge of a polygon as it lies on the ground.
void append_edge_lines(const NavMesh& mesh, PolygonId polygon, const Edge& edge, Colour colour, float width,
                       std::vector<Line>& lines);

/// A tile's polygon edges and borders. They change only with the tile, so the renderer keeps them.
[[nodiscard]] std::vector<Line> tile_lines(const NavMesh& mesh, std::uint32_t slot);

/// A path's line on the ground, with the arc of each link that it takes in place of the straight stretch.
[[nodiscard]] std::vector<Vec3> with_link_arcs(const std::vector<Vec3>& surface, const Path& path);

/// Where the pins of the path's ends stand: on the mesh when the end snapped to it.
[[nodiscard]] PathEnds pinned_ends(const PathEnds& ends, const NavMesh* mesh);

[[nodiscard]] std::optional<PolygonId> selected_polygon(const Selection& selection, const NavMesh* mesh);

}  // namespace navscope::viewer
