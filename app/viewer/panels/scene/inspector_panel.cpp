#include <algorithm>

#include <fmt/format.h>

#include "app/viewer/model/items/entities.h"
#include "app/viewer/model/items/item_shapes.h"
#include "app/viewer/model/jobs/level.h"
#include "app/viewer/model/jobs/live_meshes.h"
#include "app/viewer/model/number_words.h"
#include "app/viewer/overlays/overlays.h"
#include "app/viewer/panels/panel.h"
#include "app/viewer/panels/scene/item_fields.h"
#include "app/viewer/panels/scene/markup_controls.h"
#include "app/viewer/widgets/controls.h"
#include "core/project/edits.h"
#include "core/timeline/frame.h"
#include "core/timeline/game_recording.h"

namespace navscope::viewer {
namespace {

void inspect_object(Controls& controls, const LevelObject& object) {
    const Vec3 size = object.bounds.size();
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
    controls.fact("Size", fmt::format("{:.2f} m²", mesh.area(polygon)), "The polygon's surface, seen from above.");
    controls.fact("Edges", fmt::format("{}, {}", counted(edges.size() - walls, "portal"), counted(walls, "wall")),
                  "A portal leads to another polygon, and a wall ends the mesh.");
    controls.fact("Island", fmt::format("{}, of {:.0f} m²", island, mesh.island_area(island)),
                  "Polygons that can all reach each other. The largest island is number 0.");
    controls.fact("Centre", coordinates(mesh.centre(polygon)));
}

void inspect_recorded_agent(Workspace& workspace, Entity entity) {
    Controls& controls = workspace.controls;
    const Frame& frame = workspace.frame();
    const FrameAgent* const agent = frame.agent(entity.number);
    controls.fact("Recorded agent", workspace.name_of(entity));
    if (agent == nullptr) return controls.paragraph("It is not in the game at this time.", theme::muted);
    if (!agent->type.empty()) controls.fact("Type", agent->type);
    controls.fact("Position", coordinates(agent->position));
    controls.fact("Goal", agent->goal ? coordinates(*agent->goal) : "None");
    controls.fact("Speed", fmt::format("{:.2f} m/s", glm::length(agent->velocity)));
    controls.fact("Body radius", fmt::format("{:.2f} m", agent->collider_radius),
                  "From the recording, or else of its agent type.");
    const auto columns = frame.columns.find(agent->id);
    if (columns == frame.columns.end()) return;
    for (const auto& [name, value] : columns->second) {
        controls.fonts().require(name);
        controls.fact(name, value, "A column of the recording.");
    }
}

void edit_marking(Workspace& workspace) {
    const std::set<Entity>& entities = workspace.view.selection.entities;
    const Marking marking = marking_of(workspace.project(), workspace.meshes, entities);
    if (marking.has_role) {
        workspace.controls.row("Role");
        if (const auto role = choose_role(workspace.controls, "Role", marking.role)) {
            request_edit(workspace, "Role", marked(workspace.level, entities, workspace.view.agent_type, role, {}));
        }
    }
    if (marking.has_area && marking.role.value_or(Role::walkable) == Role::walkable) {
        workspace.controls.row("Area");
        if (const auto area = choose_area(workspace, "Area", marking.area, "Area")) {
            request_edit(workspace, "Area", marked(workspace.level, entities, workspace.view.agent_type, {}, area));
        }
    }
}

void choose_handles(Workspace& workspace) {
    workspace.controls.row("Handles");
    if (workspace.controls.choice("Handles", "What the Select tool's handles do: move (W), turn (E) or resize (R).",
                                  {"Move", "Turn", "Resize"}, workspace.view.handle_mode)) {
        workspace.view.take_tool(select_tool);
    }
}

template <class Item>
void inspect_item(Workspace& workspace, Item item) {
    ImGui::PushID(static_cast<int>(item.id));
    workspace.controls.row(kind_name(item));
    const char* change =
        workspace.controls.text_field("Item name", "Its name in the list.", item.name) ? "Name" : nullptr;
    choose_handles(workspace);
    edit_marking(workspace);
    if (const char* field = edit_fields(workspace, item)) change = field;
    if (change != nullptr) request_edit(workspace, change, [item](Project& project) { put_item(project, item); });
    ImGui::PopID();
}

void inspect_many(Workspace& workspace) {
    const std::vector<ItemId> items = workspace.view.selection.items();
    const std::size_t objects = workspace.view.selection.entities.size() - items.size();
    std::string summary = items.empty() ? "" : counted(items.size(), "item");
    if (objects > 0) summary += (items.empty() ? "" : " and ") + counted(objects, "object");
    workspace.controls.fact("Selected", summary);
    if (!items.empty()) choose_handles(workspace);
    edit_marking(workspace);
    if (!items.empty()) edit_placement(workspace, items);
    edit_selected_actors(workspace);
}

class InspectorPanel final : public Panel {
public:
    [[nodiscard]] const char* title() const override { return "Inspector"; }

    [[nodiscard]] bool is_empty(const Workspace& workspace) const override {
        const Selection& selection = workspace.view.selection;
        return selection.entities.empty() && !selected_polygon(selection, workspace.mesh().get());
    }

    void draw(Workspace& workspace) override {
        const Selection& selection = workspace.view.selection;
        if (const auto polygon = selected_polygon(selection, workspace.mesh().get())) {
            inspect_polygon(workspace.controls, *workspace.mesh(), *polygon);
            const AreaId area = workspace.mesh()->area_id(*polygon);
            if (area != 0 && area < workspace.meshes.area_names().size())
                workspace.controls.fact("Area", workspace.meshes.area_names()[area]);
        } else if (selection.entities.size() > 1) {
            inspect_many(workspace);
        } else if (const Entity entity = *selection.entities.begin(); entity.number >= first_recorded_id) {
            inspect_recorded_agent(workspace, entity);
        } else if (entity.kind == Entity::Kind::item) {
            visit_item(workspace.project(), entity.number, [&](const auto& item) { inspect_item(workspace, item); });
        } else {
            workspace.controls.fact("Object", workspace.level->objects[entity.number].name);
            edit_marking(workspace);
            inspect_object(workspace.controls, workspace.level->objects[entity.number]);
        }
    }
};

}  // namespace

std::unique_ptr<Panel> make_inspector_panel() {
    return std::make_unique<InspectorPanel>();
}

}  // namespace navscope::viewer
