#include "app/viewer/model/items/item_shapes.h"
#include "app/viewer/model/jobs/level.h"
#include "app/viewer/model/jobs/live_crowd.h"
#include "app/viewer/overlays/overlays.h"
#include "app/viewer/theme.h"
#include "core/mesh/locate.h"
#include "core/project/edits.h"

namespace navscope::viewer {

std::optional<PolygonId> selected_polygon(const Selection& selection, const NavMesh* mesh) {
    if (!selection.polygon || mesh == nullptr) return std::nullopt;
    const auto nearest = nearest_point(*mesh, *selection.polygon, 0.25);
    return nearest ? std::optional(nearest->polygon) : std::nullopt;
}

void add_selection_overlay(const OverlaySource& source, Drawing& drawing) {
    Shapes& shapes = drawing.shapes;
    const auto& mesh = source.mesh();
    const std::optional<PolygonId> polygon = selected_polygon(source.view.selection, mesh.get());
    if (polygon) {
        // There are none while the mesh is hidden, or a stage of the bake is shown.
        if (!shapes.polygon_colours.empty())
            shapes.polygon_colours[mesh->number(*polygon)] = theme::selection.with_opacity(0.7);
        for (const Edge& edge : mesh->edges(*polygon)) {
            append_edge_lines(*mesh, *polygon, edge, theme::selection, 2.5F, shapes.lines);
        }
    }
    const Selection& selection = source.view.selection;
    // Their colour marks the objects; a box finds one that is hidden or small, but many would be a thicket.
    constexpr std::size_t most_boxes = 8;
    if (const std::vector<std::uint32_t> objects = selection.objects(); objects.size() <= most_boxes) {
        for (const std::uint32_t object : objects)
            shapes.add_box(source.level->objects[object].bounds, theme::selection, 1.2F);
    }
    for (const ItemId id : selection.items()) {
        visit_item(source.crowd.shown_project(), id, [&]<class Item>(const Item& item) {
            // An agent's base shows it.
            if (!std::is_same_v<Item, NamedAgent>) shapes.add_wire(wireframe_of(item), theme::selection, 1.8F);
        });
    }
    if (polygon || !selection.entities.empty()) {
        drawing.legend.push_back({"Selected", LegendEntry::Mark::area, {theme::selection}, true});
    }

    if (source.view.pointed_at) {
        shapes.add_dot(*source.view.pointed_at, theme::outline, 17);
        shapes.add_dot(*source.view.pointed_at, theme::selection, 13);
    }
}

}  // namespace navscope::viewer
