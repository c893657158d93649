#include <algorithm>

#include <fmt/format.h>

#include "app/viewer/overlays/overlays.h"
#include "app/viewer/panels/controls.h"
#include "app/viewer/panels/panel.h"

namespace navscope::viewer {
namespace {

void inspect_object(Controls& controls, const LevelObject& object) {
    const Vec3 size = object.bounds.size();
    controls.fact("Object", object.name);
    controls.fact("Triangles", with_commas(object.triangles.size()));
    controls.fact("Size", fmt::format("{:.2f} × {:.2f} × {:.2f} m", size.x, size.y, size.z), "Along X, Y and Z.");
    controls.fact("Centre", coordinates(object.bounds.centre()));
    if (!object.materials.empty()) {
        controls.fact("Material", object.materials.size() == 1 ? object.materials.front()
                                                               : counted(object.materials.size(), "material"));
    }
}

void inspect_polygon(Controls& controls, const NavMesh& mesh, PolygonId polygon) {
    const auto edges = mesh.edges(polygon);
    const std::size_t walls = std::ranges::count_if(edges, &Edge::is_wall);
    const TileKey tile = mesh.tile(polygon).base().key;
    const std::uint32_t island = mesh.island(polygon);
    controls.fact("Polygon", fmt::format("{}, in tile {}, {}", mesh.number(polygon), tile.x, tile.z));
    controls.fact("Area", fmt::format("{:.2f} m²", mesh.area(polygon)), "Seen from above.");
    controls.fact("Edges", fmt::format("{}, {}", counted(edges.size() - walls, "portal"), counted(walls, "wall")),
                  "A portal leads to another polygon, and a wall ends the mesh.");
    controls.fact("Island", fmt::format("{}, of {:.0f} m²", island, mesh.island_area(island)),
                  "Polygons that can all reach each other. The largest island is number 0.");
    controls.fact("Centre", coordinates(mesh.centre(polygon)));
}

class InspectorPanel final : public Panel {
public:
    [[nodiscard]] const char* title() const override { return "Inspector"; }

    void draw(Workspace& workspace) override {
        const Selection& selection = workspace.view.selection;
        const auto mesh = workspace.live.mesh();
        if (const auto* object = std::get_if<SelectedObject>(&selection)) {
            inspect_object(workspace.controls, workspace.live.level()->objects[object->index]);
        } else if (const auto polygon = selected_polygon(selection, mesh.get())) {
            inspect_polygon(workspace.controls, *mesh, *polygon);
        } else {
            workspace.controls.paragraph("Choose an object in the list, or click the view with the Select tool.",
                                         theme::muted);
        }
    }
};

}  // namespace

std::unique_ptr<Panel> make_inspector_panel() {
    return std::make_unique<InspectorPanel>();
}

}  // namespace navscope::viewer
