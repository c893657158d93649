#include "app/viewer/overlays/overlays.h"
#include "app/viewer/theme.h"

namespace navscope::viewer {

void add_game_mesh_overlay(const OverlaySource& source, Drawing& drawing) {
    const std::shared_ptr<const Level>& level = source.level;
    if (!level || !level->finished || source.view.mesh_shown != MeshShown::both || !source.view.show_mesh) return;
    const NavMesh& mesh = *level->finished->mesh;
    mesh.for_each_polygon([&](PolygonId polygon) {
        if (mesh.bounds(polygon).min.y > source.view.visibility.cut_height) return;
        for (const Edge& edge : mesh.edges(polygon)) {
            if (edge.is_wall()) append_edge_lines(mesh, polygon, edge, theme::selection, 2.2F, drawing.shapes.lines);
        }
    });
    drawing.legend.push_back({"Edge of the game's mesh", LegendEntry::Mark::line, {theme::selection}});
}

}  // namespace navscope::viewer
