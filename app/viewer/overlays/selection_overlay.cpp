#include "app/viewer/overlays/overlays.h"
#include "app/viewer/theme.h"
#include "core/mesh/locate.h"

namespace navscope::viewer {

std::optional<PolygonId> selected_polygon(const Selection& selection, const NavMesh* mesh) {
    const auto* selected = std::get_if<SelectedPolygon>(&selection);
    if (selected == nullptr || mesh == nullptr) return std::nullopt;
    const auto nearest = nearest_point(*mesh, selected->point, 0.25);
    return nearest ? std::optional(nearest->polygon) : std::nullopt;
}

void add_selection_overlay(const OverlaySource& source, Drawing& drawing) {
    Shapes& shapes = drawing.shapes;
    const auto mesh = source.live.mesh();
    const std::optional<PolygonId> polygon = selected_polygon(source.view.selection, mesh.get());
    if (polygon) {
        if (source.view.show_mesh) shapes.polygon_colours[mesh->number(*polygon)] = theme::selection.with_opacity(0.7);
        for (const Edge& edge : mesh->edges(*polygon)) {
            append_edge_lines(*mesh, *polygon, edge, theme::selection, 2.5F, shapes.lines);
        }
    }
    const auto* object = std::get_if<SelectedObject>(&source.view.selection);
    if (object != nullptr) shapes.add_box(source.live.level()->objects[object->index].bounds, theme::selection, 1.2F);
    if (polygon || object != nullptr)
        drawing.legend.push_back({"Selected", LegendEntry::Mark::area, {theme::selection}});

    if (source.view.pointed_at) {
        shapes.add_dot(*source.view.pointed_at, theme::outline, 17);
        shapes.add_dot(*source.view.pointed_at, theme::selection, 13);
    }
}

}  // namespace navscope::viewer
